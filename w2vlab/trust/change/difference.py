"""Whether groups of documents use a word differently, how much, and in which words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from w2vlab.analysis.borrowing import text_alone
from w2vlab.analysis.word_filter import WordFilter, describe_filter, filter_rows
from w2vlab.arguments import explains_arguments
from w2vlab.errors import LabError
from w2vlab.progress import Progress, part, silent
from w2vlab.prose import counted, listed, p_text
from w2vlab.results import Result
from w2vlab.text.concordance import Passage, find_id
from w2vlab.text.corpus import Corpus
from w2vlab.text.metadata.groups import (
    Bins,
    Groups,
    at_most,
    chosen_groups,
    given_groups,
    groupings,
)
from w2vlab.trust.change.confounding import confounded, strata_for
from w2vlab.trust.change.inference import (
    LEVEL,
    SHUFFLES,
    holm,
    shuffle_test,
    squared_distance,
    within_strata,
)
from w2vlab.trust.change.uses import (
    FEWEST_DOCUMENTS,
    FEWEST_USES,
    TELLING_WORDS,
    WINDOW,
    Contexts,
    Pooled,
    contexts_of,
    contexts_text,
    largest_groups,
    passages_along,
    pool_uses,
)
from w2vlab.vectors.embedding import Embedding, RunLike, embedding_of

MOST_WORDS = 500
MOST_PERIODS = 6
MARKS = 8
WEAK_BELOW = 10
"""With fewer documents than this in all, few shuffles differ, and little can be shown."""


@dataclass(frozen=True, eq=False)
class Difference(Result):
    by: str
    within: str
    """The column that was held fixed, or ""."""
    table: pd.DataFrame
    """word, size, low, high, p_value, p_alone, uses, documents, note; the clearest word first.

    size is the squared distance between the groups' mean contexts, less what noise adds, so it
    falls either side of 0 where they do not differ. p_value allows for the number of words.
    """
    sides: pd.DataFrame
    """word, group, uses, documents, marks: what was compared, and the words that mark it."""
    passages: tuple[tuple[Passage, ...], ...]
    """For each row of `sides`, the uses that are least like the other groups'."""
    warnings: tuple[str, ...]
    methods: str

    @property
    def word(self) -> str:
        """The table's first word, of which `size`, `low`, `high` and `p_value` speak."""
        return str(self.table.word[0])

    @property
    def size(self) -> float:
        return float(self.table["size"][0])

    @property
    def low(self) -> float:
        return float(self.table.low[0])

    @property
    def high(self) -> float:
        return float(self.table.high[0])

    @property
    def p_value(self) -> float:
        return float(self.table.p_value[0])

    @property
    def summary(self) -> str:
        by = f"by {self.by}" + (f", with {self.within} held fixed" if self.within else "")
        if not (tested := int(self.table["size"].notna().sum())):
            return f"Too few uses are left to tell whether there is a difference {by}."
        if tested > 1:
            found = self.table.word[self.table.p_value <= LEVEL]
            names = f": {listed(found)}" if len(found) else ""
            return (
                f"Of {counted(tested, 'word')} tested, and allowing for that number, "
                f"{len(found)} {'differs' if len(found) == 1 else 'differ'} in use {by}{names}."
            )
        lead = "The" if self.p_value <= LEVEL else "There is no evidence that the"
        return (
            f'{lead} use of "{self.word}" differs {by}: size {self.size:.3f}, 95% interval '
            f"{self.low:.3f} to {self.high:.3f}, {p_text(self.p_value)}."
        )


