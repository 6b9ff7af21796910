"""The arguments of every command that reads text."""

import sys
from pathlib import Path
from typing import Any

import click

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
