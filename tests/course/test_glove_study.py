import numpy as np
import pytest

from w2vlab.course.glove_study import glove_fit, toy_outcome, usual_weight, weighting_curve
from w2vlab.text.corpus import from_sentences
from w2vlab.training.methods import train


def test_the_weighting_curve():
    weights = np.interp([0, 1, 16, 100], *weighting_curve(16))
    assert weights == pytest.approx([0, 1 / 8, 1, 1])


def test_the_true_log_counts_weigh_a_meeting_by_its_distance():
    corpus = from_sentences([["a", "b", "c"]] * 20 + [["c", "d"]] * 7)
    fit = glove_fit(corpus, train(corpus, "glove", unseen_weight=0.0, dim=4))
    pairs = fit.sample.set_index(["word", "context"])
    true = pairs.counted[[("a", "b"), ("a", "c"), ("d", "c")]]
    assert list(true) == pytest.approx(np.log([20, 10, 7]))
    assert list(pairs.learned) == pytest.approx(list(pairs.counted), abs=0.1)


def test_on_ten_seeds_the_toy_needs_its_unseen_pairs():
    for seed in range(10):
        assert toy_outcome(0.0, seed).right <= 2
        assert toy_outcome(usual_weight(), seed).right == 4