@explains_arguments
def difference(
    embedding: Embedding | RunLike,
    corpus: Corpus,
    word: str | Sequence[str],
    by: str,
    within: str | None = None,
    *,
    groups: Sequence[str] | None = None,
    bins: Bins | None = None,
    cluster: str | None = None,
    window: int = WINDOW,
    word_filter: WordFilter = TELLING_WORDS,
    seed: int = 0,
    progress: Progress = silent,
) -> Difference:
    """Test whether the groups of column `by` use a word, or each of several, in other contexts.

    `groups` keeps only some of them. Documents are compared only with those alike in `within`.
    Documents that share a value of `cluster`, such as an author, are shuffled as one.
    """
    embedding = text_alone(embedding_of(embedding))
    words = _distinct(corpus, word)
    compared, warnings = _compared(corpus, by, groups, bins)
    strata = strata_for(corpus, compared, within) if within else None
    clusters = next(groupings(corpus, cluster)) if cluster else None
    levels, together = (each.of_document if each else None for each in (strata, clusters))
    # The smallest p-value must survive being multiplied by the number of words.
    shuffles = max(SHUFFLES, 100 * len(words))
    rows: list[dict[str, Any]] = []
    sides, passages, using = [], [], np.zeros(corpus.document_count, bool)
    for number, each in enumerate(words):
        report = part(progress, number / len(words), (number + 1) / len(words))
        try:
            contexts = contexts_of(embedding, corpus, each, window, seed)
        except LabError as error:
            if len(words) == 1:
                raise
            rows.append({"word": each, "uses": 0, "documents": 0, "note": str(error)})
            continue
        found = pool_uses(contexts, corpus, compared.of_document, levels, together)
        rows.append(_measured(contexts, found, seed, shuffles, report))
        if len(found.groups) > 1:
            using[contexts.documents[found.uses]] = True
            for group, name in enumerate(compared.names[i] for i in found.groups):
                side, typical = _side(contexts, found, corpus, group, word_filter)
                sides.append((contexts.word, name, *side))
                passages.append(typical)
    columns = ["word", "size", "low", "high", "p_value", "p_alone", "uses", "documents", "note"]
    table = pd.DataFrame(rows, columns=columns)
    tested = table.p_alone.notna()
    if not tested.any() and strata is None:
        raise LabError(f'"{words[0]}" cannot be compared by {compared.column}. {table.note[0]}')
    table.loc[tested, "p_value"] = holm(table.p_alone[tested].to_numpy())
    table = table.fillna({"p_value": 1.0})  # With nothing to shuffle, there is no evidence.
    table = table.sort_values(["p_alone", "size"], ascending=[True, False], ignore_index=True)
    by_side = pd.DataFrame(sides, columns=["word", "group", "uses", "documents", "marks"])
    warnings += _shortfalls(table, by_side, compared)
    warnings += confounded(corpus, compared, strata, clusters, using, seed)
    methods = _methods(table, by_side, compared, strata, clusters, window, shuffles, seed)
    methods += " " + describe_filter(word_filter).replace("are left out", "were left out of those")
    held = strata.column if strata else ""
    return Difference(
        compared.column, held, table, by_side, tuple(passages), warnings, methods.strip()
    )


def _distinct(corpus: Corpus, word: str | Sequence[str]) -> list[str]:
    typed = [word] if isinstance(word, str) else list(word)
    if not 1 <= len(typed) <= MOST_WORDS:
        raise LabError(f"Give from 1 to {MOST_WORDS} words, not {len(typed):,}.")
    ids = [find_id(corpus, each) for each in typed]
    spelt = (each if i is None else corpus.words[i] for each, i in zip(typed, ids, strict=True))
    return list(dict.fromkeys(spelt))


def _compared(
    corpus: Corpus, by: str, wanted: Sequence[str] | None, bins: Bins | None
) -> tuple[Groups, tuple[str, ...]]:
    if bins is not None:
        groups = given_groups(corpus, by, bins)
    else:
        groups = at_most(corpus, by, MOST_PERIODS if wanted is None else corpus.document_count)
    if wanted is not None:
        groups = chosen_groups(groups, wanted)
    if len(groups.names) < 2:
        raise LabError(f'It takes two values of "{groups.column}" to compare, and there are fewer.')
    return largest_groups(groups, np.ones(corpus.document_count))


