"""Skip-gram beside gensim on other sizes, languages and awkward shapes of text.

python -m benchmarks.shapes FILE|sotu|toy [--sizes 50:2 300:10] [--shapes sorted short dominated]

Quality is measured by twins, which works in any language: some words are split at random into two
spellings, and the score is the mean reciprocal rank of a word's twin among its neighbours.
"""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.peers import Shared, Timed, with_gensim, write_tokens
from benchmarks.training import Result, corpus_named, print_row, standard_scores, with_w2vlab
from w2vlab.arrays import offsets
from w2vlab.text.corpus import Corpus, by_frequency, select_sentences
from w2vlab.vectors.embedding import Embedding

TWIN = "_twin"


def with_ids(corpus: Corpus, words: list[str], ids: np.ndarray, **changes: np.ndarray) -> Corpus:
    ranked, counts, ids = by_frequency(words, ids)
    return replace(corpus, words=ranked, counts=counts, ids=ids, **changes)  # type: ignore[arg-type]


def with_twins(corpus: Corpus, random: np.random.Generator) -> Corpus:
    frequent = np.flatnonzero(corpus.counts >= 20)
    chosen = random.permutation(frequent)[: min(500, len(frequent) // 4)]
    twins = np.arange(len(corpus.words))
    twins[chosen] = len(corpus.words) + np.arange(len(chosen))
    ids = np.where(random.random(len(corpus.ids)) < 0.5, twins[corpus.ids], corpus.ids)
    return with_ids(corpus, [*corpus.words, *(corpus.words[i] + TWIN for i in chosen)], ids)


def twin_score(embedding: Embedding) -> float:
    rows, units = embedding.rows, embedding.units
    pairs = [(rows[word], rows[word + TWIN]) for word in rows if word + TWIN in rows]
    ranks = [np.sum(units @ units[word] > units[twin] @ units[word] + 1e-6) for word, twin in pairs]
    return float(np.mean(1 / np.maximum(ranks, 1)))


def sorted_by_topic(corpus: Corpus) -> Corpus:
    """Sentences in the order of their rarest frequent word, so that its uses come in a burst."""
    frequent = np.where(corpus.counts[corpus.ids] >= 100, corpus.ids, 0)
    topics = np.maximum.reduceat(frequent, corpus.sentence_starts[:-1])
    return select_sentences(corpus, np.argsort(topics, kind="stable"))


def short_sentences(corpus: Corpus) -> Corpus:
    """A sentence end after every three words."""
    starts = np.union1d(corpus.sentence_starts, np.arange(0, len(corpus.ids), 3))
    return replace(corpus, sentence_starts=starts, document_starts=offsets([len(starts) - 1]))


def dominated(corpus: Corpus) -> Corpus:
    """One more word, which is a third of the text."""
    ids = np.insert(corpus.ids, np.arange(1, len(corpus.ids), 2), len(corpus.words))
    starts = corpus.sentence_starts + corpus.sentence_starts // 2
    return with_ids(corpus, [*corpus.words, "<filler>"], ids, sentence_starts=starts)


SHAPES = {
    "plain": lambda corpus: corpus,
    "sorted": sorted_by_topic,
    "short": short_sentences,
    "dominated": dominated,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", help="a text file, sotu or toy")
    parser.add_argument("--sizes", nargs="+", default=["100:5"], metavar="DIM:WINDOW")
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=["plain"])
    parser.add_argument("--english", action="store_true", help="add the three standard scores")
    parser.add_argument("--seeds", type=int, default=1)
    options = parser.parse_args()

    def result(runs: list[Timed]) -> Result:
        scores = [
            [twin_score(embedding), *(standard_scores(embedding) if options.english else ())]
            for _, embedding in runs
        ]
        return Result(float(np.mean([run.seconds for run in runs])), np.mean(scores, axis=0))

    twinned = with_twins(corpus_named(options.text), np.random.default_rng(0))
    for shape in options.shapes:
        corpus = SHAPES[shape](twinned)
        with tempfile.TemporaryDirectory() as folder:
            tokens = write_tokens(corpus, Path(folder))
            for size in options.sizes:
                dim, window = map(int, size.split(":"))
                seeds = [Shared(dim, window, seed=seed) for seed in range(options.seeds)]
                ours = result([with_w2vlab(corpus, "sgns", shared) for shared in seeds])
                peer = result([with_gensim(tokens, "sgns", shared) for shared in seeds])
                print_row(f"{corpus.name}, {shape}, {size}", ours, peer)


if __name__ == "__main__":
    main()
