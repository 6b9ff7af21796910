"""Every page on every kind of model: a result or a clear message, and never an exception."""

import numpy as np
import pandas as pd
import pytest
from streamlit.util import calc_hash

from app import PAGES
from w2vlab.text.corpus import from_sentences
from w2vlab.text.reading import Source, read_corpus
from w2vlab.training.methods import METHODS, train
from w2vlab.vectors.embedding import Embedding

EVERY_PAGE = [name for pages in PAGES.values() for name in pages]
AWKWARD = ["<b>", "=1+1", "![x](y)", "2020", "constructor", "c++", "well-known", "a b", ",", "-"]
CYRILLIC = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопщрстувшжыз")
CRASHED_JOB = "the server's log has details"


@pytest.fixture(scope="module")
def models(toy):
    texts = pd.Series(toy.passages.to_pylist()[:400])
    teams = texts.str.contains("loan|cash").map({True: "![x](y)", False: "=1+1"})
    table = pd.DataFrame({"text": texts.str.translate(CYRILLIC), "team": teams})
    russian = read_corpus(Source("tickets.csv", table.to_csv(index=False).encode()))
    three = from_sentences([AWKWARD[:3]], "three")
    words = AWKWARD + [f"größe{i}" for i in range(30)]
    return {
        "imported": Embedding(words, np.random.default_rng(0).normal(size=(40, 8))),
        "three words": (three, train(three)),
        "non-English": (russian, train(russian)),
    }


@pytest.fixture(autouse=True)
def _own_home_and_no_repeated_trainings(monkeypatch, tmp_path):
    monkeypatch.setenv("W2VLAB_HOME", str(tmp_path.parent / "every-page"))
    monkeypatch.setattr("w2vlab.ui.state.background.AUTOMATIC_SECONDS", -1)


def check(lab):
    assert not lab.exception, [(each.message, each.stack_trace) for each in lab.exception]
    main = lab.main
    assert main.title[0].value.endswith("?")
    assert not main.error
    assert not any(CRASHED_JOB in each.value for each in main.warning)
    shown = next((tab for tab in main.tabs if tab.children), main)
    kinds = ("plotly_chart", "dataframe", "table", "code", "button", "warning", "info", "markdown")
    assert any(shown.get(kind) for kind in kinds)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("page", EVERY_PAGE)
def test_each_page_opens_with_each_method(open_page, page, method):
    check(open_page(page, method=method))


@pytest.mark.parametrize("model", ["imported", "three words", "non-English"])
@pytest.mark.parametrize("page", EVERY_PAGE)
def test_each_tab_opens_on_an_unusual_model(open_page, models, page, model):
    lab = open_page(page, stored=models[model])
    check(lab)
    for label in [tab.label for tab in lab.main.tabs if not tab.children]:
        lab = open_page(page, stored=models[model], view=label, part=label)
        assert any(tab.label == label and tab.children for tab in lab.main.tabs)
        check(lab)


def test_one_pages_controls_do_not_upset_the_next(open_page):
    """Streamlit carries a linked control's value to any control with the same key."""
    vectors = np.random.default_rng(0).normal(size=(30_001, 4))
    lab = open_page("evaluate", stored=Embedding([f"w{i}" for i in range(30_001)], vectors))
    for page in ("evaluate", "runs", "neighbours"):
        lab._page_hash = calc_hash(page)
        check(lab.run())
