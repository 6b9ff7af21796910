import numpy as np
import pytest

from w2vlab.course.stepping import (
    ROLES,
    flat_path,
    gradient_decimals,
    gradient_table,
    real_pair,
    score_table,
)
from w2vlab.errors import LabError
from w2vlab.text.corpus import from_sentences
from w2vlab.text.toy import PEOPLE, POOLS
from w2vlab.training.methods import train
from w2vlab.training.nudge import WORKED_EXAMPLE, descend


def test_the_worked_example_as_tables():
    before, after = descend(WORKED_EXAMPLE, 0.1, 1)
    gradients = gradient_table(before, after, ROLES)
    assert list(gradients["after"]) == ["(1, 0.1)", "(0.05, 1)", "(-0.05, -1)"]
    assert list(gradients["gradient by hand"]) == ["(0, -1)", "(-0.5, 0)", "(0.5, 0)"]
    assert list(gradients["numerical gradient"]) == list(gradients["gradient by hand"])
    assert gradient_decimals(before) >= 8
    scores = score_table(before, after, ROLES)
    assert list(scores.score) == pytest.approx([0, 0.15, 0, -0.15])
    assert list(scores.loss) == pytest.approx([0.693, 0.621] * 2, abs=5e-4)


def test_a_real_context_stood_near_its_word_and_the_vectors_are_the_runs(toy, toy_run):
    company = {word for value in PEOPLE["king"] for word in POOLS[value]}
    pairs = [real_pair(toy, toy_run, "King", draw) for draw in range(30)]
    assert 5 < len({pair.words[1] for pair in pairs}) <= len(company)
    for pair in pairs:
        centre, *others = (toy_run.embedding.rows[word] for word in pair.words)
        assert pair.words[0] == "king"
        assert pair.words[1] in company
        assert (pair.vectors[0] == toy_run.word_vectors[centre]).all()
        assert (pair.vectors[1:] == toy_run.context_vectors[others]).all()


def test_a_word_that_always_stands_alone_has_no_pair():
    corpus = from_sentences([["a", "b", "c", "d"], ["alone"]] * 5)
    with pytest.raises(LabError, match="never stands near"):
        real_pair(corpus, train(corpus, epochs=1), "alone")


def test_the_flat_view_keeps_the_starting_scores():
    path = descend(np.random.default_rng(0).normal(size=(3, 16)), 0.1, 3)
    start = flat_path(path)[0]
    np.testing.assert_allclose(start[1:] @ start[0], path[0].scores)
