"""GloVe looked at closely: what it weighs, how well it fits, and what it misses on the toy."""

from dataclasses import dataclass

import numpy as np

from w2vlab.analysis.analogies.answers import analogy
from w2vlab.analysis.analogies.offsets import PairArrows, pair_arrows
from w2vlab.course.agreement import COMPARED_WORDS, Fit, fit_between, pooled
from w2vlab.openers.words import CLASSIC_PAIRS
from w2vlab.progress import Progress, silent
from w2vlab.text.cooccurrence import count_cooccurrences
from w2vlab.text.corpus import Corpus
from w2vlab.text.stream import stream_of
from w2vlab.text.toy import toy_corpus
from w2vlab.training.glove import GloveSettings, distance_weights, target, weight
from w2vlab.training.methods import settings_for, train
from w2vlab.training.run import Run

TOY_ANALOGIES = {
    "king − man + woman": "queen",
    "boy − man + woman": "girl",
    "prince − boy + girl": "princess",
    "queen − woman + girl": "princess",
}


def weighting_curve(x_max: float) -> tuple[np.ndarray, np.ndarray]:
    """Counts from 0 to 60, and the weight of each."""
    counts = np.linspace(0, 60, 481)
    return counts, weight(counts, x_max)


def glove_fit(corpus: Corpus, run: Run, progress: Progress = silent) -> Fit:
    """The fitted log counts against the true ones, over the seen pairs of the commonest words."""
    settings = run.settings
    assert isinstance(settings, GloveSettings)
    assert run.biases is not None
    size = min(COMPARED_WORDS, len(run.embedding))
    stream = pooled(stream_of(corpus, settings.min_count), size)
    pairs = count_cooccurrences(stream, distance_weights(settings.window), progress)
    counts = pairs.toarray()[:size, :size]
    true = target(np.where(counts > 0, counts, np.nan), settings.unseen_weight)
    dots = run.word_vectors[:size] @ run.context_vectors[:size].T
    fitted = dots + np.add.outer(*run.biases[:, :size])
    return fit_between(run.embedding.words[:size], true, fitted, counts > 0)


@dataclass(frozen=True, eq=False)
class ToyOutcome:
    arrows: PairArrows
    """From male to female."""
    answers: dict[str, str]
    right: int


def usual_weight() -> float:
    """What the lab gives the toy's unseen pairs when left to itself."""
    settings = settings_for(toy_corpus(), "glove")
    assert isinstance(settings, GloveSettings)
    return settings.unseen_weight


def toy_outcome(unseen_weight: float, seed: int = 0) -> ToyOutcome:
    run = train(toy_corpus(), "glove", unseen_weight=unseen_weight, seed=seed)
    embedding = run.embedding
    answers = {each: analogy(embedding, each, 1)["word"][0] for each in TOY_ANALOGIES}
    right = len(answers.items() & TOY_ANALOGIES.items())
    return ToyOutcome(pair_arrows(embedding, CLASSIC_PAIRS), answers, right)
