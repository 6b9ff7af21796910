"""Reading and training in one process: time, its estimate, peak memory, and the wait for Cancel.

python -m benchmarks.scale FILE|sotu|toy [--method sgns] [--epochs N]
python -m benchmarks.scale FILE --grow 10 OUT     writes a text ten times as long; a .csv keeps
                                                  its documents and their columns
"""

import argparse
import resource
from pathlib import Path
from time import perf_counter

import numpy as np
import pandas as pd

from w2vlab.text.corpus import Corpus
from w2vlab.text.examples import EXAMPLES, example_corpus
from w2vlab.text.reading import read_corpus
from w2vlab.training.methods import METHODS, estimate_seconds, fit, settings_for


def grow(corpus: Corpus, copies: int, out: Path) -> None:
    """Each copy swaps words of like frequency, so that it brings new pairs as new text would."""
    random, ranks = np.random.default_rng(0), np.arange(len(corpus.words))
    with out.open("w", encoding="utf-8", newline="") as file:
        for copy in range(copies):
            swapped = np.argsort(ranks * random.uniform(0.9, 1.1, len(ranks)))
            words = np.array(corpus.words, object)[swapped][corpus.ids]
            words[corpus.sentence_starts[1:] - 1] += "\n"
            if out.suffix == ".csv":
                documents = np.split(words, corpus.sentence_starts[corpus.document_starts[1:-1]])
                texts = [" ".join(each).replace("\n ", ".\n\n") for each in documents]
                table = pd.DataFrame({**corpus.metadata, "text": texts})
                table.to_csv(file, header=not copy, index=False)
            else:
                file.write(" ".join(words))


def measure(corpus: Corpus, method: str, epochs: int | None) -> None:
    settings = settings_for(corpus, method, epochs=epochs)
    estimate, calls = estimate_seconds(corpus, settings), []
    run = fit(corpus, settings, lambda done, loss: calls.append(perf_counter()))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    print(
        f"{method}, {len(run.embedding):,} vectors: {run.seconds:.2f} s, estimated {estimate:.2f}; "
        f"peak {peak / 1e9:.2f} GB, of which training's estimate is "
        f"{METHODS[method].cost(settings, corpus).bytes / 1e9:.2f}; "
        f"Cancel waits at most {np.diff(calls).max():.2f} s",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", help="a text file, sotu or toy")
    parser.add_argument("--method", nargs="+", choices=METHODS, default=["sgns"])
    parser.add_argument("--epochs", type=int)
    parser.add_argument("--grow", nargs=2, metavar=("COPIES", "OUT"))
    options = parser.parse_args()
    started = perf_counter()
    corpus = example_corpus(options.text) if options.text in EXAMPLES else read_corpus(options.text)
    print(f"{corpus}, read in {perf_counter() - started:.1f} s")
    if options.grow:
        grow(corpus, int(options.grow[0]), Path(options.grow[1]))
    else:
        for method in options.method:
            measure(corpus, method, options.epochs)


if __name__ == "__main__":
    main()
