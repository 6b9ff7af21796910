"""How good the neighbours are, on texts too small for the standard sets to tell.

python -m benchmarks.quality REFERENCE TEXT... [--method sgns] [--borrow english]

REFERENCE is large outside vectors in the texts' language, such as a spaCy model's folder. Each
measure is about a word's ten nearest, for 1,200 words used ten times or more, bar the commonest 50:

Related  the share that the reference puts among its own fifty nearest;
Seeds    the share that two seeds have in common;
Halves   the share that models of two independent halves of the text have in common.
"""

import argparse
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks import peers
from benchmarks.training import corpus_named, standard_scores
from w2vlab.analysis.neighbours import neighbour_rows, overlap_shares, unit_vectors
from w2vlab.text.corpus import Corpus
from w2vlab.training.methods import train
from w2vlab.trust.change.sides import random_halves
from w2vlab.vectors.embedding import Embedding
from w2vlab.vectors.formats.reading import read_vectors

ASKED, COMMONEST, FEWEST_USES, MIN_COUNT = 1200, 50, 10, 5


def overlaps(
    first: Embedding, second: Embedding, corpus: Corpus, wide: int = 10, fewest: int = FEWEST_USES
) -> tuple[np.ndarray, np.ndarray]:
    """For each asked word, its count, and the share of its ten nearest in the second's `wide`."""
    counts = {
        word: count
        for word, count in zip(corpus.words, corpus.counts, strict=True)
        if count >= MIN_COUNT and word in first.rows and word in second
    }
    uses = np.array(list(counts.values()))
    eligible = np.flatnonzero(uses >= fewest)[COMMONEST:]
    asked = np.random.default_rng(0).permutation(eligible)[:ASKED]
    near, others = (
        neighbour_rows(unit_vectors(each, counts), asked, top)
        for each, top in ((first, 10), (second, wide))
    )
    return uses[asked], overlap_shares(near, others)


def related(embedding: Embedding, reference: Embedding, corpus: Corpus) -> float:
    return float(overlaps(embedding, reference, corpus, wide=50)[1].mean())


def measures(corpus: Corpus, reference: Embedding, **settings: Any) -> list[float]:
    """Related, Seeds and Halves, then the three standard scores."""
    halves = random_halves(corpus)
    one, again, first, second = (
        train(text, min_count=MIN_COUNT, seed=seed, **settings).embedding
        for text, seed in ((corpus, 0), (corpus, 1), (halves[0], 2), (halves[1], 3))
    )
    return [
        related(one, reference, corpus),
        overlaps(one, again, corpus)[1].mean(),
        overlaps(first, second, halves[0])[1].mean(),
        *standard_scores(one),
    ]


def gensim_measures(corpus: Corpus, reference: Embedding, method: str) -> list[float]:
    """gensim's defaults, but for 20 epochs on under a million words. It is trained only once."""
    epochs = 20 if len(corpus.ids) < 1_000_000 else 5
    with tempfile.TemporaryDirectory() as folder:
        tokens = peers.write_tokens(corpus, Path(folder))
        embedding = peers.with_gensim(tokens, method, peers.Shared(), epochs=epochs).embedding
    return [related(embedding, reference, corpus), np.nan, np.nan, *standard_scores(embedding)]


def print_row(name: str, values: Sequence[float]) -> None:
    print(f"| {name} |", " | ".join(f"{value:.3f}" for value in values), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference")
    parser.add_argument("texts", nargs="+", help="text files, or sotu")
    parser.add_argument("--method", default="sgns")
    parser.add_argument("--borrow", metavar="START", help="also build on these vectors")
    options = parser.parse_args()
    reference, method = read_vectors(options.reference).embedding, options.method
    print("| Model | Related | Seeds | Halves | WordSim-353 | SimLex-999 | Analogies |")
    for corpus in map(corpus_named, options.texts):
        print(corpus)
        print_row("default", measures(corpus, reference, method=method))
        if method in ("sgns", "cbow", "fasttext"):
            print_row("random start", measures(corpus, reference, method=method, start="random"))
            print_row("gensim", gensim_measures(corpus, reference, method))
        if options.borrow:
            run = train(corpus, method, min_count=MIN_COUNT, start=options.borrow)
            print_row("borrowing", [related(run.embedding, reference, corpus)])


if __name__ == "__main__":
    main()
