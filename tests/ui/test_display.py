from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from streamlit.testing.v1 import AppTest

from w2vlab.ui.state import background
from w2vlab.ui.state.jobs import ANALYSES, JOBS, Job
from w2vlab.ui.widgets.display import literal
from w2vlab.workspace.store import visitor_store


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("ab1/ \n`*_[]()<>!#&;:.-+=\\|~$\"'é", min_size=1).filter(str.strip))
def test_literal_text_survives_a_markdown_parser(text):
    opening, inline, _ = MarkdownIt().parse(literal(text))
    assert opening.type == "paragraph_open"
    assert {token.type for token in inline.children} <= {"text", "code_inline"}
    assert "".join(token.content for token in inline.children) == " ".join(text.split())


@pytest.mark.parametrize(
    "word", [":smile:", ":red[x]", "$x$", "www.a.org", "a/www.b.org", "a@b.org", "->", "--"]
)
def test_what_only_streamlit_interprets_is_set_as_code(word):
    assert literal(f"see {word}") == f"see `{word}`"


def test_ordinary_sentences_are_left_alone():
    message = '"Straße" (well-known) was seen 1,200 times; king - man + हिन्दी = 0.5, a/b (p < 0.1).'
    assert literal(message) == message


GATE = Event()


def wait_for_the_gate(seed, progress):
    while not GATE.wait(0.01):
        progress(0.5, None)
    return seed


def slow_page():
    import streamlit as st

    from w2vlab.ui.state.background import in_background

    st.text(in_background("Working", st.session_state["work"], 7))


def test_background_work_shows_progress_stays_cancelled_and_can_start_again(monkeypatch):
    monkeypatch.setattr(background, "PATIENCE", 0)
    page = AppTest.from_function(slow_page)
    page.session_state["work"] = wait_for_the_gate
    assert page.run().text[0].value == "None"
    assert len(page.get("progress")) == 1
    (job,) = JOBS.active(visitor_store(page.session_state["lab.secret"])).values()
    page.button[0].click().run()
    assert job.finished.wait(10)
    assert [button.label for button in page.run().button] == ["Start again"]
    GATE.set()
    monkeypatch.setattr(background, "PATIENCE", 10)
    assert page.button[0].click().run().text[0].value == "7"


@pytest.mark.parametrize(("done", "waits"), [(0.0, 1), (0.2, 2), (0.9, 4)])
def test_a_page_waits_only_for_a_job_that_is_on_course(monkeypatch, done, waits):
    job, waited = Job("Working", ANALYSES, print), []
    job.done = done
    monkeypatch.setattr(job.finished, "wait", waited.append)
    job.wait_if_quick(2)
    assert waited == [0.5] * waits
