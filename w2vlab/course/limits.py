"""Lesson 8: ways in which word vectors fail, each measured on the text at hand."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from w2vlab.analysis.neighbours import best_rows, neighbour_rows, neighbours
from w2vlab.course.agreement import training_pairs
from w2vlab.course.vectors import angle_between, plane_along
from w2vlab.errors import LabError
from w2vlab.progress import Progress, part, silent
from w2vlab.text.corpus import Corpus, select_sentences
from w2vlab.text.stream import stream_of
from w2vlab.training.methods import train
from w2vlab.training.word2vec.settings import Word2vecSettings
from w2vlab.vectors.embedding import Embedding, find_row, row_of, vector_of

MOST_WORDS = 2_500_000
"""The cases train their own models, on no more of the text than this."""
SHARES = (1 / 128, 1 / 32, 1 / 8, 1 / 2)
COMMONEST, NEAREST, ASKED = 10, 5, 200


def sample_of(corpus: Corpus) -> Corpus:
    """The corpus itself, or evenly spaced sentences that come to about MOST_WORDS."""
    if len(corpus.ids) <= MOST_WORDS:
        return corpus
    step = len(corpus.ids) / MOST_WORDS
    return select_sentences(corpus, np.arange(0, corpus.sentence_count, step).astype(int))


def with_subwords(corpus: Corpus, progress: Progress = silent) -> Embedding:
    return train(sample_of(corpus), "fasttext", progress=progress).embedding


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
    return Walks([each @ axes.T for each in sums], angle_between(sums[0][-1], sums[1][-1]).cosine)


@dataclass(frozen=True, eq=False)
class TrainedOn:
    """The pairs that skip-gram trained on at one threshold of subsampling, and its vectors."""

    embedding: Embedding
    pairs: csr_array
    total: float
    """The weight of all the pairs in an epoch."""
    common_share: float
    """The share of that weight in pairs that hold one of the COMMONEST words."""


def with_and_without_subsampling(
    corpus: Corpus, subsample: float, progress: Progress = silent
) -> tuple[TrainedOn, TrainedOn]:
    """Textbook skip-gram without subsampling, then with it."""
    sample = sample_of(corpus)
    found = []
    for half, threshold in enumerate((0.0, subsample)):
        stage = part(progress, half / 2, (half + 1) / 2)
        run = train(sample, start="random", subsample=threshold, progress=part(stage, 0, 0.8))
        assert isinstance(run.settings, Word2vecSettings)
        stream = stream_of(sample, run.settings.min_count)
        pairs = training_pairs(stream, run.settings, part(stage, 0.8, 1))
        total, rest = float(pairs.sum(dtype=float)), float(pairs[COMMONEST:, COMMONEST:].sum())
        found.append(TrainedOn(run.embedding, pairs, total, 1 - rest / total if total else 0.0))
    return found[0], found[1]


def context_shares(plain: TrainedOn, thinned: TrainedOn, word: str, top: int = 10) -> pd.DataFrame:
    """The word's commonest contexts, each with its share of the word's pairs in both trainings."""
    row = row_of(plain.embedding, word)
    counts = np.vstack([each.pairs[[row]].toarray() for each in (plain, thinned)])
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1e-9)
    rows = best_rows(shares[0], top)
    words = [plain.embedding.words[each] for each in rows]
    return pd.DataFrame({"word": words, "plain": shares[0, rows], "thinned": shares[1, rows]})


@dataclass(frozen=True, eq=False)
class SamplePair:
    """Two models, each trained on its own sentences, with none in common."""

    words: int
    """The size of each one's text."""
    embeddings: tuple[Embedding, Embedding]
    overlap: float
    """`shared_neighbours` for the whole text's ASKED commonest words, the same at every size."""


