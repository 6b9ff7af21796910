import pickle
from random import Random

import numpy as np
import pytest

import w2vlab
from w2vlab.errors import UnknownWordError
from w2vlab.text.concordance import find_id, id_of
from w2vlab.text.reading import Source
from w2vlab.vectors.embedding import Embedding, find_row, row_of

FILLERS = [f"{a}{b}ck" for a in "bdfgklmnprst" for b in "aeiou"]
TEXT = " ".join(
    " ".join([*Random(n).sample(FILLERS, 6), said]) + "."
    for n, said in enumerate(["Moby Dick", "well-known", "the whales", "C++", "www.sea.org"] * 6)
)


def trained(min_count=2, **chosen):
    corpus = w2vlab.read_corpus(
        Source("a.txt", f"{TEXT} A harpoon.".encode()), **{"language": "en", **chosen}
    )
    return corpus, w2vlab.train(corpus, "ppmi-svd", dim=2, min_count=min_count).embedding


@pytest.mark.parametrize(
    ("chosen", "typed", "word"),
    [
        ({"phrases": True}, "Moby Dick", "moby_dick"),
        ({"phrases": True}, "well-known", "well_known"),
        ({"lemmas": True}, "Whales", "whale"),
        ({}, "“whales,”", "whales"),
        ({"language": "fr"}, "l’Moby", "moby"),
    ],
)
def test_a_query_is_read_as_the_text_was(chosen, typed, word):
    corpus, embedding = trained(**chosen)
    assert (
        corpus.words[find_id(corpus, typed)] == embedding.words[find_row(embedding, typed)] == word
    )


@pytest.mark.parametrize(
    ("chosen", "typed", "reason", "setting"),
    [
        ({}, "well-known", "split at its hyphen", {"keep_hyphens": True}),
        ({}, "Moby Dick", "is two words", {"phrases": True}),
        ({"stop_words": ("The", "a")}, "the", "a stop word", {"stop_words": ("a",)}),
        ({"drop_function_words": True}, "The", "a stop word", {"drop_function_words": False}),
        ({"phrases": True}, "moby", 'merged phrase "moby_dick"', {"phrases": False}),
        ({}, "C++", 'is read as "c"', {"split_on_spaces": True}),
        ({}, "harpoon", "was seen once", {"min_count": 1}),
    ],
)
def test_a_missing_word_says_why_and_its_setting_keeps_it(chosen, typed, reason, setting):
    corpus, embedding = trained(**chosen)
    asked = [(row_of, embedding), (id_of, corpus)][: 1 if "min_count" in setting else 2]
    for find, among in asked:
        with pytest.raises(UnknownWordError, match=reason) as caught:
            find(among, typed)
        assert pickle.loads(pickle.dumps(caught.value)).setting == setting
    if "split_on_spaces" in setting:
        typed += "."
    assert typed in trained(**chosen | setting)[1]


@pytest.mark.parametrize("typed", ["sea-horse", "zebra", "", "?", "\ud800"])
def test_no_setting_is_offered_for_what_the_text_never_had(typed):
    with pytest.raises(UnknownWordError, match="not in the vocabulary") as caught:
        row_of(trained()[1], typed)
    assert caught.value.setting == {}


@pytest.mark.parametrize("tagged", ["/c/en/river", "river_NOUN", "River|PROPN", "river.n.01"])
def test_imported_vectors_offer_the_word_with_its_tag(tagged):
    embedding = Embedding(("river_bank", "/c/en/driver", tagged), np.eye(3))
    with pytest.raises(UnknownWordError, match="only with a tag") as caught:
        row_of(embedding, "river")
    assert (caught.value.suggestions, caught.value.setting) == ((tagged,), {})


def test_sentences_given_as_strings_are_split_into_words():
    assert w2vlab.from_sentences(["The cat sat.", ["C++"]]).words == ("the", "cat", "sat", "C++")
