"""Every page on every kind of model: a result or a clear message, and never an exception."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from streamlit.util import calc_hash

import app
from w2vlab.text.corpus import from_sentences
from w2vlab.text.reading import Source, read_corpus
from w2vlab.training.methods import METHODS, train
from w2vlab.vectors.embedding import Embedding

EVERY_PAGE = [name for pages in app.PAGES.values() for name in pages]
AWKWARD = ["<b>", "=1+1", "![x](y)", "2020", "constructor", "c++", "well-known", "a b", ",", "-"]
CYRILLIC = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопщрстувшжыз")
CRASHED_JOB = "the server's log has details"
NEEDS_LABELS = "needs documents with a label"
REFUSALS = {
    "imported": "needs the text|trained here|second model|in this (text|model)|passages|label",
    "three words": ".",
    "non-English": "",
}
"""What each model may be told in place of a result."""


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


def check(lab, may_refuse=""):
    """The open tab shows a result or a way to one. A refusal must match `may_refuse`."""
    assert not lab.exception, [(each.message, each.stack_trace) for each in lab.exception]
    main = lab.main
    assert main.title[0].value.endswith("?")
    assert not main.error
    shown = next((tab for tab in main.tabs if tab.children), main)
    said = " ".join(each.value for each in [*shown.warning, *shown.info])
    assert not any(CRASHED_JOB in each.value for each in main.warning)
    results = [shown.get(kind) for kind in ("plotly_chart", "dataframe", "table", "code")]
    results.append([each for each in shown.button if each.proto.type == "primary"])
    if not any(results):
        assert said or shown.markdown or shown.caption
        assert not shown.warning or (may_refuse and re.search(may_refuse, said)), said


def test_a_page_that_shows_only_a_warning_fails_the_check(open_page):
    with pytest.raises(AssertionError, match="not in the vocabulary"):
        check(open_page("neighbours", word="zebra"))


def methods_for(page):
    """A page that sees only an Embedding can tell no method from another, but for subwords."""
    source = (Path(app.__file__).parent / "pages" / f"{page}.py").read_text(encoding="utf-8")
    return METHODS if re.search(r"run\b|choice|METHODS", source) else ("sgns", "fasttext")


@pytest.mark.parametrize(
    ("page", "method"), [(page, method) for page in EVERY_PAGE for method in methods_for(page)]
)
def test_each_page_opens_with_each_method(open_page, page, method):
    lab = open_page(page, method=method)
    check(lab, NEEDS_LABELS)
    refusals = [each.value for each in lab.main.warning if each.icon == ":material/info:"]
    assert [each for each in refusals if NEEDS_LABELS not in each] == []


@pytest.mark.parametrize("model", REFUSALS)
@pytest.mark.parametrize("page", EVERY_PAGE)
def test_each_tab_opens_on_an_unusual_model(open_page, models, page, model):
    lab = open_page(page, stored=models[model])
    check(lab, REFUSALS[model])
    for label in [tab.label for tab in lab.main.tabs if not tab.children]:
        lab = open_page(page, stored=models[model], view=label, part=label)
        assert any(tab.label == label and tab.children for tab in lab.main.tabs)
        check(lab, REFUSALS[model])


def test_one_pages_controls_do_not_upset_the_next(open_page):
    """Streamlit carries a linked control's value to any control with the same key."""
    vectors = np.random.default_rng(0).normal(size=(30_001, 4))
    lab = open_page("evaluate", stored=Embedding([f"w{i}" for i in range(30_001)], vectors))
    for page in ("evaluate", "runs", "neighbours"):
        lab._page_hash = calc_hash(page)
        check(lab.run())
