from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from streamlit.testing.v1 import AppTest

from w2vlab.ui.state import background
from w2vlab.ui.state.jobs import JOBS
from w2vlab.ui.widgets.display import literal
from w2vlab.workspace.store import visitor_store


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("ab1 \n`*_[]()<>!#&;:.-+=\\|~$\"'é", min_size=1).filter(str.strip))
def test_literal_text_survives_a_markdown_parser(text):
    opening, inline, _ = MarkdownIt().parse(literal(text))
    assert opening.type == "paragraph_open"
    assert {token.type for token in inline.children} <= {"text", "code_inline"}
    assert "".join(token.content for token in inline.children) == " ".join(text.split())


@pytest.mark.parametrize("word", [":smile:", ":red[x]", "$x$", "www.a.org", "a@b.org", "->", "--"])
def test_what_only_streamlit_interprets_is_set_as_code(word):
    assert literal(f"see {word}") == f"see `{word}`"


def test_ordinary_sentences_are_left_alone():
    message = '"Straße" (well-known) was seen 1,200 times; king - man + हिन्दी = 0.5.'
    assert literal(message) == message


def word_page():
    import streamlit as st

    from w2vlab.ui.widgets.display import word_input

    st.text(word_input("Word", st.session_state.get("example", "king"), "word"))


def test_a_word_follows_the_example_until_edited_and_again_once_emptied():
    page = AppTest.from_function(word_page).run()
    page.session_state["example"] = "war"
    assert (page.run().text[0].value, dict(page.query_params)) == ("war", {})
    page.text_input[0].set_value("peace").run()
    page.session_state["example"] = "whale"
    assert page.run().text[0].value == "peace"
    assert page.query_params["word"] in ("peace", ["peace"])
    assert page.text_input[0].set_value("").run().text[0].value == "whale"
    assert "word" not in page.query_params


def test_an_old_example_from_a_browser_that_lags_is_not_taken_for_an_edit():
    page = AppTest.from_function(word_page).run()
    for model, example in enumerate(["war", "whale"]):
        lagging = page._tree.get_widget_states()
        page.session_state["example"], page.session_state["lab.model"] = example, model
        page.run()._run(lagging)
        assert (page.text[0].value, dict(page.query_params)) == (example, {})
    assert page.text_input[0].set_value("war").run().text[0].value == "war"
    page.session_state["word"] = "king"
    assert page.run().text[0].value == "king"


def refusing_page():
    from w2vlab.errors import LabError
    from w2vlab.ui.widgets.display import section, word_input

    with section():
        if word_input("Word", "king", "word") != "king":
            raise LabError("No such word.")


def test_a_refused_word_is_one_click_from_the_example():
    page = AppTest.from_function(refusing_page).run()
    page.text_input[0].set_value("kign").run().button[0].click().run()
    assert (page.text_input[0].value, len(page.warning), dict(page.query_params)) == ("king", 0, {})


def slow_page():
    import streamlit as st

    from w2vlab.ui.state.background import in_background

    def work(seed, progress):
        while not gate.wait(0.01):
            progress(0.5, None)
        return seed

    gate = st.session_state["gate"]
    st.text(in_background("Working", work, 7))


def test_background_work_shows_progress_stays_cancelled_and_can_start_again(monkeypatch):
    monkeypatch.setattr(background, "PATIENCE", 0)
    page = AppTest.from_function(slow_page)
    page.session_state["gate"] = gate = Event()
    assert page.run().text[0].value == "None"
    assert len(page.get("progress")) == 1
    (job,) = JOBS.active(visitor_store(page.session_state["lab.secret"])).values()
    page.button[0].click().run()
    assert job.finished.wait(10)
    assert [button.label for button in page.run().button] == ["Start again"]
    gate.set()
    monkeypatch.setattr(background, "PATIENCE", 10)
    assert page.button[0].click().run().text[0].value == "7"
