"""The periods that a word is followed through, and the share of its senses in each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from w2vlab.analysis.context.senses import Senses
from w2vlab.analysis.copies import original_documents
from w2vlab.errors import LabError
from w2vlab.results import Result
from w2vlab.text.corpus import Corpus
from w2vlab.text.metadata.groups import Bins, Groups, given_groups, groupings
from w2vlab.trust.change.inference import (
    share_interval,
    sums_by,
)
from w2vlab.trust.change.uses import (
    FEWEST_DOCUMENTS,
    busiest,
)

MOST_PERIODS = 14
PERIOD_USES = 10
"""A period with fewer is not drawn."""
AMPLE_USES, AMPLE_DOCUMENTS = 15, 4
FEW_USES, FEW_DOCUMENTS = "too few uses", "too few documents for a band"


@dataclass(frozen=True, eq=False)
class SenseTrajectory(Result, figure="sense_trajectory_figure"):
    word: str
    by: str
    ordered: bool
    table: pd.DataFrame
    """group, sense, share, low, high, uses, note; a row for each period and sense."""
    methods: str


def sense_trajectory(
    senses: Senses, corpus: Corpus, by: str = "year", *, bins: Bins | None = None
) -> SenseTrajectory:
    """Each sense's share of the word's uses in each period, with 95% bands."""
    uses, kinds = senses.uses, len(senses.senses)
    counts = np.bincount(uses.document, minlength=corpus.document_count)
    groups, _ = periods_for(corpus, by, bins, counts)
    size, period_of = len(groups.names), groups.of_document[uses.document]
    originals = original_documents(corpus)[uses.document]
    bands, documents = np.full((3, size, kinds), np.nan), np.zeros(size, int)
    for period in range(size):
        if np.sum(mine := period_of == period) >= PERIOD_USES:
            owners = np.unique(originals[mine], return_inverse=True)[1]
            held = sums_by(owners, np.eye(kinds)[uses.sense[mine]])
            totals, documents[period] = held.sum(axis=1), len(held)
            bands[0, period] = held.sum(axis=0) / totals.sum()
            if len(held) >= FEWEST_DOCUMENTS:
                bands[:, period] = share_interval(held / totals[:, None], totals)
    totals = np.bincount(period_of + 1, minlength=size + 1)[1:]
    periods = pd.DataFrame({"group": groups.names, "uses": totals, "note": notes(documents)})
    table = by_period(periods, "sense", [each.name for each in senses.senses], "share", list(bands))
    methods = (
        f"{periods_text(groups)} Each sense's share of the uses has a 95% Wilson band, for the "
        "effective number of uses found by leaving out each document in turn. The bands take "
        "the sorting into senses as given."
    )
    return SenseTrajectory(senses.word, groups.column, groups.ordered, table, methods)


def periods_for(
    corpus: Corpus, by: str, bins: Bins | None, counts: np.ndarray
) -> tuple[Groups, tuple[str, ...]]:
    """The given periods, or the narrowest round ones that hold most uses amply; and warnings."""
    tried: list[tuple[int, Groups]] = []
    for groups in groupings(corpus, by) if bins is None else [given_groups(corpus, by, bins)]:
        uses = np.bincount(groups.of_document + 1, counts)[1:]
        documents = np.bincount(groups.of_document + 1, counts > 0)[1:]
        ample = (uses >= AMPLE_USES) & (documents >= AMPLE_DOCUMENTS)
        if len(groups.names) <= MOST_PERIODS or bins is not None or not groups.ordered:
            if ample.sum() > 1 and uses[ample].sum() >= 0.8 * uses.sum():
                break
            usable = int(np.sum((uses >= PERIOD_USES) & (documents >= FEWEST_DOCUMENTS)))
            tried.append((usable, groups))
    else:
        groups = max(tried, key=lambda each: max(each[0], 1))[1] if tried else groups
    if len(groups.names) < 2:
        raise LabError(f'"{groups.column}" has the same value in every document, or none.')
    return busiest(groups, counts)


def notes(documents: np.ndarray) -> np.ndarray:
    return np.select([documents == 0, documents < FEWEST_DOCUMENTS], [FEW_USES, FEW_DOCUMENTS], "")


def by_period(
    periods: pd.DataFrame, kind: str, names: list[str], measure: str, bands: Sequence[np.ndarray]
) -> pd.DataFrame:
    """A row for each period and name, from values, lows and highs that are (periods, names)."""
    table = periods.merge(pd.DataFrame({kind: names}), how="cross")
    measures = dict(zip((measure, "low", "high"), (each.ravel() for each in bands), strict=True))
    return table.assign(**measures)[["group", kind, *measures, "uses", "note"]]


def periods_text(groups: Groups) -> str:
    kind = "periods" if groups.ordered else "groups"
    width = f" of {groups.width}" if groups.width else ""
    return f'The documents were put in {len(groups.names)} {kind}{width} by "{groups.column}".'
