"""Time reading and writing vector files beside gensim.

python benchmarks/vector_files.py [--words 400000] [--dim 100] [--no-gensim-writing]
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from gensim.models import KeyedVectors

from w2vlab.vectors.embedding import Embedding
from w2vlab.vectors.formats.reading import read_vectors
from w2vlab.vectors.formats.writing import FORMATS, write_vectors
from w2vlab.words.lookup import near_spellings

GENSIM_READS = {"word2vec": False, "binary": True}
"""The formats raced against gensim, with its `binary` argument."""


def made_up_vectors(words: int, dim: int) -> Embedding:
    """Five decimals, as in the published GloVe and fastText files."""
    random = np.random.default_rng(0)
    letters = random.integers(ord("a"), ord("z") + 1, (2 * words, 12), np.uint8)
    lengths = random.integers(3, 13, 2 * words)
    spelt = (row[:length].tobytes().decode() for row, length in zip(letters, lengths, strict=True))
    vectors = random.normal(0, 0.5, (words, dim)).round(5)
    return Embedding(tuple(dict.fromkeys(spelt))[:words], vectors)


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def report(task: str, seconds: float, peer_seconds: float | None = None) -> None:
    peer = f"{peer_seconds:8.2f} s {peer_seconds / seconds:6.1f}x" if peer_seconds else ""
    print(f"{task:28}{seconds:7.2f} s {peer}", flush=True)


def race(embedding: Embedding, format: str, path: Path, gensim_writing: bool) -> None:
    writing, _ = timed(partial(write_vectors, embedding, path))
    reading, (ours, _) = timed(partial(read_vectors, path))
    np.testing.assert_array_equal(ours.vectors, embedding.vectors)
    peer_reading = peer_writing = None
    if (binary := GENSIM_READS.get(format)) is not None:
        peer_reading, peer = timed(partial(KeyedVectors.load_word2vec_format, path, binary=binary))
        np.testing.assert_array_equal(ours.vectors, peer.vectors)
        if gensim_writing:
            peer_writing, _ = timed(partial(peer.save_word2vec_format, path, binary=binary))
    report(f"Read {FORMATS[format].label}", reading, peer_reading)
    report(f"Write {FORMATS[format].label}", writing, peer_writing)
    path.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=400_000)
    parser.add_argument("--dim", type=int, default=100)
    parser.add_argument("--gensim-writing", action=argparse.BooleanOptionalAction, default=True)
    arguments = parser.parse_args()
    embedding = made_up_vectors(arguments.words, arguments.dim)
    print(f"{f'{len(embedding):,} x {embedding.dim}':28}{'w2vlab':>9} {'gensim':>10}")
    with tempfile.TemporaryDirectory() as folder:
        for key, format in FORMATS.items():
            race(embedding, key, Path(folder, f"vectors{format.suffix}"), arguments.gensim_writing)
    report(
        "Near spellings of a typo",
        timed(partial(near_spellings, embedding.lexicon, "neighbuor"))[0],
    )


if __name__ == "__main__":
    main()