def sample_pairs(corpus: Corpus, progress: Progress = silent) -> list[SamplePair]:
    """Two models on more and more of the text, leaving out shares too small to train."""
    sample = sample_of(corpus)
    order = np.random.default_rng(0).permutation(sample.sentence_count)
    bounds = np.cumsum([0, *np.repeat(np.sqrt(SHARES), 2)]) / np.sqrt(SHARES).sum() / 2
    found = []
    for number, share in enumerate(SHARES):
        if not (size := int(share * len(order))):
            continue
        texts = [select_sentences(sample, np.sort(each)) for each in (order[:size], order[-size:])]
        stages = [part(progress, *bounds[2 * number + i :][:2]) for i in (0, 1)]
        try:
            a, b = (train(t, progress=p).embedding for t, p in zip(texts, stages, strict=True))
        except LabError:
            continue
        overlap = shared_neighbours(a, b, sample.words[:ASKED])
        found.append(SamplePair(len(texts[0].ids), (a, b), overlap))
    if not found:
        raise LabError("This text is too short even to cut in two. Choose a longer one.")
    return found


def shared_neighbours(first: Embedding, second: Embedding, words: Sequence[str]) -> float:
    """The share of these words' neighbours that both models list, each from its whole vocabulary.

    A word that either model lacks has none in common.
    """
    known = [word for word in words if word in first.rows and word in second.rows]
    lists = []
    for model in (first, second):
        rows = neighbour_rows(model.units, np.array([model.rows[w] for w in known], int), NEAREST)
        lists.append([{model.words[row] for row in each} for each in rows])
    return sum(len(a & b) for a, b in zip(*lists, strict=True)) / (NEAREST * len(words))


def neighbours_by_size(found: list[SamplePair], word: str) -> pd.DataFrame:
    """For each size of text, the word's nearest neighbours according to each of the two models."""

    def listed(embedding: Embedding) -> str:
        if find_row(embedding, word) is None:
            return "(too rare to have a vector)"
        return ", ".join(neighbours(embedding, word, NEAREST)["word"])

    rows = [(each.words, *map(listed, each.embeddings)) for each in found]
    return pd.DataFrame(rows, columns=["words of text", "one sample", "another sample"])


CHOICES = """
| Kind | Choose it when | Beware | In this lab |
|---|---|---|---|
| **Pretrained** | Your words are everyday ones and you have little text | They know nothing of \
your jargon, and carry their own text's biases | General English, or import a file |
| **Counted** | You want a fast answer that you can trace back to the counts | The table grows \
with the vocabulary | PPMI + SVD, or GloVe |
| **Trained** | You want *your* text's meanings, and have a novel's worth or more | A rare word's \
neighbours shift with the sample | Skip-gram, which by default starts from counted vectors |
| **Subword** | There are typos, codes or many word endings | Words that only look alike come out \
close | Subwords (fastText) |
| **Contextual** | The sense or the order of words matters | Slower, larger, and with no single \
vector for a word | Lesson 7 |
"""


PAPERS = {
    "Counting": (
        "Harris (1954), *Distributional Structure*",
        "Church and Hanks (1990), *Word Association Norms, Mutual Information, and Lexicography*",
        "Deerwester, Dumais, Furnas, Landauer and Harshman (1990), *Indexing by Latent Semantic "
        "Analysis*",
        "Pennington, Socher and Manning (2014), *GloVe: Global Vectors for Word Representation*",
    ),
    "Predicting": (
        "Bengio, Ducharme, Vincent and Jauvin (2003), *A Neural Probabilistic Language Model*",
        "Mikolov, Chen, Corrado and Dean (2013), *Efficient Estimation of Word Representations in "
        "Vector Space*",
        "Mikolov, Sutskever, Chen, Corrado and Dean (2013), *Distributed Representations of Words "
        "and Phrases and their Compositionality*",
        "Bojanowski, Grave, Joulin and Mikolov (2017), *Enriching Word Vectors with Subword "
        "Information*",
    ),
    "Why it works, and when it does not": (
        "Levy and Goldberg (2014), *Neural Word Embedding as Implicit Matrix Factorization*",
        "Levy, Goldberg and Dagan (2015), *Improving Distributional Similarity with Lessons "
        "Learned from Word Embeddings*",
        "Linzen (2016), *Issues in Evaluating Semantic Spaces Using Word Analogies*",
        "Antoniak and Mimno (2018), *Evaluating the Stability of Embedding-based Word "
        "Similarities*",
    ),
    "Context": (
        "Vaswani and others (2017), *Attention Is All You Need*",
        "Devlin, Chang, Lee and Toutanova (2019), *BERT: Pre-training of Deep Bidirectional "
        "Transformers for Language Understanding*",
    ),
}
