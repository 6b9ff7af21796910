from dataclasses import replace

import numpy as np
import pytest

from w2vlab.analysis.analogies.answers import check_analogy
from w2vlab.analysis.axes import place_on_axes
from w2vlab.analysis.neighbours import similarity
from w2vlab.analysis.weat import weat
from w2vlab.arrays import unit
from w2vlab.errors import LabError
from w2vlab.training.methods import train
from w2vlab.trust.ranges import analogy_range, axis_ranges, similarity_range, weat_range
from w2vlab.trust.stability import Reruns, rerun
from w2vlab.vectors.embedding import Embedding

SETS = [[f"{name}{i}" for i in range(6)] for name in "xyab"]
WORDS = [word for each in SETS for word in each]


def leaning(lean, seed=0):
    vectors = np.random.default_rng(seed).normal(size=(24, 10))
    vectors[:, 0] += np.repeat([lean, -lean, lean, -lean], 6)
    return vectors


def reruns_of(model, text, noise, seed=0, words=WORDS):
    """Ten resamples scattered about `text`, then three seeds that all agree with the model."""
    resampled = text + noise * np.random.default_rng(seed).normal(size=(10, *text.shape))
    vectors = np.rint(unit(np.concatenate([resampled, [model] * 3])) * 32767).astype(np.int16)
    return Reruns(Embedding(words, model), None, vectors, 10, "50 documents")


def without(reruns, word, runs):
    vectors = reruns.vectors.copy()
    vectors[:runs, WORDS.index(word)] = 0
    return replace(reruns, vectors=vectors)


def test_each_range_is_that_of_the_plain_call_on_each_resample():
    reruns = reruns_of(leaning(2), leaning(2), 0.7)
    models = [Embedding(WORDS, vectors) for vectors in reruns.vectors[:10]]
    cosines = [similarity(model, "x0", "y1") for model in models]
    row = similarity_range(reruns, "X0", "y1").table.iloc[0]
    assert (row.lowest, row.highest) == pytest.approx((min(cosines), max(cosines)), abs=1e-5)
    assert row.value == similarity(reruns.embedding, "x0", "y1")

    arguments = ["x0", "y0"], "a0-b0, a1-b1", "x1-x2"
    places = np.array([place_on_axes(model, *arguments).T.to_numpy().ravel() for model in models])
    found = axis_ranges(reruns, *arguments)
    assert found.resampled.iloc[:, 2:].to_numpy() == pytest.approx(places.T, abs=1e-5)
    assert list(found.table.leans[:2]) == ["a0", "b0"]

    ranks = [check_analogy(m, "x0 - y0 + a0", "x1").summary.expected_rank[0] for m in models]
    found = analogy_range(reruns, "x0 - y0 + a0", "x1")
    assert list(found.resampled.iloc[0, 1:]) == ranks
    assert found.table["first"][0] == ranks.count(1)

    effects = [weat(model, *SETS).effect_size for model in models]
    found = weat_range(reruns, *SETS)
    assert (found.lowest, found.highest) == pytest.approx((min(effects), max(effects)), abs=1e-4)
    assert found.holds
    assert "other way" in weat_range(reruns, *SETS[:2], SETS[3], SETS[2]).summary


def test_what_only_the_model_and_its_seeds_show_is_no_conclusion():
    borrowed = reruns_of(leaning(4), leaning(0), 0.5)
    assert weat(borrowed.embedding, *SETS).p_value < 0.01
    assert not weat_range(borrowed, *SETS).holds
    assert weat_range(reruns_of(leaning(0), leaning(4), 0.5), *SETS).holds


def test_fewer_words_lean_by_chance_than_have_a_range_that_misses_zero():
    """The worst case: no noise from training, so a text errs as much as its resamples do."""
    random, words = np.random.default_rng(0), ["from", "to", *(f"w{i}" for i in range(2000))]
    text = np.column_stack([0.1 * random.normal(size=2002), np.ones(2002)])
    text[:2, 0] = -1000, 1000
    table = axis_ranges(reruns_of(text, text, 0.1, 1, words), words[2:], "from-to").table
    assert (table.lowest * table.highest > 0).mean() > 0.15
    assert (table.leans != "").mean() <= 0.12


def test_a_word_that_resamples_lack_is_said_to_be_missing():
    reruns = without(reruns_of(leaning(3), leaning(3), 0.2), "x0", 4)
    assert "(4 more lacked a word)" in similarity_range(reruns, "x0", "x1").summary
    assert list(axis_ranges(reruns, ["x0", "x1"], "b0-a0").table.leans) == ["", "a0"]
    assert axis_ranges(reruns, ["x1"], "y0-x0, b0-a0").table.runs[0] == 10
    assert "every resample: x0" in weat_range(reruns, *SETS).summary
    with pytest.raises(LabError, match="too rare: x0"):
        weat_range(reruns, ["x0", "x1"], *SETS[1:])
    unseen = without(reruns, "x0", 13)
    assert "unknown for the text" in similarity_range(unseen, "x0", "x1").summary
    assert "unknown for the text" in analogy_range(unseen, "x0 - y0 + a0").summary


def test_the_toys_planted_analogy_is_reliable(toy):
    reruns = rerun(toy, train(toy, "ppmi-svd"))
    assert "is a reliable answer" in analogy_range(reruns, "king - man + woman", "queen").summary
    assert "is not a reliable" in analogy_range(reruns, "king - man + woman", "river").summary
    with pytest.raises(LabError, match="may not answer"):
        analogy_range(reruns, "king - man + woman", "king")
