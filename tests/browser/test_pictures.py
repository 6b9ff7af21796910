"""What only a browser can do with the course and the map: the film, links, themes and clicks."""

import re
from functools import partial

from playwright.sync_api import expect

ON_SCREEN = """(plot, word) => {
  const {xaxis, yaxis} = plot._fullLayout, box = plot.getBoundingClientRect();
  const dots = plot._fullData.find(trace => trace.customdata && trace.text.includes(word));
  const i = dots.text.indexOf(word);
  const along = (axis, values) => axis._offset + axis.l2p(values[i]);
  return [box.x + along(xaxis, dots.x), box.y + along(yaxis, dots.y)];
}"""
CURSOR = "([x, y]) => document.elementFromPoint(x, y).style.cursor"


def place_of(page, word):
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    page.locator(".scatterlayer .point").first.wait_for()
    return page.locator(".js-plotly-plot").evaluate(ON_SCREEN, f"{word}\u200b")


def place_on(label, along):
    box = label.bounding_box()
    return [box["x"] + along * box["width"], box["y"] + box["height"] / 2]


def click_a_word(page, place):
    """Once the map has stopped resizing and the cursor says that it takes clicks."""
    for _ in range(100):
        page.mouse.move(*(point := place()))
        page.wait_for_timeout(300)
        if page.evaluate(CURSOR, point) == "pointer" and place() == point:
            return page.mouse.click(*point, delay=100)
    raise AssertionError("The cursor never became a pointer.")


def test_a_link_holds_the_controls_of_a_closed_tab(server, new_visitor):
    teacher = new_visitor()
    teacher.goto(f"{server.url}/nudge?part=Take+a+step")
    teacher.get_by_role("button", name="Step again").click()
    expect(teacher.get_by_text("Step 2: loss 1.242")).to_be_visible()
    teacher.get_by_role("button", name="Continue: Draw noise").press("Enter")
    expect(teacher.get_by_role("tab", name="Draw noise")).to_be_focused()
    expect(teacher).to_have_url(re.compile("part=Draw.*steps=2"))

    pupil = new_visitor()
    pupil.goto(teacher.url)
    expect(pupil.get_by_role("slider", name="Power")).to_be_attached()
    pupil.get_by_role("tab", name="Take a step").click()
    expect(pupil.get_by_text("Step 2: loss 1.242")).to_be_visible()


def test_chart_labels_follow_a_change_of_theme(server, new_visitor):
    page = new_visitor()
    page.goto(f"{server.url}/senses")
    label = page.locator(".textpoint text").first
    expect(label).to_have_css("fill", "rgb(29, 33, 48)")
    if page.context.browser.browser_type.name == "chromium":
        page.emulate_media(color_scheme="dark")
    else:  # Stock Firefox cannot be told that the system's theme has changed.
        page.get_by_role("button", name="Main menu").click()
        page.get_by_role("menuitemradio", name="Dark").click()
    expect(label).to_have_css("fill", "rgb(231, 233, 242)")


def test_a_click_on_any_part_of_a_printed_label_picks_its_word(server, new_visitor):
    page = new_visitor()
    page.goto(f"{server.url}/map?layout=PCA")
    expect(page.get_by_text("Nearest to “king”")).to_be_visible()
    word = "king"
    for turn, along in enumerate((0.05, 0.5, 0.95, 0.2, 0.8, 0.95)):
        bold = page.locator(".textpoint text").first  # The word that is looked up comes first.
        expect(bold).to_have_text(f"{word}\u200b")
        place_of(page, word)
        label = page.locator(".textpoint text").nth(1 + 2 * turn)
        word = label.text_content().rstrip("\u200b")
        click_a_word(page, partial(place_on, label, along))
        expect(page.get_by_text(f"Nearest to “{word}”")).to_be_visible()


def test_a_click_on_the_map_looks_a_word_up_and_a_lasso_makes_a_list(server, new_visitor):
    page = new_visitor()
    page.goto(f"{server.url}/map?layout=PCA&words=king+queen+river+water+fish+loan")
    expect(page.get_by_text("Nearest to “king”")).to_be_visible()
    click_a_word(page, lambda: place_of(page, "loan"))
    expect(page.get_by_text("Nearest to “loan”")).to_be_visible()

    xs, ys = zip(*(place_of(page, word) for word in ("river", "water", "fish")), strict=True)
    left, right, top, bottom = min(xs) - 15, max(xs) + 15, min(ys) - 15, max(ys) + 15
    page.get_by_role("button", name="Lasso Select").click()
    page.mouse.move(left, top)
    page.mouse.down()
    for corner in ((right, top), (right, bottom), (left, bottom), (left, top + 2)):
        page.mouse.move(*corner, steps=4)
    page.mouse.up()
    expect(page.get_by_text("Lassoed: 3")).to_be_visible()
    click_a_word(page, lambda: place_of(page, "queen"))
    expect(page.get_by_text("Nearest to “queen”")).to_be_visible()
    expect(page.get_by_text("Lassoed: 3")).to_be_visible()
    page.get_by_role("button", name="Map only these").click()
    expect(page.get_by_text("PCA of 3 words")).to_be_visible()


# In the page itself, since a busy machine could play the film out before a click arrived.
PAUSE_FROM_FRAME_THREE = """() => new URLSearchParams(location.search).get("frame") >= 3
    && !document.querySelector(".st-key-play button").click()"""


def test_pausing_the_film_holds_its_frame_in_the_slider_and_the_link(server, new_visitor):
    page = new_visitor()
    page.goto(f"{server.url}/watch")
    page.get_by_role("button", name="Play").click()
    page.wait_for_function(PAUSE_FROM_FRAME_THREE)
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    frame = re.search(r"frame=(\d+)", page.evaluate("location.search"))[1]
    slider = page.get_by_role("slider", name="Frame")
    assert 3 <= int(frame) < int(slider.get_attribute("max"))
    expect(slider).to_have_value(frame)
    page.reload()
    expect(slider).to_have_value(frame)
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    page.locator(".st-key-scrubber").dispatch_event("pointerdown")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    assert slider.input_value() != slider.get_attribute("max")


def test_on_a_phone_the_film_stacks_the_numbers_wrap_and_old_addresses_open(server, new_visitor):
    page = new_visitor()
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(f"{server.url}/watch")
    for key in ("film-arrows-1", "film-curves-1"):
        expect(page.locator(f".st-key-{key} .main-svg").first).to_be_visible()
        assert page.locator(f".st-key-{key}").bounding_box()["width"] > 330
    expect(page.locator(".st-key-film-arrows-0")).to_be_hidden()
    page.goto(f"{server.url}/vectors")
    expect(page.get_by_title("plain")).to_have_count(16)
    expect(page.locator(".heatmap-label").first).to_be_attached()
    expect(page.locator(".heatmap-label").first).to_be_hidden()
    page.goto(f"{server.url}/softmax")
    expect(page.get_by_role("heading", name="What came before word2vec?")).to_be_visible()
