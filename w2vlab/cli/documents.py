"""The commands that give each row of a file a result: w2vlab score, themes and label."""

from pathlib import Path
from typing import Any

import click
import pandas as pd

from w2vlab.analysis.documents.classification import learning_curve
from w2vlab.analysis.documents.index import index_documents
from w2vlab.analysis.documents.labels import describe_labels, predict_labels
from w2vlab.analysis.documents.themes import (
    MOST_THEMES,
    describe_themes,
    find_themes,
    theme_shares,
    theme_table,
)
from w2vlab.analysis.documents.word_lists import score_documents
from w2vlab.cli.console import print_table, progress_bar, tell
from w2vlab.cli.flags import stacked
from w2vlab.cli.lists import named_list
from w2vlab.cli.text import corpus_from, with_corpus
from w2vlab.cli.vectors import check_output, given_or_trained, open_vectors
from w2vlab.files.atomic import replacing
from w2vlab.files.spreadsheets import csv_bytes
from w2vlab.prose import counted
from w2vlab.text.corpus import Corpus
from w2vlab.text.metadata.filters import cells_of
from w2vlab.vectors.embedding import Embedding

with_rows = stacked(
    click.option("-o", "--output", type=Path, metavar="OUT", help="A CSV to write every row to."),
    click.option(
        "--vectors", help="A vector file or a stored run; by default, trained on the text."
    ),
    with_corpus,
)
"""The arguments that `_opened` takes."""


def _opened(values: dict[str, Any], column: str | None = None) -> tuple[Embedding, Corpus]:
    """The vectors and the text. A wrong output or column is refused before any training."""
    vectors = values["vectors"]
    if values["output"]:
        check_output(values["output"], "csv", filter(None, [*values["files"], vectors]))
    corpus = corpus_from(values)
    if column:
        cells_of(corpus, column)
    return given_or_trained(vectors, corpus), corpus


def _write(rows: pd.DataFrame, output: Path | None) -> None:
    if output:
        with replacing(output) as file:
            file.write(csv_bytes(rows))
        tell(f"Wrote {counted(len(rows), 'row')} to {output}.")


@click.command()
@click.option("--list", "name", metavar="NAME", required=True, help="A stored word list.")
@with_rows
def score_command(name: str, **values: Any) -> None:
    """Score each document of the FILEs by a word list, and print the ten nearest to it."""
    words = named_list(name).words
    rows = score_documents(index_documents(*_opened(values)), words)
    _write(rows, values["output"])
    print_table(rows.nlargest(10, "cosine")[["source", "uses", "per_1000", "cosine"]])


@click.command()
@click.option(
    "--count", type=click.IntRange(2, MOST_THEMES), default=10, help="The most themes to find."
)
@click.option("--by", "column", metavar="COLUMN", help="Print the themes' shares by this column.")
@with_rows
def themes_command(count: int, column: str | None, **values: Any) -> None:
    """Sort the documents of the FILEs into themes, named by their distinctive words."""
    index = index_documents(*_opened(values, column))
    with progress_bar("Finding themes") as progress:
        themes = find_themes(index, count, progress=progress)
    if values["output"]:
        _write(theme_table(themes, index), values["output"])
    print_table(theme_shares(themes, index, column).reset_index() if column else themes.table)
    tell(describe_themes(themes, index.by))


@click.command()
@click.option("--column", required=True, help="The column of labels, with some left blank.")
@click.option("--curve", is_flag=True, help="Print the learning curve in place of the accuracies.")
@click.option("--borrowed", metavar="VECTORS", help="Other vectors for the curve to compare.")
@with_rows
def label_command(column: str, curve: bool, borrowed: str | None, **values: Any) -> None:
    """Predict a column for each document of the FILEs, with a confidence."""
    embedding, corpus = _opened(values, column)
    with progress_bar("Labelling") as progress:
        labels = predict_labels(embedding, corpus, column, progress=progress)
    _write(labels.rows, values["output"])
    if curve or borrowed:
        other = open_vectors(borrowed, None) if borrowed else None
        print_table(learning_curve(embedding, corpus, column, other))
    else:
        print_table(labels.accuracy.table)
    tell(describe_labels(labels))
