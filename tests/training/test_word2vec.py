"""The loop's sampling against the textbook's, and its vectors against gensim's."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import active_count

import numpy as np
import pytest
import torch
from gensim.models import Word2Vec
from gensim.test.utils import datapath

from w2vlab.analysis.evaluation.scores import evaluate
from w2vlab.analysis.neighbours import neighbours
from w2vlab.errors import LabError
from w2vlab.text.cooccurrence import count_cooccurrences
from w2vlab.text.corpus import from_sentences, select_sentences, sentences_of
from w2vlab.text.stream import stream_of
from w2vlab.training.device import torch_threads
from w2vlab.training.held_out import hold_out
from w2vlab.training.methods import settings_for, train
from w2vlab.training.word2vec.batches import Batcher, cut_blocks, shuffle_blocks
from w2vlab.training.word2vec.sampling import keep_probability, noise_distribution, window_weights
from w2vlab.training.word2vec.settings import plan_batches
from w2vlab.training.word2vec.turns import take_turns


def test_noise_follows_counts_to_the_power():
    assert noise_distribution(np.array([1, 16])) == pytest.approx([1 / 9, 8 / 9])


def test_subsampling_keeps_what_gensim_keeps(toy):
    model = Word2Vec(sample=1e-3)
    model.build_vocab(list(sentences_of(toy)))
    theirs = [model.wv.get_vecattr(word, "sample_int") / 2**32 for word in toy.words]
    assert keep_probability(toy.counts, 1e-3) == pytest.approx(theirs, abs=1e-6)


@pytest.mark.parametrize("window", [2, 5, 10, 20])
def test_batches_give_each_pair_and_noise_word_its_textbook_weight_on_average(window):
    random = np.random.default_rng(0)
    sentences = [list("abcdefghijklmnopqrstuvwxyz"[:size]) for size in random.integers(1, 27, 300)]
    corpus = from_sentences(sentences)
    stream, settings = stream_of(corpus, 1), settings_for(corpus, window=window, min_count=1)
    layout = plan_batches(settings, corpus)
    batcher = Batcher(stream.counts, settings, layout, torch.device("cpu"))
    pairs, noise, epochs = np.zeros((26, 26)), np.zeros(26), 60
    for _ in range(epochs):
        blocks = cut_blocks([stream], np.ones(26), layout.length, random)
        for batch in batcher.batches(
            blocks, shuffle_blocks(blocks, layout.step, 2, random), random
        ):
            np.add.at(pairs, (batch.ids[:, :, None], batch.ids[:, None]), batch.pairs.numpy())
            np.add.at(noise, batch.noise, 1)
    expected = count_cooccurrences(stream, window_weights(window)).toarray()
    assert np.allclose(pairs / epochs, expected, rtol=0.05, atol=0.6)
    assert not pairs[expected == 0].any()
    assert noise / noise.sum() == pytest.approx(noise_distribution(stream.counts), abs=0.004)


def test_held_out_sentences_starve_no_word_and_none_is_lost(sotu):
    stream = stream_of(sotu, 1)
    rest, held = hold_out(stream, np.random.default_rng(0))
    held_counts = np.bincount(held.ids, minlength=len(stream.counts))
    assert len(held.ids) > 5000
    assert np.all(3 * held_counts <= stream.counts)
    assert np.array_equal(np.bincount(rest.ids) + held_counts, stream.counts)


def test_turns_go_round_in_order_whatever_the_timing():
    order = []

    def worker(number):
        for _ in range(5):
            time.sleep(0.002 * (3 - number))
            yield
            order.append(number)
            yield

    take_turns([worker(number) for number in range(3)], lambda: None)
    assert order == [0, 1, 2] * 5


def test_a_failing_worker_stops_the_others():
    def worker(fails):
        while True:
            yield
            if fails:
                raise MemoryError
            yield

    threads = active_count()
    with pytest.raises(MemoryError):
        take_turns([worker(False), worker(True)], lambda: None)
    assert active_count() <= threads


def test_skipgram_on_sotu_scores_as_gensim_does(sotu_run):
    """gensim 4.4 with the same settings scores 0.36, 0.19 and 0.075; see benchmarks/training.py."""
    floors = {"wordsim353.tsv": 0.34, "simlex999.txt": 0.17, "questions-words.txt": 0.065}
    for name, floor in floors.items():
        assert evaluate(sotu_run.embedding, datapath(name), top=30_000).score[0] > floor


def test_a_word_that_is_a_third_of_the_text_does_no_harm_without_subsampling(toy):
    corpus = from_sentences([[*s[:2], "the", "the", *s[2:]] for s in sentences_of(toy)])
    run = train(corpus, subsample=0)
    assert set(neighbours(run.embedding, "loan", 5).word) == {
        *("money", "cash", "deposit", "account", "interest")
    }


def test_subwords_give_a_typo_its_word(sotu):
    run = train(select_sentences(sotu, np.arange(4000)), "fasttext", dim=32)
    assert "goverment" not in run.embedding.rows
    assert "government" in set(neighbours(run.embedding, "goverment", 3).word)


def test_cuda_trains_repeatably_or_is_refused(toy):
    if torch.cuda.is_available():
        first, second = (train(toy, device="cuda").embedding for _ in range(2))
        assert np.array_equal(first.vectors, second.vectors)
        assert neighbours(first, "he", 1).word[0] in ("his", "him", "himself")
    else:
        with pytest.raises(LabError, match="finds no GPU"):
            train(toy, device="cuda")


def test_a_sentence_with_a_copy_is_never_held_out(sotu):
    twice = np.append(np.arange(20_000), np.arange(10_000))
    stream = stream_of(select_sentences(sotu, twice), 1)
    rest, held = hold_out(stream, np.random.default_rng(0))

    def distinct(text):
        return {each.tobytes() for each in np.split(text.ids, text.sentence_starts) if len(each)}

    assert len(held.ids) > 1000
    assert not distinct(held) & distinct(rest)


def test_a_busy_machine_gives_the_same_vectors(sotu, monkeypatch):
    text = select_sentences(sotu, np.arange(3000))
    monkeypatch.setattr("w2vlab.training.word2vec.settings.WORTH_THREADS", 0)
    monkeypatch.setattr("w2vlab.training.word2vec.turns.LOOK_SECONDS", 0.005)
    monkeypatch.setattr("w2vlab.training.word2vec.turns.ALONE_SECONDS", 0.01)
    tables = []
    for cores in (0, 100):  # Threads to the end; then threads and one thread by turns.
        monkeypatch.setattr("w2vlab.training.word2vec.turns.FEWEST_CORES", cores)
        tables.append(train(text, threads=3).word_vectors)
    assert np.array_equal(*tables)


def test_overlapping_jobs_give_the_process_its_threads_back():
    def in_new_thread(work):
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(work).result()

    before, second = in_new_thread(torch.get_num_threads), torch_threads(5)
    with ThreadPoolExecutor(1) as job:
        with torch_threads(7):
            job.submit(second.__enter__).result()
        job.submit(second.__exit__, None, None, None).result()
    assert in_new_thread(torch.get_num_threads) == before
