from dataclasses import replace

import numpy as np
import pytest

from w2vlab.analysis.neighbours import neighbours
from w2vlab.errors import LabError
from w2vlab.openers.documents import suggested_splits
from w2vlab.progress import silent
from w2vlab.text.concordance import find_uses
from w2vlab.text.corpus import from_sentences, select_documents, select_sentences, sentences_of
from w2vlab.text.examples import SENSES, toy_corpus
from w2vlab.trust.change.distances import measure_splits
from w2vlab.trust.change.scan import changes
from w2vlab.trust.change.sides import random_halves, split_corpus, swap_words, with_positions


@pytest.fixture(scope="module")
def halves(sotu):
    return random_halves(select_documents(sotu, np.arange(90)))


def test_two_swapped_words_rank_in_the_top_five(halves):
    table = changes(halves[0], swap_words(halves[1], "navy", "treaty")).table
    assert {"navy", "treaty"} <= set(table.word[table.changed][:5])


def test_so_do_two_countries_that_each_crowd_into_a_few_addresses(sotu):
    first, second = random_halves(sotu, seed=1)
    table = changes(first, swap_words(second, "mexico", "china")).table
    assert {"mexico", "china"} <= set(table.word[:5])


def test_random_halves_yield_next_to_nothing_even_where_frequency_differs(halves):
    first, second = halves
    thinned = ["navy", "treaty", "public", "congress"]
    uses = np.concatenate([find_uses(second, word).sentences for word in thinned])
    dropped = uses[np.random.default_rng(0).random(len(uses)) < 0.75]
    kept = np.setdiff1d(np.arange(second.sentence_count), dropped)
    table = changes(first, select_sentences(second, kept)).table.set_index("word")
    assert len(table) > 500
    assert table.changed.sum() <= 3
    assert (table.count_1 > 3 * table.count_2)[thinned].all()
    assert not table.changed[thinned].any()


def test_two_corpora_show_each_sides_own_neighbours():
    found = changes(toy_corpus(1), swap_words(toy_corpus(2), "king", "river"))
    assert set(found.table.word[:2]) == {"king", "river"}
    assert found.names == ("toy (first)", "toy (second)")
    before, after = (set(neighbours(side, "king", 3).word) for side in found.sides)
    assert not before & set(SENSES["river"])
    assert after <= {"bank", *SENSES["river"]}


def test_swapping_rewrites_the_passages_too():
    sentences = [["a+b", "met", "кот", "котик"], ["кот", "2\\1"]]
    swapped = swap_words(swap_words(from_sentences(sentences), "a+b", "кот"), "met", "2\\1")
    assert swapped.passages.to_pylist() == [" ".join(each) for each in sentences_of(swapped)]
    assert swapped.passages[1].as_py() == "a+b met"


def test_distance_and_noise_equal_the_plain_jackknife():
    random = np.random.default_rng(0)
    sums, weights = random.normal(size=(1, 9, 4)), random.uniform(1, 3, (1, 9))
    first = np.arange(9) < 4

    def mean(groups):
        return sums[0, groups].sum(axis=0) / weights[0, groups].sum()

    scale = mean(first) @ mean(first) + mean(~first) @ mean(~first)
    moves = [
        mean(side & (np.arange(9) != left_out)) - mean(side)
        for side in (first, ~first)
        for left_out in np.flatnonzero(side)
    ]
    expected = np.sum((mean(first) - mean(~first)) ** 2) / scale, np.sum(np.square(moves)) / scale
    assert measure_splits(sums, weights, first[:, None], silent)[:2, 0, 0] == pytest.approx(
        expected, rel=1e-5
    )


def test_sotu_splits_by_year_and_by_party(sotu):
    by_year, by_party = suggested_splits(sotu)
    assert by_year == ("year<1900", "year>=1900")
    assert set(by_party) == {"party=Democratic", "party=Republican"}
    early, late = split_corpus(sotu, "year<1900")
    assert max(early.metadata["year"]) == "1899" < min(late.metadata["year"])
    assert len(early.ids) + len(late.ids) == len(sotu.ids)


def test_what_cannot_be_compared_says_why(sotu, toy):
    with pytest.raises(LabError, match='No document matches "year<1000"'):
        split_corpus(sotu, "year<1000")
    with pytest.raises(LabError, match="match both"):
        split_corpus(sotu, "year<1900", "year<1950")
    with pytest.raises(LabError, match="No word is used at least 20 times"):
        changes(toy, replace(toy, words=tuple(word.upper() for word in toy.words)))
    with pytest.raises(LabError, match="different settings for stop_words"):
        changes(toy, replace(toy, settings=replace(toy.settings, stop_words=("he",))))
    with pytest.raises(LabError, match="too little text"):
        changes(toy, from_sentences([["king", "queen"]]))


def test_sides_that_differ_throughout_say_so_and_only_outliers_count(sotu, halves):
    found = changes(*split_corpus(sotu, "year<1860", "year>1970"))
    beyond_chance = (found.table.distance > found.table.chance).sum()
    assert (found.throughout, "differ throughout" in found.summary) == (True, True)
    assert 0 < found.table.changed.sum() < min(beyond_chance / 3, 0.03 * len(found.table))
    assert not {"that", "at", "of"} & set(found.table.word)
    assert not changes(*halves).throughout


def test_positions_cut_one_text_into_a_hundred_passages(toy):
    placed = with_positions(toy)
    assert placed.metadata["position"] == tuple(map(str, range(100)))
    assert set(np.diff(placed.document_starts)) == {18}
