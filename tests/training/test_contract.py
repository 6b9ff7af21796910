"""What every method in METHODS must do."""

import os
import subprocess
import sys
from dataclasses import asdict
from hashlib import sha256

import numpy as np
import pytest

from w2vlab.analysis.analogies.answers import analogy
from w2vlab.errors import CancelledError, LabError
from w2vlab.options import options_of
from w2vlab.text.corpus import from_sentences, select_sentences
from w2vlab.text.examples import toy_corpus
from w2vlab.training.methods import METHODS, estimate_seconds, settings_for, train

ANALOGIES = {
    "king - man + woman": "queen",
    "boy - man + woman": "girl",
    "prince - boy + girl": "princess",
    "queen - woman + girl": "princess",
}


@pytest.fixture(scope="module", params=METHODS)
def method(request):
    return request.param


@pytest.fixture(scope="module")
def run(toy, method):
    return train(toy, method)


def briefly(method, epochs=2):
    return {"epochs": epochs} if hasattr(METHODS[method].settings, "epochs") else {}


@pytest.mark.parametrize("name", ["sgns", "ppmi-svd", "cbow", "glove"])
def test_the_toy_analogies_hold_on_ten_seeds(name):
    for seed in range(10):
        embedding = train(toy_corpus(seed), name, seed=seed).embedding
        assert {each: analogy(embedding, each).word[0] for each in ANALOGIES} == ANALOGIES


def test_it_finds_the_queen(run):
    assert analogy(run.embedding, "king - man + woman").word[0] == "queen"


def test_a_run_is_whole_and_read_only(toy, run):
    assert run.embedding.words == toy.words
    assert run.embedding.counts.tolist() == toy.counts.tolist()
    assert run.corpus_digest == toy.digest
    assert None not in asdict(run.settings).values()
    assert run.embedding.vectors.shape == run.word_vectors.shape == (45, 16)
    for table in run.embedding.vectors, run.word_vectors, run.context_vectors:
        with pytest.raises(ValueError, match="read-only"):
            table[0, 0] = 1


def test_the_history_ends_at_the_result(run):
    history = run.history
    assert len(history.losses) == getattr(run.settings, "epochs", 0)
    if history.losses:
        assert history.losses[-1] < history.losses[0]
        assert (history.snapshot_times[0], history.snapshot_times[-1]) == (0, 1)
        assert np.allclose(history.snapshots[-1], run.embedding.vectors, atol=0.01)


def test_a_seed_fixes_the_vectors_and_no_global_generator_is_touched(toy, method, run):
    import torch

    before = torch.get_rng_state(), torch.get_num_threads()
    assert np.array_equal(train(toy, method).embedding.vectors, run.embedding.vectors)
    assert torch.equal(torch.get_rng_state(), before[0])
    assert torch.get_num_threads() == before[1]
    if run.history.losses:
        assert not np.array_equal(train(toy, method, seed=1).word_vectors, run.word_vectors)


@pytest.mark.parametrize("name", ["sgns", "cbow", "fasttext", "ppmi-svd", "glove"])
def test_threads_do_not_spoil_repeatability(sotu, name, monkeypatch):
    monkeypatch.setattr("w2vlab.training.word2vec.settings.WORTH_THREADS", 0)
    corpus = select_sentences(sotu, np.arange(9000))
    first, second = (train(corpus, name, dim=24, threads=3, **briefly(name)) for _ in range(2))
    assert np.array_equal(first.embedding.vectors, second.embedding.vectors)


def test_a_new_process_gives_the_same_vectors(toy):
    program = (
        "from hashlib import sha256; from w2vlab.text.examples import toy_corpus\n"
        "from w2vlab.training.methods import METHODS, train\n"
        "for name in METHODS:\n"
        "    print(sha256(train(toy_corpus(), name).embedding.vectors.tobytes()).hexdigest())"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    here = [train(toy, name).embedding.vectors.tobytes() for name in METHODS]
    assert printed.split() == [sha256(vectors).hexdigest() for vectors in here]


def test_progress_rises_to_one_and_can_cancel(toy, method):
    shares = []
    train(toy, method, progress=lambda done, loss: shares.append(done), **briefly(method, 4))
    assert np.all(np.diff(shares) > -1e-9)
    assert (shares[0], shares[-1]) == (0, 1)

    def cancel_midway(done, loss):
        if 0.2 < done < 1:
            raise CancelledError

    with pytest.raises(CancelledError):
        train(toy, method, progress=cancel_midway)


def test_no_setting_in_range_gives_nan(toy, method):
    fixed = ("dim", "min_count", "epochs", "threads", "max_vocabulary", "shortest")
    ranged = [o for o in options_of(METHODS[method].settings) if o.high and o.name not in fixed]
    ends = [
        {o.name: end} for o in ranged for end in (o.low, o.high) if (o.name, end) != ("longest", 1)
    ]
    for chosen in [*ends, {"dim": 2}, {"dim": 45}, {o.name: o.high for o in ranged}]:
        run = train(toy, method, **briefly(method), **chosen)
        assert np.isfinite(run.embedding.units).all(), chosen
        assert np.isfinite(run.history.losses).all(), chosen


@pytest.mark.parametrize(
    "sentences",
    [
        [["one", "two", "three"]],
        [["a", "b"]],
        [["ha"] * 3000, ["ho", "ha"] * 10],
        [["lone"], ["word"]] * 10 + [["rare", "pair"]],
    ],
    ids=["three words", "two letters", "one word over and over", "no pair survives"],
)
def test_odd_texts_give_finite_vectors_or_a_message(method, sentences):
    corpus = from_sentences(sentences)
    if sentences[0] == ["lone"]:
        with pytest.raises(LabError, match="context"):
            train(corpus, method)
    else:
        assert np.isfinite(train(corpus, method, **briefly(method, 20)).embedding.units).all()


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [
        ({"min_count": 5000}, "No word reaches the minimum count of 5000"),
        ({"dim": 46}, "only 45 words"),
        ({"dim": 0}, "dim must be from 2 to 500"),
        ({"window": 2.5}, "window must be a whole number"),
        ({"colour": 1}, "no setting colour"),
    ],
)
def test_bad_settings_are_named(toy, method, chosen, cause):
    with pytest.raises(LabError, match=cause):
        train(toy, method, **chosen)


def test_more_work_has_a_longer_estimate(toy, sotu, method):
    small, large = (estimate_seconds(each, settings_for(each, method)) for each in (toy, sotu))
    assert 0 < small < large
    assert type(small) is float


@pytest.mark.parametrize("name", ["sgns", "fasttext", "ppmi-svd", "glove"])
def test_a_job_that_cannot_fit_is_refused_with_a_setting_that_fits(sotu, name, monkeypatch):
    def needs(**chosen):
        return METHODS[name].cost(settings_for(sotu, name, dim=500, **chosen), sotu).bytes

    free = (needs(min_count=1) + needs(min_count=2)) / 2
    monkeypatch.setattr("w2vlab.training.machine.free_bytes", lambda: free)
    with pytest.raises(LabError, match=r"GB is free\. It would fit with min_count set to 2\."):
        train(sotu, name, dim=500, min_count=1, progress=pytest.fail)
