"""Vectors on the command line, from a file or a stored run; w2vlab convert and w2vlab import."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from w2vlab.cli.console import progress_bar, tell
from w2vlab.cli.flags import Decorator, stacked
from w2vlab.errors import LabError
from w2vlab.text.corpus import Corpus
from w2vlab.vectors.embedding import Embedding
from w2vlab.vectors.formats.reading import Imported, read_vectors
from w2vlab.vectors.formats.writing import FORMATS, check_export, write_vectors
from w2vlab.vectors.pretrained import PRETRAINED, is_downloaded, pretrained
from w2vlab.workspace.entries import Entry
from w2vlab.workspace.store import Store

_SHORTEST_KEY = 4


def with_vectors(top_flag: str) -> Decorator:
    """Add VECTORS and the options for reading it, which are the arguments of `open_vectors`."""
    return stacked(
        click.argument("vectors"),
        click.option(
            top_flag, "top", type=click.IntRange(1), metavar="N", help="Use only the first N words."
        ),
        click.option("--member", metavar="NAME", help="Which file of a zip or a folder to read."),
        click.option("--encoding", help="The encoding of the file's words, if it is not UTF-8."),
    )


def read_file(vectors: str, **options: Any) -> Imported:
    with progress_bar("Reading") as progress:
        source = sys.stdin.buffer if vectors == "-" else vectors
        imported = read_vectors(source, progress=progress, **options)
    tell(*imported.repairs)
    return imported


def _is_file(vectors: str) -> bool:
    """A folder called english is likelier to hold texts than vectors; ./english names it."""
    path = Path(vectors)
    return vectors == "-" or (path.is_file() if vectors in PRETRAINED else path.exists())


def open_vectors(vectors: str, top: int | None, **options: Any) -> Embedding:
    if _is_file(vectors):
        return read_file(vectors, top=top, **options).embedding
    whole = named_vectors(vectors)
    if top is None:
        return whole
    counts = None if whole.counts is None else whole.counts[:top]
    return replace(whole, words=whole.words[:top], vectors=whole.vectors[:top], counts=counts)


def named_vectors(name: str) -> Embedding:
    """Pretrained vectors, or those of a stored run. A run that was given the same name wins."""
    if name in PRETRAINED and all(name not in entry.names for entry in Store().runs.entries()):
        if is_downloaded(name):
            return pretrained(name)
        with progress_bar("Downloading") as progress:
            return pretrained(name, progress=progress)
    entry = stored_run(name, f"There is no file or stored run called {name}.")
    from w2vlab.workspace.models import open_stored

    return open_stored(Store(), entry.key).embedding


def stored_run(text: str, if_absent: str) -> Entry:
    """The run with this name, this key or a key that starts so."""
    entries = Store().runs.entries()
    found = [entry for entry in entries if text in (*entry.names, entry.key)]
    if not found and len(text) >= _SHORTEST_KEY:
        found = [entry for entry in entries if entry.key.startswith(text)]
    if not found:
        raise LabError(f"{if_absent} `w2vlab runs` lists the stored runs.")
    if len(found) > 1:
        keys = ", ".join(entry.key for entry in found)
        raise LabError(f'"{text}" fits {len(found)} runs. Give one of their keys: {keys}.')
    return found[0]


with_format = click.option(
    "--format",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="By default the suffix decides: .bin, .glove.txt, .csv, .parquet, .tsv or .zip for the "
    "Embedding Projector, and word2vec text for any other. Add .gz, .bz2 or .xz to compress.",
)


def check_output(output: Path, format: str | None, inputs: Iterable[str]) -> None:
    """Refuse, before any work, a path that cannot be written or that holds an input."""
    for path in filter(Path.is_file, check_export(output, format)):
        for source in filter(Path.exists, map(Path, inputs)):
            if source.samefile(path) or source.resolve() in path.resolve().parents:
                raise LabError(f"Cannot write {path}: it is an input. Choose another name.")


def write_output(embedding: Embedding, output: Path, format: str | None) -> None:
    tell(*write_vectors(embedding, output, format))
    tell(f"Wrote {len(embedding):,} words in {embedding.dim} dimensions to {output}.")


@click.command()
@with_vectors("--top")
@click.argument("output", metavar="OUT", type=Path)
@with_format
def convert_command(vectors: str, output: Path, format: str | None, **options: Any) -> None:
    """Write VECTORS, a vector file, a stored run or english, to the file OUT."""
    check_output(output, format, [vectors])
    write_output(open_vectors(vectors, **options), output, format)


@click.command()
@with_vectors("--top")
@click.option("--name", help="What the lab calls it; by default the file's name.")
def import_command(vectors: str, name: str | None, **options: Any) -> None:
    """Store VECTORS, a vector file or a spaCy or model2vec folder, for use in the lab."""
    from w2vlab.workspace.models import save_vectors

    if vectors in PRETRAINED and not _is_file(vectors):
        embedding, repairs = Imported(open_vectors(vectors, **options), ())
    else:
        embedding, repairs = read_file(vectors, **options)
    key = save_vectors(Store(), embedding, name or Path(vectors).absolute().name, repairs)
    print(f"Stored {len(embedding):,} words in {embedding.dim} dimensions as run {key}.")


def given_or_trained(vectors: str | None, corpus: Corpus) -> Embedding:
    """The vectors that --vectors names or, without it, a default model of the text."""
    if vectors:
        return open_vectors(vectors, None)
    from w2vlab.training.methods import train

    with progress_bar("Training") as progress:
        return train(corpus, progress=progress).embedding
