from dataclasses import replace

import pytest

from w2vlab.cache import ABSENT, Cache
from w2vlab.progress import silent
from w2vlab.trust.change.scan import changes
from w2vlab.ui.state import background
from w2vlab.workspace import slow_results
from w2vlab.workspace.calls import Call
from w2vlab.workspace.slow_results import find_result, storing
from w2vlab.workspace.store import Store, delete_text
from w2vlab.workspace.texts import add_corpus, open_reading


@pytest.fixture(autouse=True)
def store(monkeypatch, tmp_path):
    monkeypatch.setenv("W2VLAB_HOME", str(tmp_path))
    monkeypatch.setattr(slow_results, "SLOW_SECONDS", 0)
    return Store()


def test_a_comparison_outlasts_a_restart_unless_its_file_is_damaged(open_page, monkeypatch, store):
    def restarted():
        monkeypatch.setattr(background, "_FINISHED", Cache(10, 1 << 30))
        return open_page("change", view="Any word", method="ppmi-svd").main

    monkeypatch.setattr(background, "AUTOMATIC_SECONDS", 120)
    before = [each.value for each in restarted().markdown]
    monkeypatch.setattr(background, "AUTOMATIC_SECONDS", -1)
    assert [each.value for each in restarted().markdown] == before
    assert restarted().get("plotly_chart")
    [entry] = store.results.entries()
    (entry.folder / "data.zip").write_bytes(b"damaged")
    assert not restarted().get("plotly_chart")
    assert any("(about" in each.label for each in restarted().button)


def test_no_verdict_stands_beside_a_comparison_that_trains_its_own_model(open_page):
    def badges(view):
        sidebar = open_page("change", view=view, method="ppmi-svd").sidebar
        return [each.value for each in sidebar.markdown if "badge" in each.value]

    assert badges("Over time")
    assert not badges("Any word")


def test_results_are_bounded_and_go_with_their_text(store, toy, monkeypatch):
    text = open_reading(store, reading := add_corpus(store, replace(toy, name="mine")))
    calls = [Call(changes, (text, text), {"seed": seed}) for seed in range(4)]
    monkeypatch.setattr("w2vlab.workspace.store.MOST_RESULTS", 2)
    made = [storing(store, call)(silent) for call in calls[:3]]
    assert len(store.results.entries()) == 2
    assert find_result(store, calls[2]).table.equals(made[2].table)
    under_way = storing(store, calls[3])
    delete_text(store, reading.text)
    under_way(silent)
    assert find_result(store, calls[2]) is ABSENT
    assert not list(store.folder.rglob("data.zip"))
