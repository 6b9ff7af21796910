"""Measurements of whether a text holds a pattern, and whether vectors have learned it.

Each looks at a fixed sample, so it takes as long for 100 million words as for half a million.
"""

from dataclasses import dataclass

import numpy as np

from w2vlab.analysis.neighbours import neighbour_rows, overlap_shares
from w2vlab.arrays import centred, spans, unit
from w2vlab.text.arrow import repeats_of_runs, take_runs
from w2vlab.text.cooccurrence import ppmi_rows
from w2vlab.text.corpus import Corpus
from w2vlab.vectors.embedding import Embedding

SAMPLED_TEXT = 400_000
COMMON_WORDS = 1000
SAMPLED_VECTORS = 1000
WINDOW = 2


@dataclass(frozen=True, eq=False)
class PairSample:
    """How often the commonest words stand near each other, in two separate sets of sentences."""

    words: tuple[str, ...]
    seen: np.ndarray  # (words, words)
    held_out: np.ndarray  # (words, words)
    fresh_words: int
    """The length of the text with each repeated sentence counted once; for a long one, roughly."""


def sample_cooccurrences(corpus: Corpus) -> PairSample:
    random = np.random.default_rng(0)
    wanted = max(2, SAMPLED_TEXT * corpus.sentence_count // len(corpus.ids))
    chosen = random.choice(corpus.sentence_count, min(wanted, corpus.sentence_count), replace=False)
    ids, bounds = take_runs(corpus.ids, corpus.sentence_starts, chosen)
    # A sentence with a copy in the other set would not be held out.
    copies = np.bincount(repeats_of_runs(ids, bounds), minlength=len(chosen))
    lengths = np.diff(bounds)
    # A sentence drawn only once stands for others like it that were not drawn.
    fresh = lengths @ np.where(copies == 1, corpus.sentence_count / len(chosen), copies > 0)
    lengths = np.minimum(lengths, SAMPLED_TEXT) * (copies > 0)
    ids = ids[spans(bounds[:-1], lengths)]
    sentences = np.repeat(np.arange(len(chosen), dtype=np.int32), lengths)
    size = min(COMMON_WORDS, len(corpus.words))
    cells = []
    for distance in range(1, WINDOW + 1):
        left, right = ids[:-distance], ids[distance:]
        kept = (sentences[:-distance] == sentences[distance:]) & (left < size) & (right < size)
        second_half = np.arange(len(left)) >= len(ids) // 2
        cells.append(((second_half * size + left) * size + right)[kept])
    counts = np.bincount(np.concatenate(cells), minlength=2 * size * size).astype(np.float32)
    seen, held_out = counts.reshape(2, size, size)
    return PairSample(corpus.words[:size], seen + seen.T, held_out + held_out.T, int(fresh))


def context_gain(pairs: PairSample) -> float:
    """How much likelier held-out words become given a neighbour than given their frequency alone.

    0.2 means 20% likelier, as a geometric mean. No model is involved: the prediction is the seen
    counts, blended with frequency in the best of a few proportions. Shuffled text scores 0.
    """
    words, contexts = np.nonzero(pairs.held_out)
    if not len(words):
        return 0.0
    totals = pairs.seen.sum(axis=1, dtype=float)
    frequency = (totals + 0.5) / (totals + 0.5).sum()
    lift, weights = (
        pairs.seen[words, contexts] / frequency[contexts],
        pairs.held_out[words, contexts],
    )
    gains = [
        np.average(np.log((lift + blend) / (totals[words] + blend)), weights=weights)
        for blend in (10, 100, 1000, 10_000)
    ]
    return float(np.expm1(max(0, *gains)))


def agreement_with_text(embedding: Embedding, pairs: PairSample) -> float | None:
    """How many of a common word's ten nearest are among the fifty with the most alike contexts.

    Chance scores 0, and all of them 1. A small vocabulary gets shorter lists, and with under
    twenty words to go by there is no answer.
    """
    ids = [i for i, word in enumerate(pairs.words) if word in embedding.rows]
    if len(ids) < 20:
        return None
    counts, asked, top = pairs.seen + pairs.held_out, np.arange(len(ids)), min(10, len(ids) // 10)
    wide = min(50, len(ids) // 4)
    counted = neighbour_rows(centred(ppmi_rows(counts[ids], counts.sum(axis=1))), asked, wide)
    vectors = unit(embedding.vectors[[embedding.rows[pairs.words[i]] for i in ids]])
    chance = wide / (len(ids) - 1)
    shared = overlap_shares(neighbour_rows(vectors, asked, top), counted).mean()
    return float((shared - chance) / (1 - chance))


def tied(embedding: Embedding) -> float:
    """The largest share of the common words that one of them cannot be told from."""
    units = unit(embedding.vectors[:SAMPLED_VECTORS])
    return float(((units @ units.T > 0.9995).sum(axis=1).max() - 1) / len(units))


def mean_cosine(embedding: Embedding) -> float:
    """The mean cosine between two different words drawn at random."""
    step = max(1, len(embedding) // (4 * SAMPLED_VECTORS))
    units = unit(embedding.vectors[::step].astype(float))
    total, count = units.sum(axis=0), len(units)
    return float((total @ total - (units**2).sum()) / max(1, count * (count - 1)))


def clustering(embedding: Embedding) -> float | None:
    """How much nearer a common word's nearest neighbour is than among structureless vectors.

    The control shuffles each dimension on its own. 0.2 means that 1 - cosine is 20% smaller.
    With few words or dimensions even real vectors fill their space, and there is no answer.
    """
    if len(embedding) < 200 or embedding.dim < 20:
        return None
    vectors = embedding.vectors[:SAMPLED_VECTORS]

    def gap(rows: np.ndarray) -> float:
        cosines = rows @ rows.T
        np.fill_diagonal(cosines, -1)
        return float(1 - cosines.max(axis=1).mean())

    real = centred(vectors)
    control = unit(np.random.default_rng(0).permuted(real, axis=0))
    return 1 - gap(real) / max(gap(control), 1e-6)
