"""The arguments of every command that reads text, and w2vlab tokens."""

import sys
from pathlib import Path
from typing import Any

import click
import numpy as np

from w2vlab.cli.console import progress_bar, tell
from w2vlab.cli.flags import given, stacked, with_options
from w2vlab.options import options_of
from w2vlab.text.corpus import Corpus
from w2vlab.text.examples import EXAMPLES, example_corpus
from w2vlab.text.reading import Source, read_corpus
from w2vlab.text.report import warnings_of
from w2vlab.text.settings import ReadSettings

with_corpus = stacked(
    click.argument("files", nargs=-1, metavar="FILE..."),
    click.option(
        "--example", type=click.Choice(list(EXAMPLES)), help="A built-in corpus, in place of files."
    ),
    with_options(options_of(ReadSettings)),
)
"""The arguments that `corpus_from` takes."""


def corpus_from(values: dict[str, Any]) -> Corpus:
    """Read the corpus that these arguments describe, and remove them from `values`."""
    files, example = values.pop("files"), values.pop("example")
    settings = given({each.name: values.pop(each.name) for each in options_of(ReadSettings)})
    if bool(files) == bool(example):
        raise click.UsageError(f"Give either files or --example {'|'.join(EXAMPLES)}.")
    if example:
        return example_corpus(example, **settings)
    with progress_bar("Reading") as progress:
        corpus = read_corpus(*map(_source, files), progress=progress, **settings)
    tell(*warnings_of(corpus.report))
    return corpus


def _source(name: str) -> Source | Path:
    if name == "-":
        return Source("standard input", sys.stdin.buffer.read())
    return Path(name)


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
