"""Ways in which word vectors fail, each measured on the text at hand."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from w2vlab.analysis.comparison import neighbour_overlap
from w2vlab.analysis.neighbours import best_rows, neighbours
from w2vlab.course.agreement import training_pairs
from w2vlab.course.geometry import likeness, plane_along
from w2vlab.errors import LabError
from w2vlab.openers.words import content_words
from w2vlab.progress import Progress, part, silent
from w2vlab.text.corpus import Corpus, select_sentences
from w2vlab.text.stream import stream_of
from w2vlab.training.methods import train
from w2vlab.training.word2vec.settings import Word2vecSettings
from w2vlab.vectors.embedding import Embedding, find_row, row_of, vector_of

MOST_WORDS = 2_500_000
"""The cases train their own models, on no more of the text than this."""
SENTENCES = (("dog", "bites", "man"), ("boy", "plays", "king"), ("congress", "needs", "people"))
SHARES = (1 / 128, 1 / 32, 1 / 8, 1 / 2)
COMMONEST, NEAREST = 10, 5


def sample_of(corpus: Corpus) -> Corpus:
    """The corpus itself, or evenly spaced sentences that come to about MOST_WORDS."""
    if len(corpus.ids) <= MOST_WORDS:
        return corpus
    step = len(corpus.ids) / MOST_WORDS
    return select_sentences(corpus, np.arange(0, corpus.sentence_count, step).astype(int))


def example_typo(embedding: Embedding) -> str:
    """A long, common word with one letter doubled."""
    word = max(content_words(embedding, 45), key=len)
    typo = word + word[-1]
    while typo in embedding.rows:
        typo += word[-1]
    return typo


def with_subwords(corpus: Corpus, progress: Progress = silent) -> Embedding:
    return train(sample_of(corpus), "fasttext", progress=progress).embedding


def without_subwords(embedding: Embedding) -> Embedding:
    return replace(embedding, subwords=None) if embedding.subwords else embedding


def example_order(embedding: Embedding) -> list[str]:
    """Three known words, if possible ones that mean something else backwards."""
    known = (words for words in SENTENCES if all(word in embedding.rows for word in words))
    return list(next(known, None) or content_words(embedding, 3))


@dataclass(frozen=True, eq=False)
class Walks:
    corners: list[np.ndarray]
    """For each sentence, (words + 1, 2): the running sum of its vectors, seen flat."""
    cosine: float | None
    """Between the two sentences' averages, in the full space."""


def walks(embedding: Embedding, first: list[str], second: list[str]) -> Walks:
    if not (0 < len(first) <= 12 and 0 < len(second) <= 12):
        raise LabError("Type two sentences of 1 to 12 words.")
    steps = [np.array([vector_of(embedding, word) for word in each]) for each in (first, second)]
    sums = [np.vstack([np.zeros(embedding.dim), each.cumsum(0, float)]) for each in steps]
    axes = plane_along(sums[0][-1], np.vstack(sums))
    return Walks([each @ axes.T for each in sums], likeness(sums[0][-1], sums[1][-1]).cosine)


@dataclass(frozen=True, eq=False)
class Diet:
    """What skip-gram was fed at one threshold of subsampling, and what it made of that."""

    embedding: Embedding
    pairs: csr_array
    total: float
    """The weight of all the pairs in an epoch."""
    common_share: float
    """The share of that weight in pairs that hold one of the COMMONEST words."""


def diets(corpus: Corpus, subsample: float, progress: Progress = silent) -> tuple[Diet, Diet]:
    """Without subsampling, then with it."""
    sample = sample_of(corpus)
    found = []
    for half, threshold in enumerate((0.0, subsample)):
        stage = part(progress, half / 2, (half + 1) / 2)
        run = train(sample, subsample=threshold, progress=part(stage, 0, 0.8))
        assert isinstance(run.settings, Word2vecSettings)
        stream = stream_of(sample, run.settings.min_count)
        pairs = training_pairs(stream, run.settings, part(stage, 0.8, 1))
        total, rest = float(pairs.sum(dtype=float)), float(pairs[COMMONEST:, COMMONEST:].sum())
        found.append(Diet(run.embedding, pairs, total, 1 - rest / total if total else 0.0))
    return found[0], found[1]


def example_swamped(plain: Diet) -> str:
    """Of a few words that carry meaning, the one most often paired with the commonest words."""
    words = content_words(plain.embedding)
    pairs = plain.pairs[[plain.embedding.rows[word] for word in words]]
    shares = pairs[:, :COMMONEST].sum(axis=1) / np.maximum(pairs.sum(axis=1), 1e-9)
    return words[shares.argmax()]


def company(plain: Diet, thinned: Diet, word: str, top: int = 10) -> pd.DataFrame:
    """The word's commonest contexts, each with its share of the word's pairs in both diets."""
    row = row_of(plain.embedding, word)
    counts = np.vstack([diet.pairs[[row]].toarray() for diet in (plain, thinned)])
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1e-9)
    rows = best_rows(shares[0], top)
    words = [plain.embedding.words[each] for each in rows]
    return pd.DataFrame({"word": words, "plain": shares[0, rows], "thinned": shares[1, rows]})


@dataclass(frozen=True, eq=False)
class Twins:
    """Two models, each trained on its own sentences, with none in common."""

    words: int
    """The size of each one's text."""
    embeddings: tuple[Embedding, Embedding]
    overlap: float
    """The mean share of a common word's NEAREST neighbours on which they agree."""


def twins(corpus: Corpus, progress: Progress = silent, seed: int = 0) -> list[Twins]:
    """Twins on more and more of the text, leaving out the shares that are too small to train."""
    sample = sample_of(corpus)
    order = np.random.default_rng(seed).permutation(sample.sentence_count)
    bounds = np.cumsum([0, *np.repeat(np.sqrt(SHARES), 2)]) / np.sqrt(SHARES).sum() / 2
    found = []
    for number, share in enumerate(SHARES):
        if not (size := int(share * len(order))):
            continue
        texts = [select_sentences(sample, np.sort(each)) for each in (order[:size], order[-size:])]
        stages = [part(progress, *bounds[2 * number + i :][:2]) for i in (0, 1)]
        try:
            a, b = (train(t, progress=p).embedding for t, p in zip(texts, stages, strict=True))
            overlap = neighbour_overlap(a, b, NEAREST, 200)["overlap"].mean()
        except LabError:
            continue
        found.append(Twins(len(texts[0].ids), (a, b), float(overlap)))
    if not found:
        raise LabError("This text is too short even to cut in two. Choose a longer one.")
    return found


def twin_neighbours(found: list[Twins], word: str) -> pd.DataFrame:
    """For each size of text, the word's nearest neighbours according to each twin."""

    def listed(embedding: Embedding) -> str:
        if find_row(embedding, word) is None:
            return "(too rare to have a vector)"
        return ", ".join(neighbours(embedding, word, NEAREST)["word"])

    rows = [(each.words, *map(listed, each.embeddings)) for each in found]
    return pd.DataFrame(rows, columns=["words of text", "one sample", "another sample"])