def _measured(
    contexts: Contexts, found: Pooled, seed: int, shuffles: int, progress: Progress
) -> dict[str, Any]:
    row = {"word": contexts.word, "uses": len(found.uses), "documents": len(found.sample.means)}
    if len(found.groups) < 2:
        needed = f"{FEWEST_USES} different uses in {FEWEST_DOCUMENTS} documents"
        return row | {"note": f"Fewer than two groups have {needed} to compare."}
    size, low, high = squared_distance(found.sample)
    p_value = shuffle_test(found.sample, seed, shuffles, progress)
    return row | {"size": size, "low": low, "high": high, "p_alone": p_value, "note": ""}


def _side(
    contexts: Contexts, found: Pooled, corpus: Corpus, group: int, word_filter: WordFilter
) -> tuple[tuple[int, int, str], tuple[Passage, ...]]:
    """A group's uses, documents and marking words, and its passages."""
    sample, around = found.sample, contexts.around[found.uses]
    mine = sample.groups == group
    contrast = sample.weights * within_strata(sample, mine[:, None].astype(float))[:, 0]
    owners = np.broadcast_to(found.owners[:, None], around.shape)[around >= 0]
    shape = len(mine), len(corpus.words)
    rates = csr_array((1 / sample.weights[owners] ** 2, (owners, around[around >= 0])), shape=shape)
    # A word's excess in this group over its noise: one document alone cannot score above 1.
    scores = contrast @ rates / np.sqrt(contrast**2 @ rates.power(2)).clip(1e-12)
    ids = np.flatnonzero(scores > 1.01)
    ranked = ids[np.argsort(-scores[ids], kind="stable")]
    marks = [
        corpus.words[i] for i in filter_rows(corpus, ranked, word_filter, [contexts.word], MARKS)
    ]
    own = found.uses[mine[found.owners]]
    passages = passages_along(contexts, corpus, own, contrast @ sample.means)
    return (len(own), int(mine.sum()), ", ".join(marks)), passages


def _shortfalls(table: pd.DataFrame, sides: pd.DataFrame, compared: Groups) -> tuple[str, ...]:
    warnings = []
    if len(sides) and (unseen := [n for n in compared.names if n not in set(sides.group)]):
        warnings.append(f"Left out, with too few uses to compare: {listed(unseen)}.")
    if len(untested := table.word[table.p_alone.isna()]):
        warnings.append(f"Not tested, with too few uses to compare: {listed(untested)}.")
    if len(thin := table.word[table.p_alone.notna() & (table.documents < WEAK_BELOW)]):
        warnings.append(
            f"Fewer than {WEAK_BELOW} documents, so even a large difference may be missed: "
            f"{listed(thin)}."
        )
    return tuple(warnings)


def _methods(
    table: pd.DataFrame,
    sides: pd.DataFrame,
    compared: Groups,
    strata: Groups | None,
    clusters: Groups | None,
    window: int,
    shuffles: int,
    seed: int,
) -> str:
    tested = int(table.p_alone.notna().sum())
    subject = f'"{table.word[0]}"' if len(table) == 1 else f"each of {len(table)} words"
    sentences = [
        contexts_text(subject, window),
        f'The groups of "{compared.column}" were {listed(sides.group) or "too small to compare"}.',
    ]
    if clusters:
        sentences.append(f'A group\'s documents with one "{clusters.column}" counted as one.')
    if strata:
        alike = f"the same period of {strata.width} in" if strata.width else "the same"
        sentences.append(
            f'Documents were compared, and shuffled, only with those of {alike} "{strata.column}"; '
            "any that had no other group there were left out."
        )
    sentences.append(
        "The size is the squared distance between the groups' mean contexts (of several groups, "
        "a weighted mean over their pairs), less a leave-one-document-out estimate of what "
        f"noise adds, with a 95% interval. The p-value is from up to {shuffles:,} shuffles of "
        f"the documents between the groups (seed {seed})"
        + (f", with Holm's correction for {tested} words." if tested > 1 else ".")
    )
    sentences.append("A group's marks are the context words most steadily commoner in it.")
    return " ".join(sentences)
