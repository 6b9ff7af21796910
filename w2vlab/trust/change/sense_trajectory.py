"""Follow the shares of a word's senses through the periods of a text."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from w2vlab.analysis.context.senses import Senses
from w2vlab.analysis.documents.copies import original_documents
from w2vlab.arguments import explains_arguments
from w2vlab.results import Result
from w2vlab.text.corpus import Corpus
from w2vlab.text.metadata.groups import Bins
from w2vlab.trust.change.inference import (
    share_interval,
    sums_by,
)
from w2vlab.trust.change.periods import (
    PERIOD_USES,
    by_period,
    period_notes,
    periods_for,
    periods_text,
)
from w2vlab.trust.change.uses import (
    FEWEST_DOCUMENTS,
)


@dataclass(frozen=True, eq=False)
class SenseTrajectory(Result, figure="sense_trajectory_figure"):
    word: str
    by: str
    ordered: bool
    table: pd.DataFrame
    """group, sense, share, low, high, uses, note; a row for each period and sense."""
    methods: str


@explains_arguments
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
    periods = pd.DataFrame({"group": groups.names, "uses": totals, "note": period_notes(documents)})
    table = by_period(periods, "sense", [each.name for each in senses.senses], "share", list(bands))
    methods = (
        f"{periods_text(groups)} Each sense's share of the uses has a 95% Wilson band, for the "
        "effective number of uses found by leaving out each document in turn. The bands take "
        "the sorting into senses as given."
    )
    return SenseTrajectory(senses.word, groups.column, groups.ordered, table, methods)
