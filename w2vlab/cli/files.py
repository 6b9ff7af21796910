"""w2vlab convert and w2vlab import"""

from pathlib import Path
from typing import Any

import click

from w2vlab.cli.outputs import check_output, with_format, write_output
from w2vlab.cli.sources import open_vectors, read_file, with_vectors
from w2vlab.workspace.store import Store


@click.command()
@with_vectors("--top")
@click.argument("output", metavar="OUT", type=Path)
@with_format
def convert_command(vectors: str, output: Path, format: str | None, **options: Any) -> None:
    """Write VECTORS, a vector file or a stored run, to the file OUT."""
    check_output(output, format, [vectors])
    write_output(open_vectors(vectors, **options), output, format)


@click.command()
@with_vectors("--top")
@click.option("--name", help="What the lab calls it; by default the file's name.")
def import_command(vectors: str, name: str | None, **options: Any) -> None:
    """Store the vector file VECTORS, so that it appears in the lab."""
    from w2vlab.workspace.models import save_vectors

    embedding, repairs = read_file(vectors, **options)
    key = save_vectors(Store(), embedding, name or Path(vectors).name, repairs)
    print(f"Stored {len(embedding):,} words in {embedding.dim} dimensions as run {key}.")
