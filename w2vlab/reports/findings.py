"""The stored report: one entry for each finding that was added to it."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd

import w2vlab
from w2vlab.errors import LabError
from w2vlab.figures.parts.export import figure_json
from w2vlab.files.serialiser import pack, unpack
from w2vlab.reports.recipe import Recipe
from w2vlab.reports.tables import tables_of
from w2vlab.workspace.entries import Entry
from w2vlab.workspace.store import DATA, Store, content_key, put_derived


@dataclass(frozen=True, eq=False)
class Finding:
    """All that a report needs, so that it outlives the run that it came from."""

    title: str
    says: str
    methods: tuple[str, ...]
    figures: tuple[str, ...]
    """Plotly's JSON."""
    tables: Any
    """For each result, its expression in the script, and its tables by name."""
    lines: tuple[str, ...]
    inputs: Any
    """For each path that the lines read, the key of a text or of vectors, and which file of it."""
    attachments: Any
    """For each other path that they read, its bytes."""
    version: str

    @property
    def shown(self) -> list[tuple[str, pd.DataFrame]]:
        """Each table that has rows, under a heading such as "Weat range: resampled"."""
        return [
            (f"{call_in(expression)}: {name}".removesuffix(": table").replace("_", " "), table)
            for expression, tables in self.tables.items()
            for name, table in tables.items()
            if len(table)
        ]


def call_in(expression: str) -> str:
    """The call whose result a variable holds: "Weat" for weat_3fa210."""
    return expression.partition(".")[0].rpartition("_")[0].capitalize()


def add_finding(
    store: Store, title: str, results: Sequence[Any], figures: Sequence[Any] = (), says: str = ""
) -> str:
    """Add noted results to the report, and return the key. Adding them again changes nothing."""
    recipe = Recipe(store)
    tables = {recipe.result(result): tables_of(result) for result in results}
    finding = Finding(
        title,
        says,
        tuple(dict.fromkeys(filter(None, recipe.paragraphs.values()))),
        tuple(map(figure_json, figures)),
        tables,
        tuple(recipe.lines),
        recipe.inputs,
        recipe.attachments,
        w2vlab.__version__,
    )
    key = content_key(title, list(tables))
    known = store.report.find(key)
    facts = {
        "name": title,
        "place": known.facts["place"] if known and known.facts else time.time_ns(),
    }
    put_derived(store, store.report, key, recipe.sources, facts, partial(pack, finding))
    return key


def report_entries(store: Store) -> list[Entry]:
    """The findings in the report's order, damaged ones first."""
    return sorted(store.report.entries(), key=lambda entry: entry.facts.get("place", 0))


def open_finding(entry: Entry) -> Finding:
    if entry.damage:
        raise LabError(f"This result cannot be opened: {entry.damage}.")
    return unpack(Finding, entry.folder / DATA)


def swap_findings(store: Store, first: Entry, second: Entry) -> None:
    store.report.update(first.key, place=second.facts["place"])
    store.report.update(second.key, place=first.facts["place"])
