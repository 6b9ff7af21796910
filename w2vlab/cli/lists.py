"""w2vlab expand and w2vlab lists"""

import sys
from collections.abc import Iterable
from typing import Any

import click
import pandas as pd

from w2vlab.analysis.documents.word_lists import expand, solr_synonyms
from w2vlab.analysis.neighbours import distinct_words, has_vector
from w2vlab.cli.console import print_rows, print_table, tell
from w2vlab.cli.vectors import open_vectors, with_vectors
from w2vlab.errors import LabError
from w2vlab.files.spreadsheets import csv_bytes
from w2vlab.workspace.lists import WordList, find_list, save_list, stored_lists
from w2vlab.workspace.store import Store


def named_list(name: str) -> WordList:
    if (found := find_list(Store(), name)) is None:
        raise LabError(f'There is no list called "{name}". `w2vlab lists` shows them.')
    return found


@click.command()
@with_vectors("--vocabulary")
@click.argument("seeds", metavar="[SEED]...", nargs=-1)
@click.option("--reject", multiple=True, metavar="WORD", help="A word that does not belong.")
@click.option("--list", "name", metavar="NAME", help="The stored list to start or to add to.")
@click.option("--ask", is_flag=True, help="Offer one word at a time: y, n, or q to stop.")
@click.option("--top", "answers", default=20, show_default=True, help="How many words to list.")
def expand_command(
    seeds: tuple[str, ...],
    reject: tuple[str, ...],
    name: str | None,
    ask: bool,
    answers: int,
    **source: Any,
) -> None:
    """List further words for a list of SEEDs. VECTORS is a vector file or a stored run."""
    embedding = open_vectors(**source)
    stored = (name and find_list(Store(), name)) or WordList("", "", (), ())
    key, verdicts = stored.key, dict.fromkeys(stored.words, True)
    verdicts |= dict.fromkeys(stored.rejected, False)

    def answered(verdict: bool) -> list[str]:
        return [word for word, given in verdicts.items() if given == verdict]

    def record(yes: Iterable[str], no: Iterable[str]) -> pd.DataFrame:
        nonlocal key
        verdicts.update(dict.fromkeys(yes, True) | dict.fromkeys(no, False))
        candidates = expand(embedding, answered(True), answered(False), answers)
        if name:
            key = save_list(Store(), name, answered(True), answered(False), key)
        return candidates

    candidates = record(distinct_words(embedding, seeds), distinct_words(embedding, reject))
    if missing := [word for word in verdicts if not has_vector(embedding, word)]:
        tell(f"No vector, so no effect on the ranking: {', '.join(missing)}.")
    while ask and len(candidates):
        word = candidates.word[0]
        answer = click.prompt(repr(word), type=click.Choice("ynq"), err=True)
        if answer == "q":
            break
        candidates = record([word], []) if answer == "y" else record([], [word])
    if ask:
        print_rows(["word"], zip(answered(True)))
    else:
        print_table(candidates)


@click.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--solr", is_flag=True, help="Write Solr synonyms, a line for each list.")
def lists_command(names: tuple[str, ...], solr: bool) -> None:
    """Show the stored word lists, or print those with these NAMEs as CSV."""
    chosen = list(map(named_list, names) if names else stored_lists(Store()).values())
    if solr:
        sys.stdout.writelines(solr_synonyms(each.words) for each in chosen)
    elif names:
        rows = [(each.name, word) for each in chosen for word in each.words]
        sys.stdout.buffer.write(csv_bytes(pd.DataFrame(rows, columns=["list", "word"])))
    else:
        sizes = [(each.name, len(each.words), len(each.rejected)) for each in chosen]
        print_rows(["name", "words", "rejected"], sizes)
