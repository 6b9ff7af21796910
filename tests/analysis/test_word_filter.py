import numpy as np
import pytest

from w2vlab import Embedding, LabError, WordFilter, analogy, check_analogy, neighbours, word_map
from w2vlab.analysis.word_filter import CONTENT_WORDS, describe_filter, is_number

NEAREST_FIRST = "profit profits 951,000 the loss losses 1.77 would gain mp3 of and is in".split()


@pytest.fixture(scope="module")
def news():
    angles = np.arange(len(NEAREST_FIRST)) / 10
    counts = [3 if word == "gain" else 50 for word in NEAREST_FIRST]
    return Embedding(NEAREST_FIRST, np.c_[np.cos(angles), np.sin(angles)], counts)


@pytest.mark.parametrize(
    ("chosen", "gone"),
    [
        ({}, ""),
        ({"min_uses": 4}, "gain"),
        ({"no_numbers": True}, "951,000 1.77"),
        ({"no_function_words": True}, "the would of and is in"),
        ({"no_other_forms": True}, "profits losses"),
    ],
)
def test_each_part_leaves_out_just_its_words(news, chosen, gone):
    found = neighbours(news, "Profit", 20, word_filter=WordFilter(**chosen)).word.tolist()
    assert found == [word for word in NEAREST_FIRST[1:] if word not in gone.split()]


def test_a_list_is_filled_from_however_far_down():
    words = ["a", *map(str, range(500)), "b"]
    angles = np.linspace(0, 3, len(words))
    embedding = Embedding(words, np.c_[np.cos(angles), np.sin(angles)])
    assert neighbours(embedding, "a", 1, word_filter=CONTENT_WORDS).word.tolist() == ["b"]
    with pytest.raises(LabError, match="without counts"):
        neighbours(embedding, "a", word_filter=WordFilter(min_uses=5))


def test_analogies_rank_among_the_words_shown(news):
    shown = analogy(news, "profit + profits", word_filter=CONTENT_WORDS).word.tolist()
    assert shown == ["loss", "losses", "gain", "mp3"]
    check = check_analogy(news, "profit + profits", "gain", word_filter=CONTENT_WORDS)
    assert (check.summary.answer[0], check.summary.expected_rank[0]) == ("loss", 3)


def test_the_map_starts_clean_but_draws_any_word_that_is_named(news):
    assert word_map(news, top=4).words == ("profit", "profits", "loss", "losses")
    assert word_map(news, ["the", "of", "1.77"]).words == ("the", "of", "1.77")


def test_numbers_and_the_sentence_that_says_what_is_left_out():
    assert all(map(is_number, ["7", "1.77", "$5", "3rd", "1990s", "٣٤"]))
    assert not any(map(is_number, ["mp3", "x86", "3com", "one", "-", "404error"]))
    assert describe_filter(CONTENT_WORDS) == "Numbers and function words are left out."
    assert describe_filter(WordFilter()) == ""
