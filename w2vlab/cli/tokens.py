"""w2vlab tokens"""

import sys
from typing import Any

import click
import numpy as np

from w2vlab.cli.corpora import corpus_from, with_corpus

_WORDS_AT_ONCE = 1 << 18


@click.command()
@with_corpus
def tokens_command(**values: Any) -> None:
    """Print the text as read, before the minimum count: one sentence a line.

    A FILE may be a folder, or - for standard input.
    """
    corpus = corpus_from(values)
    # Each word has two spellings: one within a sentence, and one that ends the line.
    spellings = np.array([word + end for end in " \n" for word in corpus.words], object)
    ids = corpus.ids.copy()
    ids[corpus.sentence_starts[1:] - 1] += len(corpus.words)
    for start in range(0, len(ids), _WORDS_AT_ONCE):
        text = "".join(spellings[ids[start : start + _WORDS_AT_ONCE]].tolist())
        sys.stdout.buffer.write(text.encode())
