"""The lessons' film, and their numbers on a phone."""

import re

from playwright.sync_api import expect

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
