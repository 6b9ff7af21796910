from dataclasses import replace

import pytest

from tests.pages.conftest import control, link_of
from w2vlab.text.examples import toy_corpus
from w2vlab.training.methods import METHODS, train
from w2vlab.workspace.models import save_run
from w2vlab.workspace.store import Store, rename_run
from w2vlab.workspace.texts import last_run


@pytest.fixture(autouse=True)
def _start_unasked(monkeypatch):
    monkeypatch.setattr("w2vlab.ui.state.background.AUTOMATIC_SECONDS", 1000)


def test_two_runs_open_on_another_seed(open_page):
    first, second, overlap, settings = (
        each.value for each in open_page("compare", method="ppmi-svd").main.dataframe
    )
    assert set(first.word[:3]) == set(second.word[:3]) == {"queen", "prince", "man"}
    assert overlap.overlap.mean() > 0.8
    assert settings.setting[settings.differs].tolist() == ["Seed"]


def test_all_methods_are_scored_on_the_toy_and_on_typed_pairs(open_page):
    lab = open_page("compare", view="All methods")
    table = lab.main.dataframe[0].value
    assert table.method.tolist() == [method.label for method in METHODS.values()]
    assert table.score[0] > 0.9
    lab.main.text_area[0].set_value("river water 9\nking queen 8\nking loan 1\nking zebra 1").run()
    assert lab.main.dataframe[0].value[["covered", "total"]].iloc[0].tolist() == [3, 4]


def test_switching_to_the_best_opens_the_run_that_won_and_keeps_the_sweep(open_page):
    lab = open_page("compare", view="One setting", setting="Epochs", epochs=1, dim=4)
    before, swept = lab.session_state["lab.load_state"].settings, lab.main.dataframe[0].value
    stored = {entry.key for entry in Store().runs.entries()}
    best = int(swept.epochs[swept.score.idxmax()])
    next(each for each in lab.main.button if each.label.startswith("Switch")).click().run()
    now = lab.session_state["lab.load_state"]
    assert (now.settings, now.model.key in stored) == (replace(before, epochs=best), True)
    assert lab.main.dataframe[0].value.equals(swept)
    refusal = control(lab, "epochs_values").set_value("x").run().main.warning[0].value
    assert refusal.startswith("Epochs must be a whole number")


def test_the_second_run_stays_chosen_when_renamed_and_does_not_become_the_last_used(open_page):
    corpus = replace(toy_corpus(2), name="mine")
    runs = [train(corpus, "ppmi-svd", dim=dim) for dim in (4, 5, 6)]
    keys = [save_run(Store(), corpus, run) for run in runs]
    lab = open_page("compare", run=keys[0])
    assert "PPMI + SVD on mine (dimensions 5)" in control(lab, "with").options
    control(lab, "with").set_value(keys[1]).run()
    rename_run(Store(), keys[1], "Five")
    for page in (lab.run(), open_page("compare", **link_of(lab))):
        assert "**B:** Five" in [each.value for each in page.main.markdown]
    assert last_run(Store(), link_of(lab)["corpus"]).key == keys[0]


def test_a_link_to_change_in_meaning_leads_to_its_page(open_page):
    lab = open_page("compare", view="Change in meaning", method="ppmi-svd", swap="king river")
    assert link_of(lab).items() >= {"view": "Any word", "swap": "king river"}.items()
    assert "swap" in lab.session_state["lab.session"].drawn


def test_pairs_and_questions_typed_together_are_both_scored(open_page):
    typed = "river water 9\nking queen 8\nking loan 1\nman king woman queen\nman boy woman girl"
    lab = open_page("evaluate", method="ppmi-svd", source="Type your own", typed=typed)
    scored = {each.label: each.value for each in lab.main.metric}
    assert (scored["Pairs scored"], scored["Questions scored"]) == ("3 of 3", "2 of 2")
    lab = open_page("compare", method="ppmi-svd", view="One setting", typed=typed)
    assert set(lab.main.dataframe[0].value.total) == {3}
    assert set(control(lab, "kind").set_value("analogy").run().main.dataframe[0].value.total) == {2}
