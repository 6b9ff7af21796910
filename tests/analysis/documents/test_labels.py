from dataclasses import replace

import numpy as np
import pytest

import w2vlab
from w2vlab.analysis.documents.labels import describe_curve


def labelled(corpus, cells):
    return replace(corpus, metadata={"team": tuple(cells)})


def test_blanks_are_filled_and_planted_mistakes_listed(planted_tickets):
    embedding, corpus = planted_tickets
    truth = np.array(corpus.metadata["team"], object)
    given = np.where(np.arange(300) < 200, truth, "")
    mistakes = np.flatnonzero(truth == "mail")[:4]
    given[mistakes] = "disk"
    labels = w2vlab.predict_labels(embedding, labelled(corpus, given), "team")
    assert (labels.rows.predicted == truth).mean() > 0.98
    assert sorted(labels.filled.index) == list(range(200, 300))
    assert labels.filled.confidence.is_monotonic_decreasing
    assert 0.9 < labels.filled.confidence.mean() < 1
    assert sorted(labels.suspects.index) == list(mistakes)
    assert list(labels.rows.team) == list(given)


@pytest.mark.parametrize("seed", range(3))
def test_shuffled_labels_predict_nothing(planted_tickets, seed):
    embedding, corpus = planted_tickets
    given = np.random.default_rng(seed).permutation(corpus.metadata["team"])
    given[200:] = ""
    labels = w2vlab.predict_labels(embedding, labelled(corpus, given), "team")
    assert (labels.accuracy.best, len(labels.filled), len(labels.suspects)) == (None, 0, 0)
    assert labels.rows.predicted.isna().all()


def test_good_vectors_need_fewer_labels_and_random_ones_do_not(planted_tickets, monkeypatch):
    monkeypatch.setattr("w2vlab.analysis.documents.classification.CURVE_DRAWS", {10: 8, 200: 2})
    embedding, corpus = planted_tickets
    noise = replace(embedding, vectors=np.random.default_rng(1).normal(size=(120, 12)))
    curve = w2vlab.learning_curve(embedding, corpus, "team", borrowed=noise)
    accuracy = curve.set_index(["labelled", "method"]).accuracy
    assert accuracy[10, "Document vectors"] > accuracy[10, "TF-IDF"] + 0.1
    assert accuracy[10, "Document vectors"] > accuracy[10, "Borrowed vectors"] + 0.1
    assert accuracy[200, "TF-IDF"] > 0.95
    assert "Vectors are ahead" in describe_curve(curve)
    shuffled = labelled(corpus, np.random.default_rng(0).permutation(corpus.metadata["team"]))
    assert "Neither" in describe_curve(w2vlab.learning_curve(embedding, shuffled, "team"))
