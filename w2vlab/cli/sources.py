"""VECTORS on the command line: a vector file, or else a stored run."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from w2vlab.cli.console import progress_bar, tell
from w2vlab.cli.flags import Decorator, stacked
from w2vlab.errors import LabError
from w2vlab.vectors.embedding import Embedding
from w2vlab.vectors.reading import Imported, read_vectors
from w2vlab.workspace.shelf import Entry
from w2vlab.workspace.store import Store

_SHORTEST_KEY = 4


def with_vectors(top_flag: str) -> Decorator:
    """Add VECTORS and the options for reading it, which are the arguments of `open_vectors`."""
    return stacked(
        click.argument("vectors"),
        click.option(
            top_flag, "top", type=click.IntRange(1), metavar="N", help="Use only the first N words."
        ),
        click.option("--member", metavar="NAME", help="Which file of a zip to read."),
        click.option("--encoding", help="The encoding of the file's words, if it is not UTF-8."),
    )


def read_file(vectors: str, **options: Any) -> Imported:
    with progress_bar("Reading") as progress:
        source = sys.stdin.buffer if vectors == "-" else vectors
        imported = read_vectors(source, progress=progress, **options)
    tell(*imported.repairs)
    return imported


def open_vectors(vectors: str, top: int | None, **options: Any) -> Embedding:
    if vectors == "-" or Path(vectors).exists():
        return read_file(vectors, top=top, **options).embedding
    entry = stored_run(vectors, f"There is no file or stored run called {vectors}.")
    from w2vlab.workspace.models import open_stored

    whole = open_stored(Store(), entry.key).embedding
    counts = None if whole.counts is None else whole.counts[:top]
    return replace(whole, words=whole.words[:top], vectors=whole.vectors[:top], counts=counts)


def stored_run(text: str, if_absent: str) -> Entry:
    """The run with this name, this key or a key that starts so."""
    entries = Store().runs.entries()
    found = [entry for entry in entries if text in (entry.name, entry.key)]
    if not found and len(text) >= _SHORTEST_KEY:
        found = [entry for entry in entries if entry.key.startswith(text)]
    if not found:
        raise LabError(f"{if_absent} `w2vlab runs` lists the stored runs.")
    if len(found) > 1:
        keys = ", ".join(entry.key for entry in found)
        raise LabError(f'"{text}" fits {len(found)} runs. Give one of their keys: {keys}.')
    return found[0]
