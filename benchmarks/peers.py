"""The other trainers, each in its fastest mode, on a file of the same tokens."""

import subprocess
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import numpy as np
from gensim.models import FastText, Word2Vec

from w2vlab.text.corpus import Corpus, sentences_of
from w2vlab.vectors.embedding import Embedding
from w2vlab.vectors.formats.reading import read_vectors


class Timed(NamedTuple):
    seconds: float
    embedding: Embedding


class Shared(NamedTuple):
    """The settings that both sides get, under w2vlab's names."""

    dim: int = 100
    window: int = 5
    min_count: int = 5
    threads: int = 2
    seed: int = 0


EPOCHS, NEGATIVES, SUBSAMPLE = 5, 5, 1e-3
GLOVE_EPOCHS, GLOVE_WINDOW, X_MAX = 15, 10, 10

GENSIM_SCRIPT = """
import sys
from gensim.models import Word2Vec
tokens, out, dim, window, threads = sys.argv[1:3] + [int(each) for each in sys.argv[3:]]
model = Word2Vec(corpus_file=tokens, sg=1, vector_size=dim, window=window, workers=threads)
model.wv.save_word2vec_format(out)
"""


def write_tokens(corpus: Corpus, folder: Path) -> Path:
    path = folder / "tokens.txt"
    with path.open("w", encoding="utf-8") as file:
        file.writelines(" ".join(sentence) + "\n" for sentence in sentences_of(corpus))
    return path


def with_gensim(
    tokens: Path, method: str, shared: Shared, subsample: float = SUBSAMPLE, epochs: int = EPOCHS
) -> Timed:
    """Training alone is timed: the vocabulary scan is left out."""
    model = (FastText if method == "fasttext" else Word2Vec)(
        sg=int(method != "cbow"),
        vector_size=shared.dim,
        window=shared.window,
        min_count=shared.min_count,
        workers=shared.threads,
        seed=shared.seed,
        negative=NEGATIVES,
        sample=subsample,
    )
    model.build_vocab(corpus_file=str(tokens))
    started = perf_counter()
    model.train(corpus_file=str(tokens), total_words=model.corpus_total_words, epochs=epochs)
    return Timed(perf_counter() - started, Embedding(model.wv.index_to_key, model.wv.vectors))


def with_fasttext(tokens: Path, shared: Shared) -> Timed:
    import fasttext

    started = perf_counter()
    model = fasttext.train_unsupervised(
        str(tokens),
        dim=shared.dim,
        ws=shared.window,
        minCount=shared.min_count,
        thread=shared.threads,
        epoch=EPOCHS,
        neg=NEGATIVES,
        t=SUBSAMPLE,
        verbose=0,
    )
    seconds = perf_counter() - started
    return Timed(seconds, Embedding(model.words, np.array([model[word] for word in model.words])))


def with_stanford(tokens: Path, build: Path, shared: Shared) -> Timed:
    """The four programs of Stanford's GloVe, as its demo runs them."""
    folder = tokens.parent

    def run(program: str, options: str, source: str, result: str) -> None:
        with (folder / source).open("rb") as stdin, (folder / result).open("wb") as stdout:
            command = [str(build.resolve() / program), "-verbose", "0", *options.split()]
            subprocess.run(
                command, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE, cwd=folder, check=True
            )

    started = perf_counter()
    run("vocab_count", f"-min-count {shared.min_count}", tokens.name, "vocab")
    run(
        "cooccur", f"-memory 4 -vocab-file vocab -window-size {shared.window}", tokens.name, "pairs"
    )
    run("shuffle", f"-memory 4 -seed {shared.seed + 1}", "pairs", "shuffled")
    fitting = (
        f"-input-file shuffled -vocab-file vocab -save-file glove -binary 0 -x-max {X_MAX} "
        f"-iter {GLOVE_EPOCHS} -vector-size {shared.dim} -threads {shared.threads} "
        f"-seed {shared.seed + 1}"
    )
    run("glove", fitting, "vocab", "log")
    return Timed(perf_counter() - started, read_vectors(folder / "glove.txt").embedding)
