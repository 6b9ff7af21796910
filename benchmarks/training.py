"""Each trainer beside its peer, on the same tokens, settings and threads.

python -m benchmarks.training FILE|sotu [--rows sgns cbow ...] [--glove PATH/build] [--seeds 3]
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
from gensim.test.utils import datapath

from benchmarks import peers
from benchmarks.peers import Shared, Timed
from w2vlab.analysis.evaluation.scores import evaluate
from w2vlab.text.corpus import Corpus
from w2vlab.text.examples import EXAMPLES, example_corpus
from w2vlab.text.reading import read_corpus
from w2vlab.training.methods import train
from w2vlab.vectors.embedding import Embedding
from w2vlab.vectors.formats.reading import read_vectors

ROWS = (
    "sgns",
    "sgns-reach",
    "sgns-random",
    "process",
    "cbow-reach",
    "ppmi-svd",
    "fasttext",
    "glove",
)
TOLERANCE = 0.01


class Result(NamedTuple):
    seconds: float
    scores: np.ndarray

    def as_good_as(self, peer: "Result") -> bool:
        return not np.any(self.scores < peer.scores - TOLERANCE)

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s | " + " / ".join(f"{each:.3f}" for each in self.scores)


def standard_scores(embedding: Embedding) -> list[float]:
    """WordSim-353, SimLex-999, and the Google analogies among the top 30,000 words."""
    sets = {"wordsim353.tsv": 300_000, "simlex999.txt": 300_000, "questions-words.txt": 30_000}
    return [evaluate(embedding, datapath(name), top=top).score[0] for name, top in sets.items()]


def corpus_named(name: str) -> Corpus:
    return example_corpus(name) if name in EXAMPLES else read_corpus(name)


def with_w2vlab(corpus: Corpus, method: str, shared: Shared, **more: Any) -> Timed:
    if method in ("sgns", "cbow", "fasttext"):
        more = {"subsample": peers.SUBSAMPLE, "device": "cpu", **more}
    run = train(corpus, method, **shared._asdict(), **more)
    return Timed(run.seconds, run.embedding)


def whole_process(tokens: Path, shared: Shared, ours: bool) -> Timed:
    """From starting Python to a written word2vec text file. w2vlab also stores and judges it."""
    out = tokens.with_name("vectors.txt")
    command = ["-c", peers.GENSIM_SCRIPT, tokens, out, shared.dim, shared.window, shared.threads]
    if ours:
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in shared._asdict().items()]
        command = ["-m", "w2vlab", "train", tokens, "-o", out, *flags]
    with tempfile.TemporaryDirectory() as home:
        started = perf_counter()
        environment = {**os.environ, "W2VLAB_HOME": home}
        arguments = [sys.executable, *map(str, command)]
        subprocess.run(arguments, env=environment, capture_output=True, check=True)
        seconds = perf_counter() - started
    return Timed(seconds, read_vectors(out).embedding)


def races(
    corpus: Corpus, tokens: Path, options: argparse.Namespace
) -> Iterator[tuple[str, Result, Result]]:
    """Each row's name, w2vlab's result and the peer's."""

    def mean(trainer: Callable[[Shared], Timed], window: int = options.window) -> Result:
        runs = [
            trainer(Shared(options.dim, window, threads=options.threads, seed=seed))
            for seed in range(options.seeds)
        ]
        scores = [standard_scores(run.embedding) for run in runs]
        return Result(float(np.mean([run.seconds for run in runs])), np.mean(scores, axis=0))

    @cache
    def gensim(method: str) -> Result:
        return mean(lambda shared: peers.with_gensim(tokens, method, shared))

    @cache
    def ours(method: str, **more: Any) -> Result:
        return mean(lambda shared: with_w2vlab(corpus, method, shared, **more))

    for row in options.rows:
        method = row.removesuffix("-reach")
        if row.endswith("-reach"):
            for epochs in range(1, 9):
                if ours(method, epochs=epochs).as_good_as(gensim(method)):
                    break
            yield (
                f"{method}, {epochs} epochs to gensim's 5",
                ours(method, epochs=epochs),
                gensim(method),
            )
        elif row == "sgns":
            yield "sgns, by default", ours(row), gensim(row)
        elif row == "sgns-random":
            textbook = ours("sgns", start="random", epochs=peers.EPOCHS)
            yield "sgns, random start and same epochs", textbook, gensim("sgns")
        elif row == "ppmi-svd":
            yield "ppmi-svd to gensim's sgns", ours(row), gensim("sgns")
        elif row == "process":
            mine = mean(lambda shared: whole_process(tokens, shared, ours=True))
            yield "whole process", mine, mean(lambda each: whole_process(tokens, each, ours=False))
        elif row == "fasttext":
            yield "subwords to gensim's", ours(row), gensim(row)
            if find_spec("fasttext"):
                theirs = mean(lambda shared: peers.with_fasttext(tokens, shared))
                yield "subwords to fastText", ours(row), theirs
        elif options.glove:
            window = peers.GLOVE_WINDOW
            mine = mean(partial(with_w2vlab, corpus, "glove", epochs=peers.GLOVE_EPOCHS), window)
            theirs = mean(lambda shared: peers.with_stanford(tokens, options.glove, shared), window)
            yield "glove to Stanford's", mine, theirs
        else:
            print("| glove | skipped: --glove takes the build folder of Stanford's GloVe |")


def print_row(name: str, ours: Result, peer: Result) -> None:
    verdict = "yes" if ours.as_good_as(peer) else "no"
    print(
        f"| {name} | {peer.seconds / ours.seconds:.1f}x | {verdict} | {ours} | {peer} |", flush=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", help="a text file, or sotu")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=ROWS)
    parser.add_argument("--glove", type=Path, help="the build folder of Stanford's GloVe")
    for name, default in {"seeds": 1, "dim": 100, "window": 5, "threads": 2}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    corpus = corpus_named(options.text)
    print(corpus, "\nScores are WordSim-353 / SimLex-999 / Google analogies.\n")
    print("| Work | Speed | As good | w2vlab | Scores | Peer | Scores |")
    with tempfile.TemporaryDirectory() as folder:
        for row in races(corpus, peers.write_tokens(corpus, Path(folder)), options):
            print_row(*row)


if __name__ == "__main__":
    main()
