"""w2vlab change and w2vlab changes"""

from typing import Any

import click

from w2vlab.analysis.word_filter import CONTENT_WORDS, WordFilter
from w2vlab.cli.console import print_table, progress_bar, tell
from w2vlab.cli.queries import with_word_filter
from w2vlab.cli.text import corpus_from, with_corpus
from w2vlab.cli.vectors import given_or_trained
from w2vlab.text.concordance import id_of
from w2vlab.text.metadata.filters import cells_of
from w2vlab.text.metadata.groups import parse_bins
from w2vlab.trust.change.difference import difference
from w2vlab.trust.change.scan import changes
from w2vlab.trust.change.sides import POSITION, split_corpus, with_positions
from w2vlab.trust.change.trajectory import trajectory
from w2vlab.trust.change.uses import TELLING_WORDS, WINDOW
from w2vlab.words.lists import parse_words, split_items

with_seed = click.option("--seed", default=0, type=click.IntRange(0), help="For the shuffles.")


@click.command()
@click.option("--word", "words", multiple=True, required=True, help="Several go with --between.")
@click.option("--over", metavar="COLUMN", help="Follow the word over this column, or position.")
@click.option("--toward", multiple=True, help='A word, a list "army + navy" or an axis war-peace.')
@click.option("--between", metavar="COLUMN", help="Compare the groups of this column.")
@click.option("--groups", metavar="A,B,...", default="", help="Only these groups.")
@click.option("--within", metavar="COLUMN", help="Hold this column fixed.")
@click.option("--cluster", metavar="COLUMN", help="Count documents alike in this column as one.")
@click.option("--bins", default="", help="A number of periods, or their edges: 1790,1900,2030.")
@click.option("--vectors", help="A vector file or a stored run. Without it, a model is trained.")
@click.option("--window", default=WINDOW, show_default=True, help="Context words on each side.")
@with_seed
@with_word_filter(TELLING_WORDS)
@with_corpus
def change_command(
    words: tuple[str, ...], over: str | None, between: str | None, bins: str, **values: Any
) -> None:
    """Follow a word --over a column such as the year, or compare its use --between groups.

    The table goes to standard output; the conclusion, warnings and method to standard error.
    """
    toward, vectors = values.pop("toward"), values.pop("vectors")
    compared: dict[str, Any] = {
        name: values.pop(name) or None for name in ("groups", "within", "cluster")
    }
    asked = [word for typed in words for word in parse_words(typed)]
    if not (by := over or between) or (over and between):
        raise click.UsageError("Give either --over or --between, with a column.")
    if over and (len(asked) != 1 or any(compared.values())):
        raise click.UsageError("--over takes one word, and no --groups, --within or --cluster.")
    if between and toward:
        raise click.UsageError("--toward goes with --over.")
    corpus = corpus_from(values)
    placed = with_positions(corpus) if by == POSITION else corpus
    # A slip of the pen should not wait for the training.
    for column in filter(None, (by, compared["within"], compared["cluster"])):
        cells_of(placed, column)
    if len(asked) == 1:
        id_of(corpus, asked[0])
    embedding, values["bins"] = given_or_trained(vectors, corpus), parse_bins(bins)
    if over:
        followed = trajectory(embedding, placed, asked[0], by, toward, **values)
        print_table(followed.table)
        near = [
            f"{row.group}: {row.neighbours or row.note}" for row in followed.periods.itertuples()
        ]
        tell(*near, followed.summary, *followed.warnings, followed.methods)
        return
    compared["groups"] = split_items(compared["groups"] or "") or None
    with progress_bar("Shuffling") as progress:
        found = difference(embedding, placed, asked, by, **compared, **values, progress=progress)
    print_table(found.table)
    marks = [f"{side.word}, {side.group}: {side.marks}" for side in found.sides.itertuples()]
    tell(*marks, found.summary, *found.warnings, found.methods)


@click.command()
@click.option("--side", metavar="FILTER", help="The documents of one side, such as year<1900.")
@click.option("--against", metavar="FILTER", default="", help="The other side; else all the rest.")
@click.option("--top", default=30, show_default=True, type=click.IntRange(0), help="0 lists all.")
@with_seed
@with_word_filter(CONTENT_WORDS)
@with_corpus
def changes_command(
    side: str | None, against: str, top: int, seed: int, word_filter: WordFilter, **values: Any
) -> None:
    """Rank words by how differently two FILEs use them, or two parts of one text (--side)."""
    if side:
        sides = split_corpus(corpus_from(values), side, against)
    elif len(values["files"]) == 2 and not against:
        first, second = (corpus_from(values | {"files": (file,)}) for file in values["files"])
        sides = first, second
    else:
        raise click.UsageError("Give two files or folders, or choose one side with --side.")
    with progress_bar("Comparing") as progress:
        found = changes(*sides, word_filter=word_filter, seed=seed, progress=progress)
    print_table(found.table.head(top) if top else found.table)
    tell(found.summary, found.methods)
