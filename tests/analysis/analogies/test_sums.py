import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from w2vlab.analysis.analogies.answers import analogy
from w2vlab.analysis.analogies.sums import Term, parse_pairs, parse_sum, written
from w2vlab.errors import LabError, UnknownWordError
from w2vlab.vectors.embedding import Embedding


def vocabulary(*words):
    return Embedding(words, np.random.default_rng(0).normal(size=(len(words), 4)))


WORDS = vocabulary(
    "king", "man", "woman", "well-known", "well", "known", "c++", "c", "java", "=1+1", "1", "-1",
    "-", "+", "'tis", "dogs'", '"', "new york", "1,000", "anti", "war", "a:b",
)  # fmt: skip
CLASSIC = [(1, "king"), (-1, "man"), (1, "woman")]


@pytest.mark.parametrize(
    ("typed", "terms"),
    [
        ("king - man + woman", CLASSIC),
        ("king-man+woman", CLASSIC),
        ("king−man+woman", CLASSIC),
        ("King – MAN ＋ woman\n", CLASSIC),
        ("king -man +woman", CLASSIC),
        ("well-known + king", [(1, "well-known"), (1, "king")]),
        ("+king - man + woman", CLASSIC),
        ('"king"-"man"+“woman”', CLASSIC),
        ("king - man + woman = ?", CLASSIC),
        ("king-man+woman=", CLASSIC),
        ("-man+king", [(-1, "man"), (1, "king")]),
        ("well-known", [(1, "well-known")]),
        ("well - known", [(1, "well"), (-1, "known")]),
        ("well-known-man+woman", [(1, "well-known"), *CLASSIC[1:]]),
        ("c++ - c + java", [(1, "c++"), (-1, "c"), (1, "java")]),
        ("c+++java", [(1, "c++"), (1, "java")]),
        ("=1+1 - 1", [(1, "=1+1"), (-1, "1")]),
        ("-1 + 1", [(1, "-1"), (1, "1")]),
        ("1 - -1", [(1, "1"), (-1, "-1")]),
        ("+ - -", [(1, "+"), (-1, "-")]),
        ("'tis + dogs'", [(1, "'tis"), (1, "dogs'")]),
        ('" + "', [(1, '"'), (1, '"')]),
        ("new york - king", [(1, "new york"), (-1, "king")]),
        ("anti-war - war", [(1, "anti-war"), (-1, "war")]),
        ('"anti-war"+king', [(1, "anti-war"), (1, "king")]),
        ("kingg-man+woman", [(1, "kingg"), *CLASSIC[1:]]),
        ("g++ + java", [(1, "g++"), (1, "java")]),
    ],
)
def test_sums_are_read_as_meant(typed, terms):
    assert list(parse_sum(WORDS, typed)) == terms


@pytest.mark.parametrize("typed", ["", "  ", "king man", "king -", "king + + ", "+++-- king man"])
def test_what_is_no_sum_gets_an_example(typed):
    with pytest.raises(LabError, match="such as king - man"):
        parse_sum(vocabulary("king", "man"), typed)


@pytest.mark.parametrize("typed", ["anti-war + king", "king + anti-war"])
def test_a_hyphen_that_could_be_either_is_not_guessed(typed):
    with pytest.raises(LabError, match="write anti - war; if it is one word"):
        parse_sum(WORDS, typed)


def test_an_endless_sum_is_refused():
    with pytest.raises(LabError, match="40 signs"):
        parse_sum(WORDS, "king+" * 5000 + "king")


def test_the_misspelt_word_is_the_one_named():
    with pytest.raises(UnknownWordError, match=r'"womn".*Near spellings: woman'):
        analogy(WORDS, "king-man+womn")


@pytest.mark.parametrize(
    ("typed", "pairs"),
    [
        ("king-man, Woman - man; c:java", [("king", "man"), ("woman", "man"), ("c", "java")]),
        ("king man,king->man, king → man,", [("king", "man")]),
        ("well-known-man, c++-java", [("well-known", "man"), ("c++", "java")]),
        ("1,000-1, 1--1, a:b-c", [("1,000", "1"), ("1", "-1"), ("a:b", "c")]),
        ("new york - king", [("new york", "king")]),
        ("anti-war - war", [("anti-war", "war")]),
    ],
)
def test_pairs_are_read_as_meant(typed, pairs):
    assert parse_pairs(WORDS, typed) == pairs


@pytest.mark.parametrize("typed", ["", "king", "king man woman", ["king", "man"], [("a",)]])
def test_what_is_no_pair_is_refused(typed):
    with pytest.raises(LabError, match="pair"):
        parse_pairs(WORDS, typed)


AWKWARD = "ab1+-−=\"'“”?"


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.lists(st.text(AWKWARD, min_size=1, max_size=3), min_size=1, max_size=8, unique=True),
    st.data(),
)
def test_any_sum_of_known_words_survives_being_written(words, data):
    term = st.builds(Term, st.sampled_from([1, -1]), st.sampled_from(words))
    terms = tuple(data.draw(st.lists(term, min_size=1, max_size=4)))
    assert parse_sum(vocabulary(*words), written(terms)) == terms


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from([*WORDS.words, *AWKWARD, " ", ",", "\n"]) | st.text(max_size=2), max_size=9
    )
)
def test_any_text_gives_an_answer_or_a_clear_message(pieces):
    text = "".join(pieces)
    try:
        assert np.isfinite(analogy(WORDS, text).score).all()
    except LabError as error:
        assert str(error).endswith(".")  # noqa: PT017
    try:
        assert all(len(pair) == 2 for pair in parse_pairs(WORDS, text))
    except LabError as error:
        assert str(error).endswith(".")  # noqa: PT017
