"""Reading and tokenising a text file, beside gensim's simple_preprocess and build_vocab.

python benchmarks/reading.py FILE [--repeats 3]
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

from gensim.models import Word2Vec
from gensim.utils import simple_preprocess

from w2vlab.text.reading import read_corpus


def with_w2vlab(path: Path) -> int:
    return len(read_corpus(path).ids)


def with_gensim(path: Path) -> int:
    model = Word2Vec()
    with path.open(encoding="utf-8", errors="replace") as lines:
        model.build_vocab(map(simple_preprocess, lines))  # Streamed, which is its fastest way.
    return model.corpus_total_words


def measure(read: Callable[[Path], int], path: Path) -> tuple[float, float, int]:
    """Seconds on the clock, seconds of all cores together, and words."""
    clock, processor = time.perf_counter(), time.process_time()
    words = read(path)
    return time.perf_counter() - clock, time.process_time() - processor, words


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--repeats", type=int, default=3, help="the best is reported")
    arguments = parser.parse_args()
    seconds = {}
    for name, read in {"w2vlab": with_w2vlab, "gensim": with_gensim}.items():
        runs = [measure(read, arguments.file) for _ in range(arguments.repeats)]
        seconds[name], processor, words = min(runs)
        print(f"{name:8}{seconds[name]:7.2f} s ({processor:.2f} s of processor), {words:,} words")
    print(f"w2vlab takes {seconds['w2vlab'] / seconds['gensim']:.2f} of gensim's time.")


if __name__ == "__main__":
    main()
