import numpy as np
import pytest
import streamlit as st
from hypothesis import given, settings
from hypothesis import strategies as some
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest

from tests.pages.conftest import control, link_of
from w2vlab.errors import LabError
from w2vlab.ui.shell import visitor
from w2vlab.ui.state import controls
from w2vlab.ui.state.link import forget_typed_words, setter
from w2vlab.ui.widgets.display import section
from w2vlab.ui.widgets.words import pair_list, word_list
from w2vlab.vectors.embedding import Embedding
from w2vlab.words.lists import join_words, parse_words
from w2vlab.workspace.store import Store

PLACES = Embedding(["West_Germany", "South_Korea", "west", "猫", "狗"], np.eye(5))


def script():
    import streamlit as st

    from w2vlab.ui.state.link import begin_page

    begin_page("page")
    st.session_state["result"] = st.session_state["draw"]()


@pytest.fixture
def show(monkeypatch, tmp_path):
    monkeypatch.setattr(visitor, "_find_store", lambda: Store(tmp_path))

    def show(draw, **link):
        page = AppTest.from_function(script)
        page._bidi_component_manager = BidiComponentManager()
        page.session_state["draw"] = draw
        page.query_params.update(link)
        assert not page.run().exception
        return page

    return show


def result(page):
    assert not page.exception
    return page.session_state["result"]


def test_a_word_follows_the_example_until_edited_and_again_once_emptied(show):
    examples = ["king"]
    page = show(lambda: controls.text("Word", "word", examples[-1]))
    examples.append("war")
    assert (result(page.run()), dict(page.query_params)) == ("war", {})
    control(page, "word").set_value("peace").run()
    examples.append("whale")
    assert (result(page.run()), link_of(page)) == ("peace", {"word": "peace"})
    assert result(control(page, "word").set_value("").run()) == "whale"
    assert (control(page, "word").value, link_of(page)) == ("whale", {})


def test_an_old_value_or_link_from_a_browser_that_lags_is_not_taken_for_an_edit(show):
    examples = ["king"]
    page = show(lambda: controls.text("Word", "word", examples[-1]))
    lagging = page._tree.get_widget_states()
    examples.append("war")
    page.run()._run(lagging)
    assert (result(page), link_of(page)) == ("war", {})
    control(page, "word").set_value("one").run()
    control(page, "word").set_value("two").run()
    page.query_params["word"] = "one"
    assert (result(page.run()), link_of(page)) == ("two", {"word": "two"})


def test_a_number_falls_back_into_each_new_range(show):
    highs = [9]
    page = show(lambda: controls.slider("Place", "place", 1, highs[-1], 3))
    control(page, "place").set_value(7).run()
    for high in (6, 5, 1, 2, 8):
        highs.append(high)
        assert result(page.run()) == min(high, 7)


@pytest.mark.parametrize(("linked", "value"), [("-4", 1), ("1e9", 9), ("nan", 3), ("x", 3)])
def test_a_number_in_an_edited_link_is_made_to_fit(show, linked, value):
    assert result(show(lambda: controls.slider("Place", "place", 1, 9, 3), place=linked)) == value


def test_a_stored_thing_stays_chosen_when_renamed_and_a_link_may_name_its_label(show):
    names = {"a1": "First", "b2": "Second"}
    page = show(lambda: controls.select("Run", "with", names), **{"with": "Second"})
    assert result(page) == "b2"
    control(page, "with").set_value("a1").run()
    control(page, "with").set_value("b2").run()
    names.update(a1="Second", b2="Renamed")
    assert (result(page.run()), link_of(page)) == ("b2", {"with": "b2"})
    assert (
        "not available" in show(lambda: controls.select("R", "r", names), r="gone").toast[0].value
    )


def test_a_long_text_and_an_upload_come_back_from_a_short_link(show, tmp_path):
    def draw():
        return controls.text_area("Pairs", "typed"), controls.upload("File", "file")

    page, typed = show(draw), "größe 猫 7\n" * 999
    control(page, "typed").set_value(typed).run()
    control(page, "file").set_value(("a.csv", b"a,b,1", "text/csv")).run()
    assert len(str(link_of(page))) < 80
    page = show(draw, **link_of(page))
    assert result(page) == (typed, [("a.csv", b"a,b,1")])
    assert result(page.button[0].click().run()) == (typed, [])
    assert [entry.name for entry in Store(tmp_path).inputs.entries()] == ["Typed text"]


def test_a_new_corpus_resets_typed_words_alone_and_a_callback_sets_any(show):
    def draw():
        st.button("Corpus", on_click=forget_typed_words)
        st.button("Set", on_click=setter(word="cat", top=9))
        return controls.text("Word", "word", "king"), controls.slider("Top", "top", 1, 9, 3)

    page = show(draw, word="war", top="5", closed_tab="peace")
    assert (result(page.button[0].click().run()), link_of(page)) == (("king", 5), {"top": "5"})
    assert result(page.button[1].click().run()) == ("cat", 9)


def test_back_to_the_example_resets_only_the_box_at_fault(show):
    def draw():
        words = controls.text("A", "a", "king"), controls.text("B", "b", "man")
        with section():
            if "kign" in words:
                raise LabError('"kign" is no word.')
        return words

    page = show(draw, a="kign", b="woman", closed_tab="kign")
    assert result(page.button[0].click().run()) == ("king", "woman")
    assert link_of(page) == {"b": "woman", "closed_tab": "kign"}


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("West Germany, South Korea", ["West Germany", "South Korea"]),
        ("West Germany", ["West Germany"]),
        ("猫，狗、猫", ["猫", "狗"]),
        ("west 猫 zebra", ["west", "猫"]),
    ],
)
def test_a_list_keeps_items_whole_and_leaves_unknown_ones_out(show, typed, words):
    page = show(lambda: word_list("Words", "words", [], PLACES), words=typed)
    assert result(page) == words
    assert ["zebra" in note.value for note in page.caption] == [True] * ("zebra" in typed)


def test_a_pair_with_an_unknown_word_is_left_out(show):
    page = show(lambda: pair_list("Pairs", "pairs", [], PLACES), pairs="猫-狗，west-zebra")
    assert (result(page), "zebra" in page.caption[0].value) == ([("猫", "狗")], True)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(some.lists(some.sampled_from(["a", "New York", "1,000", "100", "c++"]), unique=True))
def test_a_joined_list_splits_into_the_same_words(words):
    assert parse_words(join_words(words)) == words
