import numpy as np
import pytest

from w2vlab.course.glove_study import SHOWN_WEIGHT, glove_fit, toy_outcome, weighting_curve
from w2vlab.training.methods import train


def test_the_weighting_curve():
    weights = np.interp([0, 1, 16, 100], *weighting_curve(16))
    assert weights == pytest.approx([0, 1 / 8, 1, 1])


def test_textbook_glove_fits_the_log_counts_and_unseen_pairs_pull_the_fit_down(toy):
    textbook, floored = (glove_fit(toy, train(toy, "glove", unseen_weight=w)) for w in (0.0, 0.1))
    assert min(textbook.correlation, floored.correlation) > 0.8
    errors = [(fit.sample.learned - fit.sample.counted).mean() for fit in (textbook, floored)]
    assert errors[1] < -0.1 < errors[0] < 0.1


def test_on_ten_seeds_the_toy_needs_its_unseen_pairs():
    for seed in range(10):
        assert toy_outcome(0.0, seed).right <= 2
        assert toy_outcome(SHOWN_WEIGHT, seed).right == 4
