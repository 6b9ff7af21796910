"""How senses or themes are spread over a metadata column, such as the month or the team."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from w2vlab.text.corpus import Corpus
from w2vlab.text.metadata.groups import groupings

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
    groups = _grouped(corpus, column, np.asarray(documents))
    counts = pd.crosstab(groups, np.asarray(kinds))
    shares = counts.div(counts.sum(axis=1), axis=0).rename(columns=dict(enumerate(names)))
    shares.index, shares.columns.name = pd.Index(shares.index.astype(str), name=column), None
    return shares.assign(**{total: counts.sum(axis=1).to_numpy()})


def _grouped(corpus: Corpus, column: str, documents: np.ndarray) -> pd.Categorical:
    """Each document's group, with periods in order and categories from the commonest."""
    few = [each for each in groupings(corpus, column) if len(each.names) <= MOST_GROUPS]
    monthly = [each for each in few if each.width == "1 month"]
    groups = [*monthly, *few, next(groupings(corpus, column))][0]
    names = pd.Series(np.array([*groups.names, _BLANK], object)[groups.of_document[documents]])
    commonest = names[names != _BLANK].value_counts().index[:MOST_GROUPS]
    order = list(groups.names if groups.ordered else commonest)
    names = names.where(names.isin([*order, _BLANK]), _OTHERS)
    everything = dict.fromkeys([*order, _OTHERS, _BLANK])
    return pd.Categorical(names, list(everything)).remove_unused_categories()
