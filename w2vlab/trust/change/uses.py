"""A word's uses as vectors in one fixed space, and their mean in each document."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from w2vlab.analysis.documents.averaging import text_vectors
from w2vlab.analysis.documents.copies import original_documents
from w2vlab.analysis.word_filter import WordFilter
from w2vlab.arrays import offsets
from w2vlab.errors import LabError, at_least
from w2vlab.text.concordance import Passage, find_uses, passages_of
from w2vlab.text.cooccurrence import both_sides, contexts_at
from w2vlab.text.corpus import Corpus
from w2vlab.text.metadata.groups import Groups, only_groups
from w2vlab.trust.change.inference import Sample, sums_by
from w2vlab.vectors.embedding import Embedding

WINDOW = 5
MOST_USES = 50_000
FEWEST_USES = 5
FEWEST_DOCUMENTS = 3
MOST_GROUPS = 50
PASSAGES = 3
TELLING_WORDS = WordFilter(10, no_numbers=True, no_function_words=True, no_other_forms=True)
"""The words that may be shown as neighbours, targets or marks, unless another filter is given."""


@dataclass(frozen=True, eq=False)
class Contexts:
    """The uses of a word that have a known word beside them, in reading order."""

    word: str
    vectors: np.ndarray  # (uses, dim), of length one
    around: np.ndarray  # (uses, 2 * window), ids, or -1
    sentences: np.ndarray  # (uses,)
    documents: np.ndarray  # (uses,)
    counts: np.ndarray
    """(the corpus's documents,), of all uses, whether they are among these or not."""


def contexts_of(
    embedding: Embedding, corpus: Corpus, word: str, window: int = WINDOW, seed: int = 0
) -> Contexts:
    """Each use is the average of the words around it. The word itself needs no vector."""
    if not isinstance(word, str):
        raise LabError(f"Give one word, not {word!r}.")
    at_least(0, seed=seed)
    uses = find_uses(corpus, word)
    own = corpus.ids[uses.positions[0]]
    some = np.sort(np.random.default_rng(seed).permutation(len(uses))[:MOST_USES])
    around = contexts_at(corpus, uses.positions[some], both_sides(window))
    around = np.where(around == own, -1, around)
    distinct, ids = np.unique(around[around >= 0], return_inverse=True)
    words = [corpus.words[i] for i in distinct.tolist()]
    vectors = text_vectors(embedding, words, ids, offsets(np.sum(around >= 0, axis=1)))
    if not (known := vectors.any(axis=1)).any():
        raise LabError(f'No word beside "{corpus.words[own]}" has a vector in this model.')
    counts = np.bincount(uses.documents, minlength=corpus.document_count)
    where = uses.sentences[some[known]], uses.documents[some[known]]
    return Contexts(corpus.words[own], vectors[known], around[known], *where, counts)


@dataclass(frozen=True, eq=False)
class Pooled:
    """The uses that count, by document."""

    sample: Sample
    """Its groups and strata are numbered afresh, from 0."""
    groups: np.ndarray
    """The number that each of the sample's groups had."""
    uses: np.ndarray  # into the contexts
    owners: np.ndarray  # (uses,), into the sample


def pool_uses(
    contexts: Contexts,
    corpus: Corpus,
    groups: np.ndarray,
    strata: np.ndarray | None = None,
    clusters: np.ndarray | None = None,
    fewest_uses: int = FEWEST_USES,
    fewest_documents: int = FEWEST_DOCUMENTS,
) -> Pooled:
    """One mean for each document, in the groups that have enough of them to be compared.

    The arrays hold a number for each document of the corpus, or -1 to leave it out. A document
    and its copies are one, as are those of a cluster, and a context that they repeat counts once.
    A document weighs the square root of its uses, so that a long one cannot speak for its group.
    """
    documents = contexts.documents
    uses = pd.DataFrame(
        {
            "group": groups[documents],
            "stratum": 0 if strata is None else strata[documents],
            "document": original_documents(corpus)[documents],
            "context": pd.util.hash_pandas_object(pd.DataFrame(contexts.around), index=False),
        }
    )
    uses = uses[(uses.group >= 0) & (uses.stratum >= 0)]
    uses = uses.drop_duplicates(["group", "document", "context"])
    if clusters is not None:
        cluster = clusters[uses.document]
        uses = uses.assign(document=np.where(cluster >= 0, -1 - cluster, uses.document))
    uses = uses.assign(stratum=uses.groupby(["group", "document"]).stratum.transform("first"))
    while True:  # Dropping a group can leave a stratum with nothing to compare, and so on.
        by_group = uses.groupby("group").document
        kept = by_group.transform("size") >= fewest_uses
        kept &= by_group.transform("nunique") >= fewest_documents
        if strata is not None:
            kept &= uses.groupby("stratum").group.transform("nunique") > 1
        if kept.all():
            break
        uses = uses[kept]
    owners = uses.groupby(["group", "document"]).ngroup().to_numpy()
    first = np.unique(owners, return_index=True)[1]
    numbers, group = np.unique(uses.group.to_numpy()[first], return_inverse=True)
    stratum = np.unique(uses.stratum.to_numpy()[first], return_inverse=True)[1]
    rows, counts = uses.index.to_numpy(), np.bincount(owners)
    means = sums_by(owners, contexts.vectors[rows]) / counts[:, None]
    return Pooled(Sample(means, np.sqrt(counts), group, stratum), numbers, rows, owners)


def uses_in(contexts: Contexts, groups: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """For each group, how many uses it has, and in how many documents."""
    uses, documents = (
        np.bincount(groups + 1, each, size + 1)[1:].astype(int)
        for each in (contexts.counts, contexts.counts > 0)
    )
    return uses, documents


def largest_groups(groups: Groups, counts: np.ndarray) -> tuple[Groups, tuple[str, ...]]:
    """Of too many categories, those whose documents have the highest counts; and any warnings."""
    warnings = (groups.doubt,) if groups.doubt else ()
    if groups.ordered or (size := len(groups.names)) <= MOST_GROUPS:
        return groups, warnings
    totals = np.bincount(groups.of_document + 1, counts, size + 1)[1:]
    kept = np.sort(np.argsort(-totals, kind="stable")[:MOST_GROUPS])
    cut = f'Of the {size:,} values of "{groups.column}", only the {MOST_GROUPS} largest are taken.'
    return only_groups(groups, kept), (*warnings, cut)


def passages_along(
    contexts: Contexts, corpus: Corpus, uses: np.ndarray, direction: np.ndarray
) -> tuple[Passage, ...]:
    """The few of these uses that lie farthest in a direction, preferring different documents."""
    best = uses[np.argsort(-(contexts.vectors[uses] @ direction), kind="stable")[:200]]
    repeated = pd.Series(contexts.documents[best]).duplicated().to_numpy()
    sentences = contexts.sentences[best[np.argsort(repeated, kind="stable")]]
    found = passages_of(corpus, sentences[: PASSAGES + 2], [contexts.word])
    return tuple({each.text: each for each in found}.values())[:PASSAGES]


def contexts_text(subject: str, window: int) -> str:
    """The part of a methods text that trajectories and differences share."""
    return (
        f"Each use of {subject} was described by the words within {window} places in its "
        "sentence: the average of their centred vectors in one fixed model, weighted by rarity "
        f"and scaled to length one (of over {MOST_USES:,} uses, a random sample). A document "
        "counted by the square root of its uses, and its copies not at all."
    )
