"""The lab as its users meet it. The tests share one server, which the first finds cold."""

import re
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import expect

from benchmarks.lab import go_to
from w2vlab.text.corpus import sentences_of
from w2vlab.ui.shell.owner import owner_token
from w2vlab.vectors.embedding import Embedding
from w2vlab.workspace.models import save_vectors
from w2vlab.workspace.store import Store

MONEY = re.compile("^(money|loan|cash|deposit|interest)$")
# Playwright is not told when stock Firefox saves a file that the page itself made.
CATCH_DOWNLOAD = """() => {
  window.saved = null;
  onclick = async ({target: link}) => {
    if (link.download) window.saved = [link.download, await (await fetch(link.href)).text()];
  };
}"""


def upload(page, name, corpus, repeats=1):
    text = "".join(" ".join(words) + ".\n" for words in sentences_of(corpus)) * repeats
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_test_id("stFileUploaderDropzoneInput").first.set_input_files(file)


def printed_link(server):
    return re.findall(r"http\S+#token=\w+", server.log.read_text())[-1]


def first_neighbour(page):
    return page.get_by_test_id("stDataFrame").first.get_by_test_id("glide-cell-0-0")


def test_a_deep_link_opens_on_a_cold_server_and_nothing_leaves_the_machine(server, new_visitor):
    page, hosts = new_visitor(), set()
    page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
    page.goto(f"{server.url}/neighbours?corpus=toy&dim=12&word=account")
    expect(first_neighbour(page)).to_have_text(MONEY)
    expect(page.get_by_role("textbox", name="Word", exact=True)).to_have_value("account")

    go_to(page, "Your text", "Training")
    expect(page.get_by_text("--dim 12")).to_be_visible()
    expect(page).to_have_url(f"{server.url}/training?corpus=toy&dim=12")
    page.go_back()
    expect(first_neighbour(page)).to_have_text(MONEY)

    assert hosts - {None} == {"127.0.0.1"}
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {end.ip for each in sockets for end in (each.laddr, each.raddr) if end} == {"127.0.0.1"}


def test_a_figure_saves_as_svg_and_png_and_the_map_has_a_lasso(server, new_visitor):
    page = new_visitor()
    page.goto(f"{server.url}/map?layout=PCA")
    figure = page.get_by_test_id("stPlotlyChart")
    expect(figure.get_by_role("button", name="Lasso Select")).to_be_visible()

    def saved():
        page.evaluate(CATCH_DOWNLOAD)
        figure.hover()
        figure.get_by_role("button", name="Download plot").click()
        name, content = page.wait_for_function("window.saved").json_value()
        return name, content.encode("latin-1", errors="replace")

    name, content = saved()
    assert (name, content[:4], b">queen" in content) == ("map.svg", b"<svg", True)
    page.get_by_role("radio", name="PNG").click()
    page.wait_for_function(
        "document.querySelector('.js-plotly-plot')?._context.toImageButtonOptions.format == 'png'"
    )
    name, content = saved()
    assert (name, content[1:4]) == ("map.png", b"PNG")
    # Streamlit's own export does not guard against formulas.
    expect(page.get_by_label("Download as CSV")).to_have_count(0)

    page.set_viewport_size({"width": 800, "height": 900})
    page.get_by_role("button", name=re.compile(r"\d more")).first.click()
    page.get_by_role("menuitem", name="Counting", exact=True).click()
    expect(page).to_have_url(re.compile("/counting"))


def test_upload_train_change_a_setting_read_a_neighbour_and_restart(
    server, new_visitor, class_url, toy
):
    page = new_visitor(has_token=False)
    page.goto(f"{server.url}/training")
    expect(page.get_by_text("Did you start this lab?")).to_be_visible()
    page.evaluate("hash => location.hash = hash", urlsplit(printed_link(server)).fragment)
    expect(page.get_by_text("Did you start this lab?")).to_be_hidden()
    expect(page.get_by_text("--example toy")).to_be_visible()
    upload(page, "fable.txt", toy)
    command, train = page.get_by_text("train fable.txt"), page.locator(".st-key-train button")

    def trained_with(flag):
        # On a slow machine even this text waits for the button.
        expect(command.filter(has_text=flag).or_(train)).to_be_visible()
        if train.is_visible():
            train.click()
        expect(command).to_contain_text(flag)

    trained_with("--dim 16")
    page.get_by_role("slider", name="Dimensions").press("ArrowRight")
    trained_with("--dim 20")
    go_to(page, "Explore", "Neighbours")
    word = page.get_by_role("textbox", name="Word", exact=True)
    word.fill("account")
    word.press("Enter")
    expect(page).to_have_url(re.compile("dim=20.*word=account"))
    expect(first_neighbour(page)).to_have_text(MONEY)

    link, stored = page.url, {path: path.stat().st_ino for path in server.home.rglob("data.zip")}
    tab, page = page, page.context.new_page()
    tab.close()
    server.kill()
    server.start()
    page.goto(link)
    expect(first_neighbour(page)).to_have_text(MONEY)
    assert {path: path.stat().st_ino for path in server.home.rglob("data.zip")} == stored

    # The same server under another name, as a site that rebinds its DNS would see it.
    page.goto(link.replace(server.url, class_url).replace("/neighbours", "/runs"))
    expect(page.get_by_text("not stored here")).to_be_visible()
    expect(page.get_by_text("on screen")).to_be_visible()
    assert "fable" not in page.content()


