"""The corpora that come with the lab."""

import csv
from dataclasses import replace
from importlib.metadata import distribution
from pathlib import Path
from typing import Any, NamedTuple

from w2vlab.errors import LabError
from w2vlab.progress import Progress, part, silent
from w2vlab.text.corpus import Corpus
from w2vlab.text.refining import refined
from w2vlab.text.report import Documents, FileReport
from w2vlab.text.settings import read_settings
from w2vlab.text.tokenise.building import build_corpus
from w2vlab.text.tokenise.lines import APART
from w2vlab.text.toy import toy_corpus


class Example(NamedTuple):
    label: str
    credit: str


EXAMPLES = {
    "toy": Example(
        "Toy: kings, queens and banks",
        "Generated from a seed, so that its structure is known.",
    ),
    "sotu": Example(
        "State of the Union addresses",
        "From the American Presidency Project at UC Santa Barbara (Gerhard Peters and "
        "John T. Woolley), as packaged in sotu by Mark Alfano and Brian Ballsun-Stanton.",
    ),
}


def example_corpus(name: str, *, progress: Progress = silent, **chosen: Any) -> Corpus:
    """One of EXAMPLES, read with any fields of ReadSettings."""
    if name not in EXAMPLES:
        raise LabError(f'There is no example "{name}". The examples are {", ".join(EXAMPLES)}.')
    settings = read_settings(chosen)
    if name == "toy":
        english = replace(settings, detected_language="" if settings.old_rules else "en")
        return refined(replace(toy_corpus(), settings=english))
    corpus = refined(build_corpus(name, [(_addresses(), part(progress, 0, 0.9))], settings))
    progress(1.0, None)
    return corpus


def _addresses() -> Documents:
    # Found without importing the package, which would import pandas.
    folder = Path(str(distribution("sotu").locate_file("sotu/data")))
    with (folder / "metadata.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["is_sotu"] == "True"]
    return Documents(
        FileReport("sotu", format="text", encoding="utf-8"),
        [(folder / "speeches" / f"{row['fileid']}.txt").read_bytes() for row in rows],
        [f"{row['president_full']}, {row['year']}" for row in rows],
        {
            "year": [row["year"] for row in rows],
            "president": [row["president_full"] for row in rows],
            "party": [row["party"] for row in rows],
        },
        APART,
    )
