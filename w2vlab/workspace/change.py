"""Change of meaning between two corpora, or between two parts of one."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from w2vlab.analysis.change import Changes, measure_changes
from w2vlab.analysis.resampling import units_of
from w2vlab.errors import LabError
from w2vlab.progress import Progress, part, silent
from w2vlab.text.concordance import id_of
from w2vlab.text.corpus import Corpus, by_frequency, select_documents, select_sentences
from w2vlab.text.metadata import matching_documents
from w2vlab.training.methods import estimate_seconds, fit, settings_for
from w2vlab.training.settings import Settings

WINDOW = 5
MOST_CONTEXTS = 20_000
"""Rarer words than these would take most of the training, and are seldom anyone's context."""
WORDING = ("keep_case", "keep_hyphens", "split_on_spaces", "stop_words", "phrases")


def changes(
    first: Corpus, second: Corpus, *, seed: int = 0, progress: Progress = silent
) -> Changes:
    """Rank the words that both use by how differently they use them, against a shuffled control."""
    if unlike := [n for n in WORDING if getattr(first.settings, n) != getattr(second.settings, n)]:
        raise LabError(
            f"These corpora were read with different settings for {', '.join(unlike)}, which "
            "would pass for change of meaning. Read them alike."
        )
    units = units_of(first), units_of(second)
    both = _joined(first, second)
    run = fit(both, _settings(both, seed), part(progress, 0.05, 0.5))
    names = first.name, second.name
    if names[0] == names[1]:
        names = f"{names[0]} (first)", f"{names[1]} (second)"
    return measure_changes(both, run.embedding, units, names, WINDOW, seed, part(progress, 0.5, 1))


def comparing_seconds(first: Corpus, second: Corpus) -> float:
    """About how long `changes` will take: one training on both, and half that to compare."""
    sides = first, second
    return 1.5 * sum(estimate_seconds(side, _settings(side)) for side in sides)


def _settings(corpus: Corpus, seed: int = 0) -> Settings:
    beyond = int(corpus.counts[MOST_CONTEXTS:].max(initial=0))
    min_count = beyond if beyond > 5 else None
    return settings_for(corpus, "ppmi-svd", window=WINDOW, min_count=min_count, seed=seed)


def split_corpus(corpus: Corpus, where: str, against: str = "") -> tuple[Corpus, Corpus]:
    """The documents that match `where`, and those that match `against` or else all the rest."""
    first = matching_documents(corpus, where)
    second = matching_documents(corpus, against) if against.strip() else ~first
    sides = {where.strip(): first, against.strip() or f"not {where.strip()}": second}
    if both := np.count_nonzero(first & second):
        raise LabError(f'{both:,} documents match both "{where}" and "{against}".')
    for name, chosen in sides.items():
        if not chosen.any():
            raise LabError(f'No document matches "{name}", so there is nothing to compare.')
    one, other = (
        replace(select_documents(corpus, np.flatnonzero(chosen)), name=name)
        for name, chosen in sides.items()
    )
    return one, other


def random_halves(corpus: Corpus, seed: int = 0) -> tuple[Corpus, Corpus]:
    """Documents or passages dealt at random: a split in which there is nothing to find."""
    units = units_of(corpus)
    half = np.random.default_rng(seed).permutation(units.count)[units.of_sentence] % 2
    one, other = (
        replace(select_sentences(corpus, np.flatnonzero(half == side)), name=f"half {side + 1}")
        for side in (0, 1)
    )
    return one, other


def swap_words(corpus: Corpus, first: str, second: str) -> Corpus:
    """The corpus with each of two words in the other's places: a change whose answer is known."""
    words, i, j = list(corpus.words), id_of(corpus, first), id_of(corpus, second)
    words[i], words[j] = words[j], words[i]
    passages, aside = corpus.passages, "\U0010fffd"  # A private character, which no text uses.
    for old, new in ((words[i], aside), (words[j], words[i]), (aside, words[j])):
        pattern = rf"(?i)(^|[^\pL\pN]){re.escape(old)}($|[^\pL\pN])"
        written = new.replace("\\", "\\\\")
        passages = pc.replace_substring_regex(passages, pattern, rf"\1{written}\2")
    return replace(corpus, words=tuple(words), passages=passages)


def suggested_splits(corpus: Corpus) -> list[tuple[str, str]]:
    """A (where, against) for each metadata column that divides the documents usefully."""
    splits = []
    for name, values in corpus.metadata.items():
        cells = pd.Series(values, dtype=str).str.strip()
        cells = cells[cells != ""]
        common = cells.value_counts()
        if len(common) < 2 or set(name) & set("=<>~;"):
            continue
        numbers = pd.to_numeric(cells, errors="coerce")
        if len(common) > 2 and numbers.notna().all():
            splits.append(_either_side(name, f"{_round_middle(numbers):.15g}"))
        elif len(common) > 2 and cells.str.match(r"\d{4}-\d\d-\d\d").all():
            splits.append(_either_side(name, cells.sort_values().iloc[len(cells) // 2][:10]))
        elif common.iloc[:2].sum() >= len(cells) / 5:
            splits.append((f"{name}={common.index[0]}", f"{name}={common.index[1]}"))
    return splits


def _either_side(name: str, value: str) -> tuple[str, str]:
    return f"{name}<{value}", f"{name}>={value}"


def _round_middle(numbers: pd.Series) -> float:
    """The roundest number that leaves at least 40% on each side; failing that, the median."""
    middle = float(numbers[numbers > numbers.min()].quantile(0.5, interpolation="lower"))
    rounded = (round(middle, digits) for digits in range(-6, 3))
    return next((each for each in rounded if 0.4 <= (numbers < each).mean() <= 0.6), middle)


def _joined(first: Corpus, second: Corpus) -> Corpus:
    numbers = {word: number for number, word in enumerate(first.words)}
    renumbered = np.array([numbers.setdefault(word, len(numbers)) for word in second.words], "i4")
    return Corpus(
        f"{first.name} and {second.name}",
        *by_frequency(list(numbers), np.concatenate([first.ids, renumbered[second.ids]])),
        np.append(first.sentence_starts[:-1], second.sentence_starts + len(first.ids)),
        np.append(first.document_starts[:-1], second.document_starts + first.sentence_count),
        pa.nulls(first.sentence_count + second.sentence_count, pa.large_string()),
        first.sources + second.sources,
        settings=first.settings,
    )
