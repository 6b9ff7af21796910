"""w2vlab convert and w2vlab import"""

from pathlib import Path
from typing import Any

import click

from w2vlab.cli.console import progress_bar, tell
from w2vlab.vectors.reading import read_vectors
from w2vlab.vectors.writing import write_vectors


@click.command()
@click.argument("source")
@click.argument("output")
def convert_command(source: str, output: str) -> None:
    imported = read_vectors(source)
    tell(*imported.repairs)
    write_vectors(imported.embedding, output)
