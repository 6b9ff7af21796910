import pytest

from w2vlab.text.examples import toy_corpus
from w2vlab.training.methods import train


@pytest.fixture(scope="session")
def ten_toys():
    return [toy_corpus(seed) for seed in range(10)]


@pytest.fixture(scope="session")
def ten_toy_runs(ten_toys):
    """(corpus, run) with the default settings, where both the text and the training differ."""
    return [(corpus, train(corpus, seed=seed)) for seed, corpus in enumerate(ten_toys)]
