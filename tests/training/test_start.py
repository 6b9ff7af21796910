"""The start from counts, and automatic settings that change smoothly."""

from dataclasses import asdict, replace
from itertools import pairwise

import numpy as np
import pytest
from scipy.sparse.linalg import svds

import w2vlab
from tests.conftest import opening
from w2vlab.text.cooccurrence import count_cooccurrences, ppmi
from w2vlab.text.stream import stream_of
from w2vlab.training.methods import METHODS, settings_for
from w2vlab.training.svd import truncated_svd
from w2vlab.training.word2vec.start import ppmi_features


@pytest.fixture(scope="module")
def book(sotu):
    return opening(sotu, 200_000)


def overlap(first, second):
    return w2vlab.neighbour_overlap(first, second, words=1000).overlap.mean()


def test_the_start_is_counts_on_real_text_and_random_on_the_toy(book, toy):
    assert settings_for(book).start == settings_for(book, start="auto").start == "counts"
    assert settings_for(toy).start == "random"


def test_a_random_start_gives_the_word_table_itself(toy):
    run = w2vlab.train(toy, start="random")
    assert np.array_equal(run.embedding.vectors, run.word_vectors)


def test_the_features_tell_before_from_after():
    corpus = w2vlab.from_sentences([["a", "b"], ["a", "b"], ["c", "d"]])
    table = ppmi_features(stream_of(corpus, 1), 2, 1, lambda *_: None).toarray()
    a, b = corpus.words.index("a"), corpus.words.index("b")
    assert np.flatnonzero(table[a]).tolist() == [b, 4 + b]
    assert np.flatnonzero(table[b]).tolist() == [a, 8 + a]


@pytest.mark.parametrize("method", ["sgns", "cbow"])
def test_counts_give_neighbours_that_an_independent_half_confirms(book, method):
    halves = w2vlab.random_halves(book)
    counted, textbook = (
        overlap(*(w2vlab.train(half, method, start=start) for half in halves))
        for start in ("counts", "random")
    )
    assert counted > 1.3 * textbook


@pytest.mark.parametrize(("method", "least"), [("sgns", 0.7), ("ppmi-svd", 0.9)])
def test_two_seeds_agree(book, method, least):
    first, second = (w2vlab.train(book, method, seed=seed).embedding for seed in (0, 1))
    assert not np.array_equal(first.vectors, second.vectors)
    assert overlap(first, second) > least


def test_the_svd_agrees_with_arpack(book):
    table = ppmi(count_cooccurrences(stream_of(book, 5), [1, 1]))
    expected = svds(table.astype(float), 30, return_singular_vectors=False, rng=0)
    assert np.allclose(truncated_svd(table, 30)[1], np.sort(expected)[::-1], rtol=1e-3)


def test_shuffled_text_gives_no_reliable_neighbour_despite_the_fixed_start(sotu):
    text = opening(sotu, 60_000)
    noise = replace(text, ids=np.random.default_rng(0).permutation(text.ids))
    reruns = w2vlab.rerun(noise, w2vlab.train(noise), seeds=1)
    tables = [w2vlab.reliable_neighbours(reruns, word).table for word in noise.words[20:420:10]]
    assert np.mean([table.reliability == "reliable" for table in tables]) < 0.02


def test_typos_follow_their_words_into_the_fused_space(book):
    embedding = w2vlab.train(book, "fasttext").embedding
    for typo, word in (("goverment", "government"), ("treasurey", "treasury")):
        assert word in w2vlab.neighbours(embedding, typo, 3).word.tolist()


def test_glove_stays_stable_with_a_heavy_weight_on_unseen_pairs(book):
    losses = w2vlab.train(book, "glove", unseen_weight=1.0, epochs=3).history.losses
    assert losses == tuple(sorted(losses, reverse=True))


def test_a_little_more_text_changes_no_automatic_setting_much(sotu):
    texts = [opening(sotu, words) for words in np.geomspace(20_000, 900_000, 60)]
    for method, chosen in [*((name, {}) for name in METHODS), ("sgns", {"start": "random"})]:
        chain = [asdict(settings_for(text, method, min_count=5, **chosen)) for text in texts]
        for before, after in pairwise(chain):
            for name in before.keys() & {"dim", "epochs", "rate", "subsample", "unseen_weight"}:
                assert 0.7 < after[name] / before[name] < 1.3, (method, name, before, after)


def test_a_long_text_is_counted_in_part_and_every_word_still_gets_a_vector(book, monkeypatch):
    whole = w2vlab.train(book)
    monkeypatch.setattr("w2vlab.training.word2vec.start.MOST_COUNTED", 60_000)
    sampled = w2vlab.train(book)
    assert sampled.embedding.vectors.any(axis=1).all()
    assert 0.15 < overlap(whole, sampled) < 0.8
