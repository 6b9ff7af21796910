from itertools import permutations

import numpy as np
import pytest

from w2vlab.analysis.analogies.answers import analogy, odd_one_out
from w2vlab.analysis.analogies.offsets import pair_arrows
from w2vlab.analysis.axes import place_on_axes
from w2vlab.analysis.weat import weat
from w2vlab.openers import words as suggestions
from w2vlab.openers.presets import PRESETS, Presets, presets_of
from w2vlab.openers.words import example_axes, example_weat
from w2vlab.text.corpus import from_sentences
from w2vlab.vectors.embedding import Embedding


def test_the_toy_opens_on_the_classics_and_they_hold(toy_run):
    toy = toy_run.embedding
    assert suggestions.example_analogy(toy) == ("king − man + woman", "queen")
    assert odd_one_out(toy, suggestions.example_odd_one(toy)).word[0] == "king"
    across, up, _ = example_axes(toy)
    placed = place_on_axes(toy, ["boy", "girl", "prince", "princess"], across, up)
    assert (placed > 0).to_numpy().tolist() == [[0, 0], [1, 0], [0, 1], [1, 1]]
    assert weat(toy, *example_weat(toy)[0]).p_value < 0.05


def test_sotu_opens_on_pairs_that_work_beyond_the_sum_that_was_picked(sotu_run):
    embedding = sotu_run.embedding
    picked = suggestions.example_analogy(embedding)[0]
    pairs = permutations(suggestions.example_pairs(embedding), 2)
    others = {f"{a} − {b} + {c}": d for (a, d), (b, c) in pairs}
    del others[picked]
    found = [d in set(analogy(embedding, each).word) for each, d in others.items()]
    assert np.mean(found) >= 0.5


def test_the_built_in_corpora_are_recognised_by_their_words(toy, toy_run, sotu):
    assert presets_of(toy) is presets_of(toy_run.embedding) is PRESETS["toy"]
    assert presets_of(sotu) is PRESETS["sotu"]
    assert presets_of(from_sentences([["king", "war"]], "sotu")) == Presets()


def test_an_ending_is_found_in_an_unknown_language():
    random = np.random.default_rng(0)
    stems = ["".join(random.choice(list("ακλμπρσω"), 6)) for _ in range(30)]
    vectors = random.normal(size=(30, 40))
    words = stems + [f"{stem}ες" for stem in stems] + [f"{stem}η" for stem in stems]
    plural, noise = random.normal(size=40), random.normal(size=(30, 40))
    embedding = Embedding(words, np.vstack([vectors, vectors + plural, vectors + noise]))
    pairs = suggestions.example_pairs(embedding)
    assert [second for _, second in pairs] == [f"{first}ες" for first, _ in pairs]
    assert pair_arrows(embedding, pairs).parallelism > 0.8


@pytest.mark.parametrize("size", [1, 2, 3, 7, 30])
def test_any_vocabulary_gets_examples_of_its_own_words(size):
    words = [f"{i}-+{i}" for i in range(size)]
    embedding = Embedding(words, np.random.default_rng(0).normal(size=(size, 3)))
    across, up, placed = example_axes(embedding)
    groups = [
        [suggestions.example_word(embedding)],
        suggestions.example_words(embedding),
        suggestions.example_odd_one(embedding),
        *suggestions.example_pairs(embedding),
        *example_weat(embedding)[0],
        *across,
        *up,
        placed,
    ]
    assert {word for group in groups for word in group} <= set(words)
    assert len(analogy(embedding, suggestions.example_analogy(embedding)[0], keep_inputs=True))
