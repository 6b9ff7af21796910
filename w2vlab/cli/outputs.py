"""The vector file that a command writes."""

from collections.abc import Iterable
from pathlib import Path

import click

from w2vlab.cli.console import tell
from w2vlab.errors import LabError
from w2vlab.vectors.embedding import Embedding
from w2vlab.vectors.writing import FORMATS, check_export, write_vectors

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
