"""The reliability check on the State of the Union addresses, beside three gensim runs.

python benchmarks/reliability.py [--threads 2] [--gensim-runs 3]
"""

import argparse
import tempfile
import time
from pathlib import Path
from typing import Any

from gensim.models import Word2Vec

from w2vlab.text.corpus import Corpus, sentences_of
from w2vlab.text.examples import example_corpus
from w2vlab.training.methods import train
from w2vlab.trust.stability import RUNS, SEEDS, reliable_neighbours, rerun

SETTINGS: dict[str, Any] = {
    "dim": 100,
    "window": 5,
    "negatives": 5,
    "epochs": 5,
    "min_count": 5,
    "subsample": 1e-3,
}
GENSIM_NAMES = {"dim": "vector_size", "negatives": "negative", "subsample": "sample"}
ALLOWED_RUNS = 3


def with_w2vlab(corpus: Corpus, threads: int) -> tuple[float, float]:
    """Seconds for the resampled runs, resampling included, and for the whole check."""
    run = train(corpus, "sgns", threads=threads, **SETTINGS)
    started, resampled = time.perf_counter(), 0.0

    def note_time(done: float, loss: float | None) -> None:
        nonlocal resampled
        if done < RUNS / (RUNS + SEEDS) + 1e-9:
            resampled = time.perf_counter() - started

    reliable_neighbours(rerun(corpus, run, progress=note_time), "liberty")
    return resampled, time.perf_counter() - started


def with_gensim(corpus: Corpus, threads: int, runs: int) -> float:
    """Mean seconds of training in corpus_file mode; the vocabulary scan is left out."""
    seconds, same = 0.0, {GENSIM_NAMES.get(name, name): each for name, each in SETTINGS.items()}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "tokens.txt"
        path.write_text("".join(" ".join(each) + "\n" for each in sentences_of(corpus)), "utf-8")
        for seed in range(runs):
            model = Word2Vec(sg=1, workers=threads, seed=seed, **same)
            model.build_vocab(corpus_file=str(path))
            started = time.perf_counter()
            model.train(
                corpus_file=str(path), total_words=model.corpus_total_words, epochs=model.epochs
            )
            seconds += time.perf_counter() - started
    return seconds / runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--gensim-runs", type=int, default=3, help="how many to average")
    arguments = parser.parse_args()
    corpus = example_corpus("sotu")
    resampled, whole = with_w2vlab(corpus, arguments.threads)
    peer = with_gensim(corpus, arguments.threads, arguments.gensim_runs)
    for name, seconds in {
        f"w2vlab, {RUNS} resampled runs": resampled,
        f"w2vlab, with {SEEDS} new seeds too": whole,
        f"gensim, {ALLOWED_RUNS} runs": ALLOWED_RUNS * peer,
    }.items():
        print(f"{name:32}{seconds:6.1f} s = {seconds / peer:.2f} gensim runs")
    print("The target is", "met." if resampled <= ALLOWED_RUNS * peer else "missed.")


if __name__ == "__main__":
    main()
