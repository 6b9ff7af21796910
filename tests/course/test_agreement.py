from dataclasses import replace

import numpy as np
import pytest

from w2vlab.course import agreement as module
from w2vlab.course.agreement import (
    PmiTables,
    agreement,
    commonest_contexts,
    compare_tables,
    describe_agreement,
    training_pairs,
)
from w2vlab.errors import LabError
from w2vlab.text.corpus import from_sentences
from w2vlab.text.stream import stream_of
from w2vlab.training.methods import settings_for, train
from w2vlab.training.word2vec.sampling import keep_probability


def test_on_ten_seeds_dot_products_follow_shifted_pmi(ten_toy_runs):
    for corpus, run in ten_toy_runs:
        fit = agreement(compare_tables(corpus, run))
        assert fit.correlation > 0.9
        assert abs((fit.sample.learned - fit.sample.counted).mean()) < 0.1


def test_shifted_pmi_by_hand():
    corpus = from_sentences([["a", "b"]] * 15 + [["a", "c"]])
    run = train(corpus, min_count=1, window=1, negatives=2, epochs=1, subsample=0.0)
    tables = compare_tables(corpus, run)
    noise_of_c = 1 / (16**0.75 + 15**0.75 + 1)
    assert tables.as_trained[0, 2] == pytest.approx(np.log(1 / (2 * 16 * noise_of_c)))
    assert tables.textbook[0, 2] == pytest.approx(np.log(32 / 16) - np.log(2), abs=1e-6)
    assert np.isnan([tables.as_trained[1, 2], tables.textbook[1, 2]]).all()


def test_the_counts_that_training_used_fit_it_better_than_the_textbook_ones(toy):
    tables = compare_tables(toy, train(toy, window=2, noise_power=0.0, negatives=20))
    as_trained, textbook = agreement(tables), agreement(tables, textbook=True)
    assert as_trained.correlation > textbook.correlation + 0.01
    assert abs((as_trained.sample.learned - as_trained.sample.counted).mean()) < 0.15


def test_subsampling_leaves_a_pair_as_often_as_both_its_words_survive():
    corpus = from_sentences([["a", "b"]] * 4000 + [["c", "d"]] * 1000)
    settings = settings_for(corpus, subsample=0.01, epochs=20)
    keep = keep_probability(corpus.counts, 0.01)
    pairs = training_pairs(stream_of(corpus, 1), settings).toarray()
    expected = [4000 * keep[0] ** 2, 1000 * keep[2] ** 2]
    assert [pairs[0, 1], pairs[2, 3]] == pytest.approx(expected, rel=0.06)


def test_comparing_fewer_words_changes_none_of_their_values(toy, toy_run, monkeypatch):
    whole = compare_tables(toy, toy_run)
    monkeypatch.setattr(module, "COMPARED_WORDS", 20)
    corner = compare_tables(toy, toy_run)
    for name in ("as_trained", "textbook"):
        np.testing.assert_allclose(getattr(corner, name), getattr(whole, name)[:20, :20], atol=1e-5)
    with pytest.raises(LabError, match="Only the 20 commonest"):
        commonest_contexts(corner, whole.words[-1])


def test_no_correlation_is_given_where_there_is_none(toy, toy_run):
    tables = compare_tables(toy, toy_run)
    with pytest.raises(LabError, match="too few"):
        agreement(tables, least=1e9)
    with pytest.raises(LabError, match="too alike"):
        agreement(replace(tables, dots=np.ones_like(tables.dots)))


def test_rare_pairs_are_blamed_only_where_they_are_the_cause():
    random = np.random.default_rng(0)
    pmi, noise = random.normal(size=(2, 40, 40))
    counts = random.choice([1, 50], (40, 40))
    blurred = PmiTables(
        tuple(map(str, range(40))), counts, pmi + 2 * noise * (counts < 2), pmi, pmi
    )
    assert "Rare pairs blur it" in describe_agreement(blurred)
    assert describe_agreement(blurred).endswith("the correlation is 1.00.")
    assert describe_agreement(blurred, least=1).endswith("the match is close.")
    assert describe_agreement(replace(blurred, dots=pmi + 2 * noise)).endswith("is loose.")
    assert describe_agreement(replace(blurred, dots=noise)).endswith("is absent.")
