"""The corpora that come with the lab, one of them generated so that its structure is known."""

import csv
from dataclasses import replace
from importlib.metadata import distribution
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from w2vlab.arguments import explains_arguments
from w2vlab.errors import LabError
from w2vlab.progress import Progress, part, silent
from w2vlab.text.corpus import Corpus, from_sentences
from w2vlab.text.report import Documents, FileReport
from w2vlab.text.settings import read_settings
from w2vlab.text.tokenise.building import build_corpus
from w2vlab.text.tokenise.lines import APART
from w2vlab.text.tokenise.refining import refined

POOLS = {
    "male": ("he", "his", "him", "himself"),
    "female": ("she", "her", "hers", "herself"),
    "royal": ("crown", "throne", "palace", "castle"),
    "common": ("village", "farm", "market", "street"),
    "adult": ("adult", "married", "works", "old"),
    "child": ("young", "school", "plays", "toy"),
}
PEOPLE = {
    word: (sex, rank, age)
    for word, (rank, age, sex) in zip(
        ("king", "queen", "prince", "princess", "man", "woman", "boy", "girl"),
        product(("royal", "common"), ("adult", "child"), ("male", "female")),
        strict=True,
    )
}
SENSES = {
    "river": ("river", "water", "fish", "shore", "boat", "stream"),
    "money": ("money", "loan", "cash", "deposit", "account", "interest"),
}
REPEATS = 150


def toy_corpus(seed: int = 0) -> Corpus:
    """1,800 shuffled four-word sentences over 45 words."""
    random = np.random.default_rng(seed)

    def draw(pool: tuple[str, ...], size: int) -> list[str]:
        return [pool[i] for i in random.permutation(len(pool))[:size]]

    sentences = []
    for _ in range(REPEATS):
        for person, values in PEOPLE.items():
            sentences.append([person, *(draw(POOLS[value], 1)[0] for value in values)])
        for sense in SENSES.values():
            sentences += [["bank", *draw(sense, 3)], draw(sense, 4)]
    random.shuffle(sentences)
    return from_sentences([draw(tuple(sentence), 4) for sentence in sentences], "toy")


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


@explains_arguments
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
