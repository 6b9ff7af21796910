"""The notes under word boxes, stored lists in them, and what an example may claim."""

import numpy as np
import pytest

import w2vlab
from tests.pages.conftest import control
from w2vlab.workspace.lists import save_list
from w2vlab.workspace.store import Store


@pytest.fixture
def noise():
    words = [f"word{letter}{other}" for letter in "abcdefgh" for other in "abcdefgh"]
    vectors = np.random.default_rng(0).normal(size=(len(words), 12))
    return w2vlab.Embedding(words, vectors, counts=np.arange(len(words))[::-1] + 6)


def captions(lab, text):
    return [each.value for each in lab.main.caption if text in each.value]


def test_several_boxes_share_one_note_of_each_kind(open_page, noise):
    sets = {"set_x": "wordaa wordab lost", "set_y": "wordba wordbb gone"}
    lab = open_page("axes", stored=noise, view="Association test (WEAT)", **sets)
    [left_out], [rare] = captions(lab, "Left out"), captions(lab, "Too rare")
    assert '"lost"' in left_out
    assert '"gone"' in left_out
    assert "“wordaa” (69 uses)" in rare
    assert "“wordbb” (60 uses)" in rare


def test_sets_picked_from_the_vectors_get_no_conclusion(open_page, noise):
    lab = open_page("axes", stored=noise, view="Association test (WEAT)")
    assert any("Nothing is concluded" in each.value for each in lab.main.markdown)
    assert not captions(lab, "Too rare")
    control(lab, "set_x").set_value("wordha wordhb wordhc").run()
    assert not any("Nothing is concluded" in each.value for each in lab.main.markdown)


def test_two_stored_lists_make_an_axis(open_page):
    male = save_list(Store(), "Male", ["king", "man", "boy", "absent", "child"], [])
    female = save_list(Store(), "Female", ["queen", "woman", "child"], [])
    lab = open_page("axes", across_from=male, across_to=female)
    lab.button(key="across-make").click().run()
    assert control(lab, "across").value == "king-queen, man-woman, boy-queen"
    assert not lab.main.warning


def test_subwords_are_offered_for_a_typo_but_not_for_a_stranger(open_page):
    def offered(word):
        return any("subwords" in each.label for each in open_page("neighbours", word=word).button)

    assert offered("kingg")
    assert not offered("paris")


def test_a_page_of_borrowed_vectors_says_so(open_page, toy, toy_run):
    rows = [row for row, word in enumerate(toy_run.embedding.words) if word != "king"]
    words, vectors = np.array(toy_run.embedding.words), toy_run.embedding.vectors
    run = w2vlab.train(toy, start=w2vlab.Embedding(words[rows].tolist(), vectors[rows]))
    assert captions(open_page("start", stored=(toy, run)), "may come from there")
    lab = open_page("neighbours", stored=(toy, run), word="king")
    assert any("“king” is not in" in each.value for each in lab.main.markdown)
    assert not captions(open_page("start"), "may come from there")


def test_a_word_of_the_continued_run_alone_is_not_put_in_this_text(open_page, toy, toy_run):
    lines = toy.passages.to_pylist()
    more = w2vlab.from_texts([line for line in lines if "king" not in line.split()])
    lab = open_page("neighbours", stored=(more, w2vlab.train(more, start=toy_run)), word="king")
    assert captions(lab, "150 times in all, and 0 times in this text")
    assert not any("never used" in each.value for each in lab.main.warning)
