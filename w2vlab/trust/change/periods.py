"""The periods that a word is followed through, and a table with a row for each."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from w2vlab.errors import LabError
from w2vlab.text.corpus import Corpus
from w2vlab.text.metadata.groups import Bins, Groups, given_groups, groupings
from w2vlab.trust.change.uses import (
    FEWEST_DOCUMENTS,
    largest_groups,
)

MOST_PERIODS = 14
PERIOD_USES = 10
"""A period with fewer is not drawn."""
AMPLE_USES, AMPLE_DOCUMENTS = 15, 4
FEW_USES, FEW_DOCUMENTS = "too few uses", "too few documents for a band"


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
    return largest_groups(groups, counts)


def period_notes(documents: np.ndarray) -> np.ndarray:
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
