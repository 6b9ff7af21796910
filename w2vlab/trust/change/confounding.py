"""When another column could explain a difference between groups, and how to hold it fixed."""

import numpy as np
import pandas as pd

from w2vlab.errors import LabError
from w2vlab.text.corpus import Corpus
from w2vlab.text.metadata.groups import Groups, at_most, groupings
from w2vlab.trust.change.inference import Sample, shuffle_test, squared_distance

MOST_DOCUMENTS = 1500
MOST_COLUMNS = 30
MOST_VALUES = 200
UNLIKE = 0.02
"""The squared distance between two groups' shares of a column's values that is worth a warning."""


def strata_for(corpus: Corpus, compared: Groups, within: str) -> Groups:
    """The values of `within` or, if few hold two groups, the narrowest periods where most do."""
    exact = next(groupings(corpus, within))
    if exact.column == compared.column:
        raise LabError(f'"{exact.column}" cannot be both compared and held fixed.')
    known = (compared.of_document >= 0) & (exact.of_document >= 0)
    group, values = pd.Series(compared.of_document[known]), exact.of_document[known]

    def mixed(strata: Groups) -> int:
        return int(np.sum(group.groupby(strata.of_document[known]).transform("nunique") > 1))

    if exact.ordered and group.nunique() > 1:
        # Only where the groups overlap can any period hold two. Elsewhere, wider ones would
        # only seem to hold the column fixed.
        spans = pd.Series(values).groupby(group).agg(["min", "max"])
        start, end = np.sort(spans["min"])[1], np.sort(spans["max"])[-2]
        if overlapping := np.sum((start <= values) & (values <= end)):
            for strata in groupings(corpus, within):
                if mixed(strata) >= 0.6 * overlapping:
                    return strata
    if not mixed(exact):
        raise LabError(
            f'No two groups of "{compared.column}" meet in "{exact.column}", so the two columns '
            f"cannot be told apart. To count the documents of one {exact.column} as one, make it "
            "the cluster."
        )
    return exact


def confounded(
    corpus: Corpus,
    compared: Groups,
    strata: Groups | None,
    clusters: Groups | None,
    documents: np.ndarray,
    seed: int,
) -> tuple[str, ...]:
    """A warning for each other column in which the groups differ.

    The marked documents are looked at, and then, since they may be few, all of their groups'.
    """
    everything = np.isin(compared.of_document, compared.of_document[documents])
    levels = strata.of_document if strata else np.zeros(len(documents), int)
    random, usable = np.random.default_rng(seed), (compared.of_document >= 0) & (levels >= 0)
    samples = [
        random.permutation(np.flatnonzero(marked & usable))[:MOST_DOCUMENTS]
        for marked in (documents, everything)
    ]
    settled = {each.column for each in (compared, strata, clusters) if each}
    columns = [name for name in corpus.metadata if name not in settled][:MOST_COLUMNS]
    warnings = [strata.doubt] if strata and strata.doubt else []
    for column in columns if documents.any() else ():
        other = at_most(corpus, column, 12)
        if not any(_unlike(other, compared, levels, some, seed) for some in samples):
            continue
        groups, values = compared.of_document[samples[1]], other.of_document[samples[1]]
        lead = f"{compared.column.capitalize()} is confounded with {column}:"
        nested = pd.Series(groups).groupby(values).nunique().mean() < 1.1
        if nested and not other.ordered and len(set(values)) > len(set(groups)):
            warnings.append(
                f"{lead} each {column} is in one group, so a habit of one {column} can pass for "
                f"a difference. Make {column} the cluster to count each once."
            )
        else:
            warnings.append(
                f"{lead} the groups differ in it, so a difference may be one of {column}. "
                f"Compare within {column} to hold it fixed."
            )
    return tuple(warnings)


def _unlike(
    other: Groups, compared: Groups, levels: np.ndarray, some: np.ndarray, seed: int
) -> bool:
    """Whether the groups differ in the other column, by the test that is put to contexts."""
    values, groups, strata = (
        np.unique(each[some], return_inverse=True)[1]
        for each in (other.of_document, compared.of_document, levels)
    )
    if not 0 < values.max() < min(MOST_VALUES, 0.8 * len(some)):
        return False  # All alike, or a name for each document.
    shares = np.eye(values.max() + 1)[values]
    if other.ordered:  # The rank adds that neighbouring periods are alike.
        shares = np.column_stack([shares, 2 * pd.Series(values).rank(pct=True)])
    sample = Sample(shares, np.ones(len(some)), groups, strata)
    return shuffle_test(sample, seed, 499) <= 0.02 and squared_distance(sample)[0] >= UNLIKE
