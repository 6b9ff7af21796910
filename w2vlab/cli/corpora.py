"""The arguments of every command that reads text."""

from pathlib import Path
from typing import Any

import click

from w2vlab.cli.console import progress_bar, tell
from w2vlab.cli.flags import given, with_options
from w2vlab.options import options_of
from w2vlab.text.corpus import Corpus
from w2vlab.text.examples import EXAMPLES, example_corpus
from w2vlab.text.reading import Source, read_corpus
from w2vlab.text.settings import ReadSettings


def with_corpus(command: Any) -> Any:
    """Add FILES, --example and the reading options, for `corpus_from` to take."""
    command = with_options(options_of(ReadSettings))(command)
    command = click.option(
        "--example", type=click.Choice(list(EXAMPLES)), help="A built-in corpus, in place of files."
    )(command)
    return click.argument("files", nargs=-1, metavar="FILE...")(command)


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
    for file in corpus.report.files:
        if file.skipped:
            tell(f"Skipped {file.name}: {file.skipped}")
        tell(*(f"{file.name}: {note}" for note in file.notes))
    return corpus


def _source(name: str) -> Source | Path:
    if name == "-":
        return Source("standard input", click.get_binary_stream("stdin").read())
    return Path(name)
