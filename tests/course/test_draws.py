import numpy as np
import pytest

from w2vlab.course.draws import WORKED_COUNTS, noise_shares, thinning
from w2vlab.figures.corpus import noise_figure
from w2vlab.vectors.embedding import Embedding


@pytest.mark.parametrize(("power", "rare"), [(0.75, 1 / 9), (1, 1 / 17), (0, 1 / 2)])
def test_counts_of_one_and_sixteen(power, rare):
    shares = noise_shares(WORKED_COUNTS, power)
    assert list(shares.noise) == pytest.approx([rare, 1 - rare])
    assert list(shares.text) == pytest.approx([1 / 17, 16 / 17])


def test_a_large_vocabulary_is_shown_from_end_to_end_in_few_points():
    ranks = noise_figure(noise_shares(100_000 // np.arange(1, 50_001), 0.75)).data[0].x
    assert len(ranks) <= 400
    assert list(ranks[[0, -1]]) == [1, 50_000]


def test_thinning_follows_the_formula():
    embedding = Embedding(("the", "rare"), np.eye(2), np.array([9999, 1]))
    found = thinning(embedding, 0.01, ["the", "rare", "unknown"] * 1000)
    assert list(found.commonest.kept) == pytest.approx([1100, 1], rel=1e-3)
    assert (found.removed, found.touched) == pytest.approx((0.89, 1), rel=1e-3)
    assert np.reshape(found.kept, (-1, 3)).mean(axis=0) == pytest.approx([0.11, 1, 0], abs=0.03)
    assert thinning(embedding, 0, ["the"]).removed == 0


def test_every_word_of_the_toy_counts_as_common_so_it_is_left_whole(toy_run):
    assert thinning(toy_run.embedding, 1e-3, []).touched == 45
    assert toy_run.settings.subsample == 0
