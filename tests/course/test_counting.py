import numpy as np
import pytest

from w2vlab.analysis.heatmaps import ppmi_table
from w2vlab.course.counting import (
    corpus_block,
    glove_fit,
    rebuild,
    toy_outcome,
    usual_weight,
    weighting_curve,
    worked_block,
)
from w2vlab.errors import LabError
from w2vlab.text.cooccurrence import count_cooccurrences, pmi
from w2vlab.text.corpus import from_sentences
from w2vlab.text.examples import PEOPLE, POOLS
from w2vlab.text.stream import stream_of
from w2vlab.training.methods import train

CONTEXTS = [word for pool in POOLS.values() for word in pool]


def test_the_worked_table():
    block = worked_block()
    assert block.counts.tolist() == [[2, 0], [0, 2]]
    assert (block.total, block.expected[0, 0]) == (4, 1)
    np.testing.assert_allclose(block.ppmi, [[0.693, 0], [0, 0.693]], atol=5e-4)
    assert block.pmi[0, 1] == -np.inf


def test_a_block_has_the_values_of_the_whole_table_and_of_the_heatmaps_page(toy):
    words, contexts = ["king", "he", "bank"], ["he", "old", "river", "king"]
    block = corpus_block(toy, [*words, "KING"], contexts, 2)
    whole = pmi(count_cooccurrences(stream_of(toy, 1), np.ones(2))).toarray()
    cells = np.ix_(*([toy.words.index(word) for word in each] for each in (words, contexts)))
    seen = block.counts > 0
    np.testing.assert_allclose(block.pmi[seen], whole[cells][seen], atol=1e-5)
    np.testing.assert_allclose(block.pmi[seen], np.log((block.counts / block.expected)[seen]), 1e-5)
    np.testing.assert_allclose(block.ppmi, ppmi_table(toy, words, contexts, 2), atol=1e-5)


def test_on_ten_seeds_rank_four_rebuilds_the_toy_and_king_never_meets_she(ten_toys):
    for corpus in ten_toys:
        block = corpus_block(corpus, list(PEOPLE), CONTEXTS, 4)
        assert rebuild(block.ppmi, 3).kept < 0.9
        assert rebuild(block.ppmi, 4).kept > 0.99
        assert block.counts[0, CONTEXTS.index("she")] == 0


def test_a_block_needs_contexts(toy):
    with pytest.raises(LabError, match="one context"):
        corpus_block(toy, ["king"], [], 2)


def test_what_is_kept_and_what_is_lost_add_up():
    table = np.random.default_rng(0).random((5, 8))
    for rank in range(1, 6):
        rebuilt = rebuild(table, rank)
        lost = np.sum((table - rebuilt.table) ** 2) / np.sum(table**2)
        assert rebuilt.kept + lost == pytest.approx(1)
        assert np.linalg.matrix_rank(rebuilt.table) == rank
    assert rebuild(np.zeros((2, 2)), 1).kept == 1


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
