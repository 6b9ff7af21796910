"""w2vlab neighbours, w2vlab analogy and w2vlab evaluate"""

from functools import wraps
from typing import Any

import click
import pandas as pd

from w2vlab.analysis.analogies.answers import RULES, analogy
from w2vlab.analysis.analogies.sums import parse_sum
from w2vlab.analysis.neighbours import neighbours
from w2vlab.analysis.word_filter import EVERY_WORD, WordFilter
from w2vlab.cli.console import print_table, progress_bar, tell
from w2vlab.cli.flags import Decorator, flag, stacked
from w2vlab.cli.vectors import open_vectors, with_vectors
from w2vlab.options import options_of
from w2vlab.prose import listed
from w2vlab.trust.rarity import rare_notice
from w2vlab.vectors.embedding import find_row

with_answers = click.option(
    "--top", "answers", default=10, show_default=True, help="How many words to list."
)


def with_word_filter(default: WordFilter = EVERY_WORD) -> Decorator:
    """Add --min-uses, --no-numbers and so on. The command receives them as `word_filter`."""
    options = options_of(WordFilter)

    def gather(command: Any) -> Any:
        @wraps(command)
        def run(**values: Any) -> Any:
            chosen = {each.name: values.pop(each.name) for each in options}
            return command(word_filter=WordFilter(**chosen), **values)

        return run

    flags = [
        click.option(
            flag(each.name) + f"/{flag(each.name.removeprefix('no_'))}" * (each.kind is bool),
            default=getattr(default, each.name),
            show_default=True,
            help=each.help,
        )
        for each in options
    ]
    return stacked(*flags, gather)


@click.command()
@with_vectors("--vocabulary")
@click.argument("word")
@with_answers
@with_word_filter()
def neighbours_command(word: str, answers: int, word_filter: WordFilter, **source: Any) -> None:
    """List the words nearest to WORD by cosine. VECTORS is a file, a run or english."""
    embedding = open_vectors(**source)
    print_table(neighbours(embedding, word, answers, word_filter=word_filter))
    tell(*filter(None, [rare_notice(embedding, [word])]))
    if find_row(embedding, word) is None:
        tell(f'"{word}" is not in the vocabulary: its vector is the sum of its pieces.')


@click.command()
@with_vectors("--vocabulary")
@click.argument("terms", metavar="SUM", nargs=-1, required=True)
@with_answers
@with_word_filter()
@click.option(
    "--rule",
    type=click.Choice(list(RULES), case_sensitive=False),
    default=next(iter(RULES)),
    show_default=True,
    help="Whether similarities add or multiply.",
)
@click.option("--keep-inputs", is_flag=True, help="Let the sum's own words answer.")
def analogy_command(
    terms: tuple[str, ...],
    answers: int,
    rule: str,
    keep_inputs: bool,
    word_filter: WordFilter,
    **source: Any,
) -> None:
    """Answer a SUM such as "king - man + woman". VECTORS is a file, a run or english."""
    embedding = open_vectors(**source)
    options: dict[str, Any] = {"rule": rule, "keep_inputs": keep_inputs, "word_filter": word_filter}
    print_table(analogy(embedding, " ".join(terms), answers, **options))
    words = [term.word for term in parse_sum(embedding, " ".join(terms))]
    tell(*filter(None, [rare_notice(embedding, words)]))


@click.command()
@with_vectors("--vocabulary")
@click.argument("files", metavar="[FILE]...", nargs=-1)
def evaluate_command(files: tuple[str, ...], **source: Any) -> None:
    """Score VECTORS on each FILE of similarity pairs or analogy questions.

    With no FILE, it uses w2vlab's own small English set, which is model-labelled. The first
    300,000 words take part, as in gensim, unless --vocabulary says otherwise.
    """

    from w2vlab.analysis.evaluation.scores import TOP, evaluate_in_detail
    from w2vlab.analysis.evaluation.sets import ENGLISH, read_set

    sets = [read_set(file) for file in files or [ENGLISH]]
    for each in sets:
        if lines := [str(number) for number in each.skipped]:
            tell(f"{each.name}: skipped lines with no pair or question: {listed(lines)}.")
    embedding, top = open_vectors(**source), source["top"] or TOP
    with progress_bar("Scoring") as progress:
        scores = [evaluate_in_detail(embedding, each, top, progress).scores for each in sets]
    print_table(pd.concat(scores).astype({"score": object}).fillna({"score": "none"}))
