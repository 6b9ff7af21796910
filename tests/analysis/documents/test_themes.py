from dataclasses import replace

import numpy as np
import pytest

import w2vlab
from w2vlab.analysis.documents.themes import describe_themes, texts_within
from w2vlab.text.corpus import select_documents


@pytest.fixture(scope="module")
def index(planted_tickets):
    return w2vlab.index_documents(*planted_tickets)


@pytest.fixture(scope="module")
def themes(index):
    return w2vlab.find_themes(index, 3)


def test_planted_themes_are_found_named_and_firm(themes, index):
    assert list(themes.table["size"]) == [150, 100, 50]
    assert themes.table.holds.min() > 0.95
    rows = w2vlab.theme_table(themes, index)
    assert all(name.count(team) == 3 for name, team in zip(rows.theme, rows.team, strict=True))
    assert list(themes.typical.theme) == list(rows.theme[themes.typical.index])
    shares = w2vlab.theme_shares(themes, index, "team")
    assert np.array_equal(shares, np.c_[np.eye(3), [150, 100, 50]])


def test_a_theme_cut_in_pieces_does_not_hold(index):
    assert w2vlab.find_themes(index, 9).table.holds.median() < 0.7


@pytest.mark.parametrize("seed", range(3))
def test_shuffled_text_has_no_theme(index, seed):
    shuffled = replace(index.corpus, ids=np.random.default_rng(seed).permutation(index.corpus.ids))
    index = w2vlab.index_documents(index.embedding, shuffled)
    themes = w2vlab.find_themes(index, seed=seed)
    assert (len(themes.table), themes.dropped) == (0, 10)
    assert w2vlab.theme_table(themes, index).theme.isna().all()
    assert describe_themes(themes, "document").startswith("No theme")
    assert len(w2vlab.themes_figure(themes, index).data[0].x) == 300


def test_texts_beyond_the_sample_are_drawn_with_their_theme(index, monkeypatch):
    monkeypatch.setattr("w2vlab.analysis.documents.themes.LANDMARKS", 90)
    themes = w2vlab.find_themes(index, 3)
    centres = np.array([themes.points[themes.members == row].mean(axis=0) for row in range(3)])
    nearest = np.linalg.norm(themes.points[:, None] - centres, axis=2).argmin(axis=1)
    assert np.array_equal(nearest, themes.members)


def test_a_lasso_takes_what_is_inside_its_outline(themes):
    points = np.array([[1, 1], [3, 3], [3, 1], [1, 3], [9, 1], [np.nan, np.nan]])
    ell = [0, 4, 4, 2, 2, 0], [0, 0, 2, 2, 4, 4]
    assert list(texts_within(replace(themes, points=points), *ell)) == [0, 2, 3]


def test_too_few_documents_are_refused(index):
    few = select_documents(index.corpus, np.arange(19))
    with pytest.raises(w2vlab.LabError, match="there are 19"):
        w2vlab.find_themes(w2vlab.index_documents(index.embedding, few))
