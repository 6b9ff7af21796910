from dataclasses import replace

import pytest

from w2vlab.text.toy import toy_corpus
from w2vlab.training.methods import METHODS
from w2vlab.trust.change.sides import swap_words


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


def test_a_sweep_offers_its_best_value(open_page):
    lab = open_page("compare", view="One setting", method="ppmi-svd", dim=2, dim_values="2, 12")
    assert lab.main.dataframe[0].value.dim.tolist() == ["2", "12"]
    lab.main.button[0].click().run()
    assert lab.query_params["dim"] in ("12", ["12"])
    assert (
        "must be of type int" in lab.main.text_input[0].set_value("x").run().main.warning[0].value
    )


def test_a_planted_swap_is_found_and_nothing_without_it(open_page):
    lab = open_page("compare", view="Change in meaning", method="ppmi-svd", swap="king river")
    assert set(lab.main.dataframe[0].value.word[:2]) == {"king", "river"}
    assert lab.main.toggle[0].set_value(False).run().main.dataframe[0].value.changed.sum() <= 1


def test_an_uploaded_corpus_is_compared_with_another(open_page):
    mine = replace(swap_words(toy_corpus(3), "boy", "loan"), name="mine")
    lab = open_page(
        "compare", stored=mine, method="ppmi-svd", view="Change in meaning", sides="Another corpus"
    )
    lab.main.selectbox[0].select("toy").run()
    assert set(lab.main.dataframe[0].value.word[:2]) == {"boy", "loan"}
