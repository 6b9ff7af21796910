"""What the user chose is still there after a change of tab or page, and after a reload."""

import re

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
    page.get_by_text("How the text is read").click()
    enter(page, "Stop words", "he she")
    expect(page.get_by_text("stop words he she")).to_be_visible()
    expect(box(page, "Stop words")).to_be_focused()
    page.reload()
    expect(box(page, "Stop words")).to_be_visible()
    page.get_by_text("How the text is read").click()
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
