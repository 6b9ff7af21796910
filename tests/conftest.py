import os

import numpy as np
import pytest

from tests.mock_hub import hub  # noqa: F401
from w2vlab.text.corpus import select_sentences
from w2vlab.text.examples import toy_corpus
from w2vlab.training.methods import train


def opening(corpus, words):
    return select_sentences(corpus, np.arange(np.searchsorted(corpus.sentence_starts, words)))


@pytest.fixture(scope="module", autouse=True)
def _temporary_home(tmp_path_factory):
    """A store for each file, since which files share a worker varies from run to run."""
    os.environ["W2VLAB_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="session")
def toy():
    return toy_corpus()


@pytest.fixture(scope="session")
def toy_run(toy):
    return train(toy)


@pytest.fixture(scope="session")
def sotu():
    from w2vlab.text.examples import example_corpus

    return example_corpus("sotu")


@pytest.fixture(scope="session")
def sotu_run(sotu):
    return train(sotu)