def test_only_the_token_opens_the_owners_work_and_it_stays_in_the_browser(
    server, new_visitor, class_url
):
    secret = Embedding(["my", "secret"], [[1, 0], [0, 1]])
    key, token = save_vectors(Store(server.home), secret, "private.vec"), owner_token(server.home)
    owner, other = new_visitor(has_token=False), new_visitor(has_token=False)
    owner.goto(printed_link(server))
    expect(owner).to_have_url(re.compile("^[^#]*$"))
    owner.goto(f"{server.url}/runs?corpus={key}")
    owner.locator(f".st-key-export-{key} button").click()
    with owner.expect_download() as download:
        owner.get_by_role("button", name="Download the vectors").click()
    assert b"secret" in download.value.path().read_bytes()
    status = "url => fetch(url).then(reply => reply.status)"
    assert owner.evaluate(status, download.value.url) == 200

    # Any server on another port is sent the owner's cookies. They open nothing.
    cookies = owner.context.cookies()
    assert token not in str(cookies)
    other.goto(f"{server.url}/runs#token={token[:8]}{'0' * 56}")
    expect(other.get_by_text("Did you start this lab?")).to_be_visible()
    assert other.evaluate(status, download.value.url) == 404
    other.context.add_cookies(cookies)
    other.goto(owner.url)
    expect(other.get_by_text("You have used")).to_be_visible()
    assert "private.vec" not in other.content()

    # The owner gets in through a proxy or a tunnel too.
    other.goto(f"{class_url}/runs?corpus={key}#token={token}")
    expect(other.get_by_test_id("stMain")).to_contain_text("private.vec")
    assert token not in other.url + other.content()


def test_a_class_queues_and_no_one_sees_or_cancels_anothers_work(
    server, new_visitor, class_url, toy
):
    ann, bo = new_visitor(), new_visitor()
    ann.goto(f"{class_url}/runs")
    expect(ann.get_by_text("on screen")).to_be_visible()
    upload(ann, "diary.txt", toy, repeats=150)
    expect(ann).to_have_url(re.compile("corpus=[0-9a-f]{16}"))
    link = ann.url
    ann.goto(f"{link}&epochs=500&threads=1&subsample=0")
    ann.get_by_role("button", name="Train (about").click()
    training = ann.get_by_text(re.compile(r"on diary.txt: \d+%, loss"))
    expect(training).to_be_visible()

    # It survives a page switch and a refresh, with the model before it still on screen.
    go_to(ann, "Your text", "Training")
    expect(ann).to_have_url(re.compile("/training.*epochs=500"))
    ann.reload()
    expect(training).to_be_visible()
    expect(ann.get_by_text("Showing the previous model")).to_be_visible()
    expect(ann.get_by_text("Training done (%)")).to_be_visible()

    bo.goto(link)
    expect(bo.get_by_text("not stored here")).to_be_visible()
    expect(bo.get_by_text("on screen")).to_be_visible()
    expect(bo.get_by_role("button", name="Cancel")).to_have_count(0)
    assert not re.search(r"diary|fable", bo.content())
    assert str(server.home) not in bo.content()

    bo.goto(f"{class_url}/runs?corpus=sotu&epochs=500")
    bo.get_by_role("button", name="Train (about").click()
    expect(bo.get_by_text("number 1 in the queue")).to_be_visible()
    bo.get_by_role("button", name="Cancel").click()
    expect(bo.get_by_text("was cancelled")).to_be_visible()
    expect(training).to_be_visible()
    ann.get_by_role("button", name="Cancel").click()
    expect(ann.get_by_text("was cancelled")).to_be_visible()
