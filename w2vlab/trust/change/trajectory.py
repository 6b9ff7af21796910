"""Follow a word through the periods of a text, and what it moves towards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from w2vlab.analysis.borrowing import text_alone
from w2vlab.analysis.word_filter import WordFilter, describe_filter
from w2vlab.arguments import explains_arguments
from w2vlab.arrays import unit
from w2vlab.errors import LabError
from w2vlab.progress import Progress, silent
from w2vlab.prose import p_text
from w2vlab.results import Result
from w2vlab.text.concordance import Passage
from w2vlab.text.corpus import Corpus
from w2vlab.text.metadata.groups import Bins
from w2vlab.trust.change.confounding import confounded
from w2vlab.trust.change.inference import (
    LEVEL,
    SHUFFLES,
    holm,
    mean_and_margin,
    shuffle_test,
    sums_by,
    trend,
)
from w2vlab.trust.change.periods import (
    PERIOD_USES,
    by_period,
    period_notes,
    periods_for,
    periods_text,
)
from w2vlab.trust.change.targets import Target, Vocabulary, chosen_targets, given_targets, word_path
from w2vlab.trust.change.uses import (
    FEWEST_DOCUMENTS,
    TELLING_WORDS,
    WINDOW,
    Pooled,
    contexts_of,
    contexts_text,
    passages_along,
    pool_uses,
    uses_in,
)
from w2vlab.vectors.embedding import Embedding, RunLike, embedding_of

NEIGHBOURS = 8


@dataclass(frozen=True, eq=False)
class Trajectory(Result, figure="trajectory_figure"):
    word: str
    by: str
    ordered: bool
    """Whether the groups are periods, and not categories."""
    table: pd.DataFrame
    """group, toward, cosine, low, high, uses, note; a row for each period and target.

    cosine is that of a use's context to the target, averaged over the period's uses. Unlike the
    cosine of their average, it does not sink where uses are few.
    """
    trends: pd.DataFrame
    """toward, rise, low, high, p_value: how far a fitted line rises from the first period to the
    last. p_value allows for the number of targets; chosen ones get none. Empty for categories."""
    chosen: bool
    """Whether the targets were chosen for moving most, which overstates how far they moved."""
    p_value: float
    """Of any difference between the periods, whatever the targets. NaN with too few documents."""
    periods: pd.DataFrame
    """group, uses, documents, neighbours, note."""
    passages: tuple[tuple[Passage, ...], ...]
    """For each period, its most typical uses."""
    path: pd.DataFrame
    """label, kind ("period" or "word"), x, y: the periods among their neighbours, on a plane."""
    warnings: tuple[str, ...]
    methods: str

    @property
    def summary(self) -> str:
        subject = f'the use of "{self.word}" differs by {self.by}'
        if np.isnan(self.p_value):
            finding = f"There are too few documents to test whether {subject}."
        elif self.p_value > LEVEL:
            finding = f"There is no evidence that {subject} ({p_text(self.p_value)})."
        else:
            finding = f"T{subject[1:]} ({p_text(self.p_value)})."
        sentences = [finding]
        if len(self.trends) and (self.p_value <= LEVEL or not self.chosen):
            sentences.append(_moves(self.trends))
        if self.chosen:
            how = "rose and fell" if self.ordered else "varied"
            sentences.append(f"The targets were chosen as the neighbours that {how} most.")
        return " ".join(filter(None, sentences))


def _moves(trends: pd.DataFrame) -> str:
    clear = trends[(trends.low * trends.high > 0) & ~(trends.p_value > LEVEL)]
    moves = [
        way + " " + " and ".join(f'"{name}"' for name in moved.toward)
        for way, moved in (("towards", clear[clear.rise > 0]), ("away from", clear[clear.rise < 0]))
        if len(moved)
    ]
    return f"It moves {', and '.join(moves)}." if moves else "No target has a clear trend."


@explains_arguments
def trajectory(
    embedding: Embedding | RunLike,
    corpus: Corpus,
    word: str,
    by: str = "year",
    toward: str | Sequence[Target] | Mapping[str, Target] | None = None,
    *,
    bins: Bins | None = None,
    window: int = WINDOW,
    word_filter: WordFilter = TELLING_WORDS,
    seed: int = 0,
    progress: Progress = silent,
) -> Trajectory:
    """How near the word's contexts are to each target in each period, with 95% bands.

    A target is a word, a list of words, or an axis such as "war-peace" or [("war", "peace")].
    """
    embedding = text_alone(embedding_of(embedding))
    contexts = contexts_of(embedding, corpus, word, window, seed)
    vocabulary = Vocabulary(embedding, corpus, contexts, word_filter)
    targets = given_targets(vocabulary, toward)
    groups, warnings = periods_for(corpus, by, bins, contexts.counts)
    found = pool_uses(
        contexts, corpus, groups.of_document, fewest_uses=PERIOD_USES, fewest_documents=1
    )
    sample, size = found.sample, len(groups.names)
    documents = np.zeros(size, int)
    documents[found.groups] = np.bincount(sample.groups)
    directions = unit(sums_by(sample.groups, sample.means * sample.weights[:, None]))
    group_of_use = sample.groups[found.owners]
    near = [
        vocabulary.nearest(
            direction, NEIGHBOURS, contexts.around[found.uses[group_of_use == group]]
        )
        for group, direction in enumerate(directions)
    ]
    if chosen := not targets:
        places = found.groups if groups.ordered else None
        if not (targets := chosen_targets(vocabulary, sample, places, near)):
            raise LabError(
                f'"{contexts.word}" has too few uses or neighbours to choose targets from. It '
                f"takes {PERIOD_USES} uses in one {groups.column} or period."
            )

    cosines = sample.means @ np.array(list(targets.values())).T
    means, margins = np.full((2, size, len(targets)), np.nan)
    neighbours = [""] * size
    passages: list[tuple[Passage, ...]] = [()] * size
    for group, period in enumerate(found.groups):
        mine = sample.groups == group
        means[period] = np.average(cosines[mine], axis=0, weights=sample.weights[mine])
        if documents[period] >= FEWEST_DOCUMENTS:
            margins[period] = mean_and_margin(cosines[mine], sample.weights[mine])[1]
        neighbours[period] = ", ".join(near[group])
        own = found.uses[mine[found.owners]]
        passages[period] = passages_along(contexts, corpus, own, directions[group])
    uses, spread = uses_in(contexts, groups.of_document, size)
    periods = pd.DataFrame({"group": groups.names, "uses": uses, "documents": spread})
    periods = periods.assign(neighbours=neighbours, note=period_notes(documents))
    bands = (means, (means - margins).clip(-1, 1), (means + margins).clip(-1, 1))
    table = by_period(periods, "toward", list(targets), "cosine", bands)

    tested = pool_uses(contexts, corpus, groups.of_document, fewest_uses=PERIOD_USES)
    p_value, trends = np.nan, pd.DataFrame(columns=["toward", "rise", "low", "high", "p_value"])
    if len(tested.groups) > 1:
        p_value = shuffle_test(tested.sample, seed, progress=progress)
        if groups.ordered:
            trends = _trends(tested, targets, chosen)
        else:
            warnings += confounded(corpus, groups, None, None, contexts.counts > 0, seed)
    described = contexts_text(f'"{contexts.word}"', window)
    methods = (
        f"{described} {periods_text(groups)} "
        "For each, the cosines of the uses to each target were averaged, with a 95% band from "
        "leaving out each document in turn (jackknife, Student's t). The p-value for any "
        f"difference is from up to {SHUFFLES:,} shuffles of the documents (seed {seed}). "
        + "Trends are weighted lines, with jackknife errors and Holm's correction. "
        * (len(trends) > 0)
        + "The targets were chosen, after seeing the data, as the neighbours that moved most. "
        * chosen
        + describe_filter(word_filter).replace(
            " are left out.", " were left out of the neighbours."
        )
    ).strip()
    path = word_path(vocabulary, [groups.names[i] for i in found.groups], directions, near)
    return Trajectory(
        contexts.word,
        groups.column,
        groups.ordered,
        table,
        trends,
        chosen,
        p_value,
        periods,
        tuple(passages),
        path,
        warnings,
        methods,
    )


def _trends(found: Pooled, targets: dict[str, np.ndarray], chosen: bool) -> pd.DataFrame:
    sample = found.sample
    cosines = sample.means @ np.array(list(targets.values())).T
    rise, margin, p_values = trend(cosines, sample.weights, found.groups[sample.groups])
    columns = {"toward": list(targets), "rise": rise, "low": rise - margin, "high": rise + margin}
    return pd.DataFrame(columns | {"p_value": np.nan if chosen else holm(p_values)})
