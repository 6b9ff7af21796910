"""The verdict's thresholds, set against the measures of benchmarks.quality.

python -m benchmarks.verdict REFERENCE TEXT...

For good and bad settings, it prints Related as a share of what the same method reaches by default.
A run under a half of that should not be called sound, and one over four fifths should. It then
prints Halves by how often a word is used, from which the count that can be trusted follows.
"""

import argparse
from itertools import pairwise
from typing import Any

from benchmarks.quality import MIN_COUNT, overlaps, related
from benchmarks.training import corpus_named
from w2vlab.text.corpus import Corpus
from w2vlab.training.methods import train
from w2vlab.trust.change.sides import random_halves
from w2vlab.trust.verdict import verdict
from w2vlab.vectors.embedding import Embedding
from w2vlab.vectors.formats.reading import read_vectors

TRIALS: list[tuple[dict[str, Any], list[dict[str, Any]]]] = [
    ({"method": "sgns"}, [{"dim": 4}, {"dim": 32}, {"epochs": 1}, {"window": 20}]),
    ({"method": "sgns", "start": "random"}, [{"epochs": 1}, {"rate": 0.002}]),
    ({"method": "cbow"}, [{"epochs": 1}]),
    ({"method": "cbow", "start": "random"}, [{"epochs": 1}]),
    ({"method": "glove"}, [{"epochs": 2}, {"dim": 2}]),
    ({"method": "ppmi-svd"}, [{"dim": 2}, {"dim": 32}]),
]
"""Each method's usual settings, and the changes that are tried on it."""
USES = (10, 20, 40, 80, 160, 320, 10**9)


def judge_trials(corpus: Corpus, reference: Embedding) -> None:
    wrong = total = 0
    for usual, changes in TRIALS:
        best = 0.0
        for change in [{}, *changes]:
            run = train(corpus, min_count=MIN_COUNT, **usual, **change)
            score, judged = related(run.embedding, reference, corpus), verdict(run, corpus)
            share = score / (best := best or score)
            miss = share < 0.5 if judged.kind == "sound" else share > 0.8
            wrong, total = wrong + miss, total + 1
            shown = " ".join(each.shown for each in judged.measurements)
            print(f"| {usual | change} | {share:.0%} | {judged.kind}{' ✗' * miss} | {shown} |")
    print(f"{total - wrong} of {total} verdicts fit.")


def halves_by_uses(corpus: Corpus) -> None:
    halves = random_halves(corpus)
    first, second = (train(half).embedding for half in halves)
    uses, shares = overlaps(first, second, halves[0])
    bands = ((low, shares[(low <= uses) & (uses < high)]) for low, high in pairwise(USES))
    print("Halves from so many uses:", *(f"{low}: {s.mean():.0%}" for low, s in bands if len(s)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference")
    parser.add_argument("texts", nargs="+", help="text files, or sotu")
    options = parser.parse_args()
    reference = read_vectors(options.reference).embedding
    for corpus in map(corpus_named, options.texts):
        print(corpus)
        judge_trials(corpus, reference)
        halves_by_uses(corpus)


if __name__ == "__main__":
    main()
