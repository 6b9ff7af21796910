import numpy as np
import pytest

from w2vlab import LabError, difference
from w2vlab.text.corpus import select_documents
from w2vlab.text.examples import SENSES

PARTY = np.tile(["a", "b"], 20)


def test_a_planted_difference_has_a_size_marks_and_passages(planted, toy_run):
    found = difference(toy_run, planted(0.9 * (PARTY == "a"), party=PARTY), "x", by="party")
    assert 0 < found.low < found.size < found.high
    assert (found.p_value < 0.001, found.warnings) == (True, ())
    marks = [set(each.split(", ")) for each in found.sides.marks]
    assert marks == [set(SENSES["money"]), set(SENSES["river"])]
    assert all(set(each.text.split()) <= {"x", *SENSES["money"]} for each in found.passages[0])


def test_the_habits_of_documents_are_no_difference(planted, toy_run):
    habits = np.random.default_rng(0).integers(2, size=(25, 40))
    found = [difference(toy_run, planted(each, party=PARTY), "x", "party") for each in habits]
    assert sum(each.p_value <= 0.05 for each in found) <= 3
    assert sum(each.low <= 0 <= each.high for each in found) >= 22


def test_neither_one_long_document_nor_its_copies_speak_for_a_group(planted, toy_run):
    corpus = planted([1, *[0.3] * 39], [400, *[8] * 39], party=PARTY)
    copied = select_documents(corpus, np.append(np.arange(40), [0] * 30))
    long, often = (difference(toy_run, each, "x", "party") for each in (corpus, copied))
    assert long.p_value > 0.05
    assert (often.size, often.p_value) == pytest.approx((long.size, long.p_value), abs=0.01)


@pytest.mark.parametrize("real", [0, 0.4])
def test_within_parts_a_difference_from_the_year_though_a_year_has_one_party(
    planted, toy_run, real
):
    year = np.arange(1900, 2020)
    alarms = np.zeros(2, int)
    for seed in range(8):
        party = np.random.default_rng(seed).random(120) < np.linspace(0.05, 0.95, 120)
        corpus = planted(np.linspace(0, 1 - real, 120) + real * party, year=year, party=party)
        plain, held = (difference(toy_run, corpus, "x", "party", each) for each in (None, "year"))
        assert ("confounded with year" in plain.warnings[0], held.warnings) == (True, ())
        alarms += [plain.p_value <= 0.05, held.p_value <= 0.05]
    assert alarms[0] == 8
    assert alarms[1] == 8 if real else alarms[1] <= 2
    assert "same period of" in held.methods


def test_groups_that_never_meet_cannot_be_parted_from_the_year(planted, toy_run):
    corpus = planted([0.5] * 40, year=range(1903, 1943), party=sorted(PARTY))
    with pytest.raises(LabError, match="cannot be told apart"):
        difference(toy_run, corpus, "x", "party", within="year")


def test_a_cluster_counts_each_author_once(planted, toy_run):
    author = np.repeat(list("uvwxyz"), 10)
    corpus = planted(np.repeat([1, 1, 0, 1, 0, 0], 10), author=author, party=author < "x")
    plain, clustered = (
        difference(toy_run, corpus, "x", "party", cluster=c) for c in (None, "author")
    )
    assert (plain.p_value < 0.05, "Make author the cluster" in plain.warnings[0]) == (True, True)
    assert (clustered.p_value > 0.3, clustered.table.documents[0]) == (True, 6)


def test_of_several_groups_the_small_are_left_out_and_some_can_be_chosen(planted, toy_run):
    party = np.repeat(list("abcd"), [12, 12, 12, 1])
    corpus = planted(0.3 + 0.6 * (party == "c"), party=party)
    found = difference(toy_run, corpus, "x", "party")
    assert (found.p_value < 0.001, list(found.sides.group)) == (True, ["a", "b", "c"])
    assert found.warnings == ("Left out, with too few uses to compare: d.",)
    assert difference(toy_run, corpus, "x", "party", groups=["B", "a"]).p_value > 0.05


def test_several_words_are_corrected_for_and_an_unknown_one_is_named(planted, toy_run):
    corpus = planted(0.2 + 0.6 * (PARTY == "a"), party=PARTY)
    table = difference(toy_run, corpus, ["loan", "whale", "x", "X", "fish"], "party").table
    assert (table.word[0], table.word[3], len(table)) == ("x", "whale", 4)
    assert table.p_value[0] == pytest.approx(3 * table.p_alone[0])
    assert list(table.p_value < 0.05) == [True, False, False, False]
    assert "never used" in table.note[3]


def test_kansas_is_partisan_only_by_when_each_party_spoke(sotu, sotu_run):
    plain, held = (difference(sotu_run, sotu, "kansas", "party", each) for each in (None, "year"))
    assert plain.p_value < 0.01
    assert any("confounded with year" in warning for warning in plain.warnings)
    assert held.p_value > 0.05


def test_two_documents_are_too_few(planted, toy_run):
    with pytest.raises(LabError, match="3 documents"):
        difference(toy_run, planted([0, 1], 200, party="ab"), "x", "party")
