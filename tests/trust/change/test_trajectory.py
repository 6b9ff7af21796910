from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pytest

import w2vlab
from w2vlab import LabError, sense_trajectory, trajectory
from w2vlab.files.serialiser import pack, unpack
from w2vlab.text.corpus import select_documents
from w2vlab.text.examples import SENSES

YEARS = np.repeat([2001, 2002, 2003, 2004], 8)
DRIFT = (YEARS - 2001) / 3


def test_a_planted_drift_is_followed_towards_a_word_a_list_and_an_axis(planted, toy_run):
    toward = ["loan", ["river", "fish"], "water-cash", [("cash", "water")]]
    found = trajectory(toy_run, planted(DRIFT, year=YEARS), "X", by="Year", toward=toward)
    names = ["loan", "river + fish", "water → cash", "cash → water"]
    assert list(found.table.toward) == names * 4
    assert list(found.table.group[::4]) == ["2001", "2002", "2003", "2004"]
    assert set(found.table.uses) == {64}
    assert list(np.sign(found.trends.rise)) == [1, -1, 1, -1]
    assert (found.p_value < 0.001, found.trends.p_value.max() < 0.001) == (True, True)
    first, last = (set(found.periods.neighbours[i].split(", ")[:6]) for i in (0, 3))
    assert (first, last) == (set(SENSES["river"]), set(SENSES["money"]))
    assert all(set(each.text.split()) <= {"x", *SENSES["money"]} for each in found.passages[3])


def test_chosen_targets_rise_and_fall_and_say_that_they_were_chosen(planted, toy_run):
    found = trajectory(toy_run, planted(DRIFT, year=YEARS), "x")
    assert [word in SENSES["money"] for word in found.trends.toward] == [True, True, False, False]
    assert ("chosen" in found.summary, "chosen" in found.methods) == (True, True)
    assert found.trends.p_value.isna().all()


def test_without_drift_nothing_moves_and_the_bands_hold(planted, toy_run):
    held, alarms = [], 0
    for seed in range(20):
        habits = np.random.default_rng(seed).beta(0.5, 0.5, 32)  # Each document has its own.
        corpus = planted(habits, seed=seed, year=YEARS)
        found = trajectory(toy_run, corpus, "x", toward="water-cash")
        held += list((found.table.low < 0) & (found.table.high > 0))
        alarms += found.p_value <= 0.05
    assert (np.mean(held) >= 0.88, alarms <= 3) == (True, True)


def test_thin_periods_say_so_and_abort_nothing(planted, toy_run):
    years = [1, *[2] * 5, 3, *[5] * 5]
    corpus = planted([0.5] * 12, [3, *[8] * 5, 30, *[8] * 5], year=years)
    found = trajectory(toy_run, corpus, "x", toward=["loan"], bins=[1, 2, 3, 4, 5, 5.5])
    notes = ["too few uses", "", "too few documents for a band", "too few uses", ""]
    assert (list(found.table.note), list(found.table.uses)) == (notes, [3, 40, 30, 0, 40])
    assert list(found.table.cosine.notna()) == [False, True, True, False, True]
    assert list(found.table.low.notna()) == [False, True, False, False, True]
    assert len(w2vlab.trajectory_figure(found).layout.annotations) == 2


def test_copies_narrow_no_band(planted, toy_run):
    corpus = planted(DRIFT, year=YEARS)
    copied = select_documents(corpus, np.tile(np.arange(32), 5))
    once, often = (trajectory(toy_run, each, "x", toward="loan").table for each in (corpus, copied))
    assert np.allclose(once[["cosine", "low", "high"]], often[["cosine", "low", "high"]], atol=1e-5)


def test_sense_shares_follow_the_planted_ones(planted, toy, toy_run):
    corpus = planted(DRIFT, 20, year=YEARS)
    embedding = toy_run.embedding
    renamed = replace(embedding, words=[{"bank": "x"}.get(word, word) for word in embedding.words])
    senses = w2vlab.find_senses(renamed, corpus, "x", 2)
    table = sense_trajectory(senses, corpus).table
    money = table[table.sense == next(each.name for each in senses.senses if "loan" in each.words)]
    truth = np.array([0, 1 / 3, 2 / 3, 1])
    assert ((money.low <= truth + 1e-9) & (truth <= money.high + 1e-9)).all()
    assert (money.high - money.low).max() < 0.5


def test_security_moves_towards_social_and_immigration_from_chinese(sotu, sotu_run):
    for word, target, way in (("security", "social", 1), ("immigration", "chinese", -1)):
        found = trajectory(sotu_run, sotu, word, by="year", toward=[target])
        first, last = found.table.dropna().iloc[[0, -1]][::way].itertuples()
        assert first.high < last.low


@dataclass
class Kept:
    result: Any


def test_results_are_repeatable_stored_whole_and_drawn_as_text(planted, toy_run, tmp_path):
    corpus = planted(DRIFT, team=np.where(DRIFT > 0.5, "<b>a</b>", "$b$"))
    for call, figure in (
        (trajectory, "trajectory_figure"),
        (w2vlab.difference, "difference_figure"),
    ):
        found = call(toy_run, corpus, "x", "team")
        with (tmp_path / "kept").open("wb") as file:
            pack(Kept(found), file)
        for again in (unpack(Kept, tmp_path / "kept").result, call(toy_run, corpus, "x", "team")):
            assert again.table.equals(found.table)
            assert (again.passages, again.summary) == (found.passages, found.summary)
        assert "<b>" not in str(getattr(w2vlab, figure)(found).to_dict()["data"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"word": "whale"}, "never used"),
        ({"by": "month"}, "no metadata column"),
        ({"by": "same"}, "same value in every document"),
        ({"toward": ["whale"]}, "not in the vocabulary"),
        ({"toward": [[]]}, "at least one word"),
        ({"bins": [2004, 2002, 2001]}, "rising order"),
        ({"bins": [1, 2, 3]}, "runs from 2001 to 2004"),
    ],
)
def test_refusals(planted, toy_run, arguments, message):
    corpus = planted(DRIFT, year=YEARS, same=[1] * 32)
    with pytest.raises(LabError, match=message):
        trajectory(toy_run, corpus, **{"word": "x", **arguments})


def test_a_pair_is_an_axis_and_a_list_of_two_is_a_list(planted, toy_run):
    toward = [("water", "cash"), ["water", "cash"]]
    found = trajectory(toy_run, planted(DRIFT, year=YEARS), "x", toward=toward)
    assert list(found.trends.toward) == ["water → cash", "water + cash"]
