"""What the user chose is still there after a change of tab or page, and after a reload."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.lab import go_to


def box(page, label):
    return page.get_by_role("textbox", name=label, exact=True)


def enter(page, label, text):
    box(page, label).fill(text)
    box(page, label).press("Enter")


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    expect(page.get_by_role("tab", name=name)).to_have_attribute("aria-selected", "true")


def expect_link(page, pattern):
    expect(page).to_have_url(re.compile(pattern))


def test_controls_outlast_tabs_pages_and_a_reload_and_only_the_faulty_box_resets(
    server, new_visitor
):
    page = new_visitor()
    page.goto(f"{server.url}/analogies?method=ppmi-svd")
    enter(page, "Sum of words", "boy - man + woman")
    expect_link(page, "sum=boy")
    open_tab(page, "Odd one out")
    enter(page, "Words", "kng")
    page.get_by_role("button", name="Back to the example").click()
    expect(page.get_by_text("The odd one out is")).to_be_visible()
    enter(page, "Words", "king，queen, river, zebra")
    expect(page.get_by_text("Left out:")).to_be_visible()
    go_to(page, "Your text", "Runs")
    expect(page.get_by_text("What have I kept?")).to_be_visible()
    go_to(page, "Explore", "Analogies")
    expect(page.get_by_text("The odd one out is “river”")).to_be_visible()
    page.reload()
    expect(page.get_by_text("The odd one out is “river”")).to_be_visible()
    open_tab(page, "A sum")
    expect(box(page, "Sum of words")).to_have_value("boy - man + woman")


def test_a_sidebar_section_stays_open_through_its_first_change_and_a_reload(server, new_visitor):
    page = new_visitor()
    page.goto(f"{server.url}/corpus?method=ppmi-svd")
    page.get_by_test_id("stSidebar").get_by_text("How the text is read").click()
    enter(page, "Stop words", "he she")
    expect(page.get_by_text("stop words he she")).to_be_visible()
    expect(box(page, "Stop words")).to_be_focused()
    page.reload()
    expect(box(page, "Stop words")).to_be_visible()
    page.get_by_test_id("stSidebar").get_by_text("How the text is read").click()
    expect(box(page, "Stop words")).to_be_hidden()
    expect(page).not_to_have_url(re.compile("reading"))


def test_typed_and_uploaded_sets_outlast_a_reload(server, new_visitor):
    page = new_visitor()
    page.goto(f"{server.url}/evaluate?method=ppmi-svd&source=Upload+files")
    file = {"name": "mine.txt", "mimeType": "text/plain", "buffer": b"man king woman queen\n"}
    main = page.get_by_test_id("stMain")
    main.get_by_test_id("stFileUploaderDropzoneInput").set_input_files(file)
    expect(page.get_by_text("1 of 1")).to_be_visible()
    page.get_by_role("radio", name="Type your own").click()
    box(page, "Pairs or questions").fill("man king woman queen\nman boy woman girl")
    box(page, "Pairs or questions").press("Control+Enter")
    expect(page.get_by_text("2 of 2")).to_be_visible()
    page.reload()
    expect(page.get_by_text("2 of 2")).to_be_visible()
    page.get_by_role("radio", name="Upload files").click()
    expect(page.get_by_text("1 of 1")).to_be_visible()


def test_a_slider_falls_back_into_range_and_a_shared_one_follows_a_change_of_part(
    server, new_visitor
):
    page = new_visitor()
    page.goto(f"{server.url}/nudge?sentence=a+b+c+d+e+f+g+h&place=7")
    for sentence, last in (("the cat sat on the mat", "6"), ("my dog likes long walks", "5")):
        enter(page, "Any sentence", sentence)
        expect(page.get_by_role("slider", name="Slide the window")).to_have_value(last)

    page.goto(f"{server.url}/senses?sharpness=10")
    page.get_by_role("button", name="Continue").click()
    expect_link(page, "part=")
    expect(page.get_by_role("tab").nth(1)).to_have_attribute("aria-selected", "true")
    page.get_by_role("slider", name="Sharpness").press("End")
    expect_link(page, "sharpness=20")


def test_a_rename_dialog_outlasts_a_training_and_the_renamed_corpus_stays_open(server, new_visitor):
    page = new_visitor()
    page.goto(f"{server.url}/runs?method=ppmi-svd")
    page.get_by_text("Paste text").click()
    box(page, "Text").fill("Cats chase mice. Dogs chase cats. Mice fear cats. " * 400)
    page.get_by_role("button", name="Use this text").click()
    expect_link(page, "corpus=[0-9a-f]{16}")
    key = re.search("corpus=([0-9a-f]{16})", page.url)[1]

    page.goto(f"{server.url}/runs?corpus={key}&epochs=500&threads=1&negatives=50&window=20")
    page.get_by_role("button", name="Train (about").click()
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    page.locator(f".st-key-rename-{key} button").click()
    box(page, "Name").fill("Zoo")
    page.locator("[class*=st-key-cancel] button").dispatch_event("click")
    expect(page.get_by_text("was cancelled")).to_be_attached()
    expect(box(page, "Name")).to_have_value("Zoo")
    box(page, "Name").press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    go_to(page, "Your text", "Training")
    expect(page.get_by_text("PPMI + SVD on Zoo.").first).to_be_visible()
    expect_link(page, f"corpus={key}")


def test_a_word_boxs_note_leaves_its_toolbar_in_line(server, new_visitor):
    page = new_visitor()
    page.goto(f"{server.url}/watch?pairs=king-queen,+man-woman,+boy-zebra")
    expect(page.get_by_text("Left out:")).to_be_visible()
    page.wait_for_function("""() => {
      const boxes = [...document.querySelectorAll("[data-testid=stMain] input[type=text]")];
      return boxes.length == 3 && new Set(boxes.map(b => b.getBoundingClientRect().top)).size == 1;
    }""")


TOOLBAR_ABOVE_LEGEND = """() => {
  const box = at => document.querySelector(`.st-key-context-bars ${at}`)?.getBoundingClientRect();
  return box(".modebar")?.bottom <= box(".legend")?.top;
}"""


@pytest.mark.parametrize("width", [390, 1440])
def test_neither_the_toolbar_nor_a_bars_number_meets_the_legend(server, new_visitor, width):
    page = new_visitor()
    page.set_viewport_size({"width": width, "height": 900})
    page.goto(f"{server.url}/context?method=ppmi-svd&dim=4")
    chart = page.locator(".st-key-context-bars")
    expect(chart.locator(".bartext").first).to_be_visible()
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    page.wait_for_function(TOOLBAR_ABOVE_LEGEND)  # Plotly lays a chart out more than once.
    chart.hover()
    chart.get_by_role("button", name="Download plot").click(trial=True)
    legend = chart.locator(".legend").bounding_box()
    numbers = chart.locator(".bartext").all()
    assert max(float(each.text_content().replace("−", "-")) for each in numbers) >= 0.95
    assert min(each.bounding_box()["y"] for each in numbers) >= legend["y"] + legend["height"]
