"""How senses or themes are spread over a metadata column, such as the month or the team."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from w2vlab.text.corpus import Corpus
from w2vlab.text.filters import cells_of

MOST_GROUPS = 16
_BLANK, _OTHERS = "(blank)", "(all others)"


def share_columns(corpus: Corpus) -> list[str]:
    """The columns that differ between documents, those that look like years first."""
    varying = [name for name, cells in corpus.metadata.items() if len(set(cells[:5_000])) > 1]

    def rank(name: str) -> tuple[bool, int]:
        cells = corpus.metadata[name]
        return not name.lower().endswith(("year", "date")), len(set(cells[:5_000]))

    return sorted(varying, key=rank)


def shares_by(
    corpus: Corpus,
    column: str,
    documents: ArrayLike,
    kinds: ArrayLike,
    names: Sequence[str],
    total: str,
) -> pd.DataFrame:
    """A row for each group of the column's values: each kind's share, then the `total` count.

    Each item counted lies in one of `documents`, and its kind is an index into `names`.
    """
    cells = np.array(cells_of(corpus, column), object)[np.asarray(documents)]
    groups = _grouped(pd.Series(cells, dtype=str).str.strip())
    counts = pd.crosstab(groups, np.asarray(kinds))
    shares = counts.div(counts.sum(axis=1), axis=0).rename(columns=dict(enumerate(names)))
    shares.index, shares.columns.name = pd.Index(shares.index.astype(str), name=column), None
    return shares.assign(**{total: counts.sum(axis=1).to_numpy()})


def _grouped(cells: pd.Series) -> pd.Categorical:
    """Each cell's group, with the groups in their natural order."""
    filled = cells[cells != ""]
    numbers = pd.to_numeric(filled, errors="coerce")
    if len(filled) and np.isfinite(numbers).all():
        names = _ranges(numbers) if numbers.nunique() > MOST_GROUPS else filled
        order = list(names[numbers.sort_values().index].unique())
    elif filled.str.match(r"\d{4}-\d\d").all():
        months = filled.str[:7]
        names = months if months.nunique() <= MOST_GROUPS else filled.str[:4]
        order = sorted(names.unique())
    else:
        order = list(filled.value_counts().index[:MOST_GROUPS])
        names = filled.where(filled.isin(order), _OTHERS)
    groups = names.reindex(cells.index, fill_value=_BLANK)
    everything = dict.fromkeys([*order, _OTHERS, _BLANK])
    return pd.Categorical(groups, list(everything)).remove_unused_categories()


def _ranges(numbers: pd.Series) -> pd.Series:
    """Ranges of a round width, such as "1800 to 1819"."""
    least = (numbers.max() - numbers.min()) / (MOST_GROUPS - 1)
    power = 10.0 ** np.floor(np.log10(least))
    width = next(step * power for step in (1, 2, 5, 10) if step * power >= least)
    reach = width - (numbers % 1 == 0).all()
    first, last = numbers.min(), numbers.max()
    lows = numbers // width * width
    return lows.map(lambda low: f"{max(low, first):.10g} to {min(low + reach, last):.10g}")
