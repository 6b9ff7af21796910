from dataclasses import replace

import numpy as np
import pytest

from w2vlab.analysis.analogies.answers import check_analogy
from w2vlab.analysis.analogies.offsets import pair_arrows
from w2vlab.course.watch import first_for_good, replay
from w2vlab.errors import LabError
from w2vlab.figures.course.watch import curves_at, pairs_at
from w2vlab.openers.presets import CLASSIC_PAIRS
from w2vlab.training.methods import train

SUM = "king - man + woman"


def test_on_ten_seeds_the_words_leave_the_origin_and_the_arrows_turn_parallel(ten_toy_runs):
    for _, run in ten_toy_runs:
        found = replay(run, CLASSIC_PAIRS, SUM, "queen")
        assert np.abs(found.places[0]).max() < np.abs(found.places[-1]).max() / 5
        assert abs(found.parallel[0]) < 0.4
        assert found.parallel[-1] > 0.9
        assert found.answers[-1] == "queen"
        assert first_for_good(found) < found.epochs[-1] / 2
        assert found.losses[0] > found.losses[-1] > 1


@pytest.mark.parametrize("expected", ["queen", "girl", "river"])
def test_the_last_frame_agrees_with_the_analogies_page(toy_run, expected):
    found = replay(toy_run, "king-queen, man-woman, boy-girl", SUM, expected)
    summary = check_analogy(toy_run.embedding, SUM, expected).summary
    assert found.ranks[-1] == pytest.approx(summary.expected_rank[0], abs=expected == "river")
    parallelism = pair_arrows(toy_run.embedding, found.pairs).parallelism
    assert found.parallel[-1] == pytest.approx(parallelism, abs=0.005)
    assert (first_for_good(found) is None) == (expected != "queen")


def test_a_frame_moves_the_arrows_to_that_snapshot_and_leaves_the_axes(toy_run):
    found = replay(toy_run, CLASSIC_PAIRS, SUM, "queen")
    early, last = pairs_at(found, 3), pairs_at(found, len(found.epochs) - 1)
    np.testing.assert_allclose([early.data[0].x, early.data[0].y], found.places[3, 0].T)
    assert early.layout.xaxis.range == last.layout.xaxis.range
    assert len(last.data[-1].text) == 8
    assert curves_at(found, 3).data[-1].y[0] == found.losses[3]


def test_the_loss_is_the_frames_own_so_it_falls_within_one_epoch(toy):
    run = train(toy, epochs=1, negatives=5)
    losses = replay(run, CLASSIC_PAIRS, SUM, None).losses
    assert losses[0] == pytest.approx(6 * np.log(2), abs=0.02)  # six coin tosses for each pair
    assert losses[0] - 0.5 > run.history.losses[0] > losses[-1]


def test_what_cannot_be_replayed_says_why(toy, toy_run):
    history = replace(toy_run.history, snapshots=toy_run.history.snapshots[:, :5])
    for run, pairs, expected, message in (
        (toy_run, "king-queen", "queen", "two pairs"),
        (toy_run, CLASSIC_PAIRS, "man", "part of the sum"),
        (replace(toy_run, history=history), CLASSIC_PAIRS, "queen", "the 5 commonest words"),
        (train(toy, "ppmi-svd"), CLASSIC_PAIRS, "queen", "no steps"),
    ):
        with pytest.raises(LabError, match=message):
            replay(run, pairs, SUM, expected)
