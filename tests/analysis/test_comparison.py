import numpy as np
import pytest
from scipy.stats import ortho_group

from w2vlab.analysis.comparison import aligned_map, compare_neighbours, neighbour_overlap
from w2vlab.errors import LabError
from w2vlab.vectors.embedding import Embedding

WORDS = tuple(f"w{i}" for i in range(300))


def noise(seed):
    return Embedding(WORDS, np.random.default_rng(seed).normal(size=(300, 8)))


def turned(embedding):
    """The same geometry in more dimensions, rotated, scaled and listed backwards."""
    vectors = np.pad(embedding.vectors, ((0, 0), (0, 4))) @ ortho_group.rvs(12, random_state=0)
    return Embedding(embedding.words[::-1], 3 * vectors[::-1])


def test_a_turned_copy_agrees_in_everything():
    first, second = noise(0), turned(noise(0))
    for table in compare_neighbours(first, second, "w5"):
        assert table.other_rank.tolist() == list(range(1, 11))
    assert neighbour_overlap(first, second).overlap.min() == 1
    aligned = aligned_map(first, second, ["w1", "w2", "absent", "w3", "w1"])
    assert aligned.words == ("w1", "w2", "w3")
    np.testing.assert_allclose(aligned.points[0], aligned.points[1], atol=1e-4)


def test_unrelated_vectors_agree_by_chance_alone():
    assert neighbour_overlap(noise(0), noise(1)).overlap.mean() == pytest.approx(10 / 299, abs=0.01)


def test_a_moved_word_stands_out():
    vectors = noise(0).vectors.copy()
    vectors[7] *= -1
    second = turned(Embedding(WORDS, vectors))
    assert neighbour_overlap(noise(0), second).iloc[0].tolist() == ["w7", 0]
    cosines = aligned_map(noise(0), second, ["w7", "w8"]).cosines
    assert cosines == pytest.approx([-1, 1], abs=0.05)


def test_a_larger_vocabulary_is_not_disagreement():
    small = Embedding(WORDS[:100], noise(0).vectors[:100])
    assert neighbour_overlap(noise(0), small).overlap.min() == 1
    assert compare_neighbours(noise(0), small, "w5")[0].other_rank.isna().any()
    with pytest.raises(LabError, match="0 words in common"):
        neighbour_overlap(small, Embedding(("x", "y"), np.eye(2)))
