"""What a model is good for: measured, said in plain words, and with the step that would help.

benchmarks/verdict.py calibrates the thresholds.
"""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
import pandas as pd

from w2vlab.analysis.borrowing import text_alone
from w2vlab.arguments import explains_arguments
from w2vlab.errors import LabError
from w2vlab.results import Result
from w2vlab.text.corpus import Corpus
from w2vlab.training.run import Run
from w2vlab.training.settings import rounded
from w2vlab.trust import health
from w2vlab.trust.fixes import (
    dimensions_fix,
    min_count_fix,
    next_step,
    overfitting_fix,
    training_fix,
)
from w2vlab.trust.rarity import TRUSTED_USES, trusted_words
from w2vlab.vectors.embedding import Embedding, embedding_of

Kind = Literal[
    "sound", "undertrained", "overfitted", "too few dimensions", "too little text", "no pattern"
]

FEWEST_WORDS, ENOUGH_WORDS = 500, 50_000
"""Between these sizes, a text is enough only if it uses a small vocabulary over and over."""
REPETITION = 15
ANALOGY_WORDS = 5000
"""With fewer words that can be trusted, under a fifth of the standard analogies come out right."""


@dataclass(frozen=True)
class Check:
    name: str
    low: float = -np.inf
    high: float = np.inf
    style: str = ".2f"


USES = Check("Occurrences of the median word", low=3, style=",.0f")
GAIN = Check("Gain from context on held-out words", low=0.03, style=".0%")
COSINE = Check("Mean cosine of random pairs", high=0.8)
AGREEMENT = Check("Agreement with the text's counts", low=0.24)
CLUSTERING = Check("Neighbours nearer than in noise by", low=0.03, style=".0%")
TIED = Check("Words that tie with one word", high=0.25, style=".0%")
FALLING = Check("Fall in the error over the last epoch", high=0.1, style=".0%")
TRAINING = Check("Training loss ÷ frequency-only loss", high=1.0, style=".3f")
HELD_OUT = Check("Held-out loss ÷ frequency-only loss", high=1.04, style=".3f")
RISE = Check("Rise in held-out loss from its lowest", high=0.04, style=".1%")


@dataclass(frozen=True)
class Measurement:
    name: str
    value: float
    shown: str
    healthy: str
    """The range in which it raises no doubt, in words."""
    passed: bool


@dataclass(frozen=True)
class Verdict(Result):
    kind: Kind
    reason: str
    measurements: tuple[Measurement, ...] = ()
    fix: dict[str, Any] = field(default_factory=dict)
    """Settings to change before training again; empty if none would help."""
    advice: str = ""
    """What to do where no setting would mend it, or what `step` does."""
    step: dict[str, Any] = field(default_factory=dict)
    """Where there is no fault to mend, settings that would get more from the same text."""

    def __str__(self) -> str:
        return f"{self.kind.capitalize()}: {self.reason} {self.advice}".strip()

    def _table(self) -> pd.DataFrame:

        return pd.DataFrame(self.measurements, columns=["name", "shown", "healthy", "passed"])


@explains_arguments
def verdict(model: Run | Embedding, corpus: Corpus | None = None) -> Verdict:
    """Judge a run or bare vectors. With the text that they came from, more can be measured.

    A model that builds on other vectors is judged by what it learned from the text alone.
    """
    run, embedding = model if isinstance(model, Run) else None, embedding_of(model)
    if run and corpus and run.corpus_digest != corpus.digest:
        raise LabError("This run was trained on another corpus.")
    judged = _judge(text_alone(embedding), run, corpus)
    if run and corpus and judged.kind in ("sound", "too little text") and not judged.fix:
        short = judged.kind != "sound" or 2 * trusted_words(embedding) < len(embedding)
        step, advice = next_step(run, corpus, short)
        judged = replace(judged, step=step, advice=f"{judged.advice} {advice}".strip())
    if borrowed := embedding.borrowed:
        reason = f"It builds on {borrowed.source}, which is no evidence about this text. "
        judged = replace(judged, reason=f"{reason}On the text alone: {judged.reason}")
    return judged


def _judge(embedding: Embedding, run: Run | None, corpus: Corpus | None) -> Verdict:
    pairs = health.sample_cooccurrences(corpus) if corpus else None
    values = _measure(embedding, run, pairs)
    failed = {check for check, value in values.items() if not check.low <= value <= check.high}
    measured = tuple(
        _described(check, value, check not in failed) for check, value in values.items()
    )

    if reason := _too_short(embedding, run, corpus, pairs):
        return Verdict("too little text", reason, measured, advice="Add text.")
    if GAIN in failed:
        reason = (
            "In held-out sentences, a word's neighbours predict it hardly better than frequency "
            "alone, so there is nothing in this text for vectors to learn."
        )
        advice = "No setting helps: check that the text is in sentences, not shuffled or a list."
        return Verdict("no pattern", reason, measured, advice=advice)
    if USES in failed:
        times = "once" if values[USES] < 2 else "twice or less"
        reason = f"Half of the words were seen {times}, which is too few to place a word."
        if run and embedding.counts is not None and (fix := min_count_fix(run, embedding.counts)):
            return Verdict("too little text", reason, measured, fix)
        return Verdict("too little text", reason, measured, advice="Add text.")
    if failed & {TIED, AGREEMENT} and run and corpus and (fix := dimensions_fix(run, corpus)):
        reason = f"{embedding.dim} numbers cannot keep {len(embedding):,} words apart"
        ties = f": {values[TIED]:.0%} of them tie at a cosine of 1" if TIED in failed else ""
        return Verdict("too few dimensions", f"{reason}{ties}.", measured, fix)
    if (reason := _overfitted(values, failed)) and not failed & {COSINE, TRAINING}:
        fix = overfitting_fix(run, corpus) if run and corpus else {}
        return Verdict("overfitted", reason, measured, fix, "" if fix else "Add text.")
    if reason := _undertrained(values, failed):
        fix = training_fix(run, corpus) if run and corpus else {}
        more = "No setting helps: add text." if run and corpus else "Train longer, or on more text."
        advice = "" if fix else more
        return Verdict("undertrained", reason, measured, fix, advice)
    return Verdict("sound", _good_for(embedding, GAIN in values), measured)


def _measure(
    embedding: Embedding, run: Run | None, pairs: health.PairSample | None
) -> dict[Check, float]:
    values: dict[Check, float | None] = {}
    # A file's first few words are its commonest, and those are alike in any model.
    if run or len(embedding) >= 200 or health.mean_cosine(embedding) > 0.9:
        values[COSINE] = health.mean_cosine(embedding)
    if len(embedding) >= 20:
        values[TIED] = health.tied(embedding)
    if embedding.counts is not None:
        values[USES] = float(np.median(embedding.counts))
    if pairs:
        values[GAIN] = health.context_gain(pairs)
        values[AGREEMENT] = health.agreement_with_text(embedding, pairs)
    else:
        values[CLUSTERING] = health.clustering(embedding)
    if run and run.settings.method == "glove" and (losses := run.history.losses)[0] > 0:
        # Against the first epoch's error, since a small text's can fall to nearly nothing.
        values[FALLING] = (losses[-2] - losses[-1]) / losses[0] if len(losses) > 1 else 1.0
    if run and (baseline := run.history.baseline_loss):
        # A first epoch's mean includes its random start, and a start from counts hardly needs more.
        if len(run.history.losses) > 1 and getattr(run.settings, "start", "random") == "random":
            values[TRAINING] = run.history.losses[-1] / baseline
        if len(held_out := run.history.held_out_losses) > 1:
            values[HELD_OUT] = held_out[-1] / baseline
            values[RISE] = (held_out[-1] - min(held_out)) / baseline
    return {check: value for check, value in values.items() if value is not None}


def _described(check: Check, value: float, passed: bool) -> Measurement:
    bound, side = (check.low, "more") if np.isfinite(check.low) else (check.high, "less")
    healthy = f"{bound:{check.style}} or {side}"
    return Measurement(check.name, value, f"{value:z{check.style}}", healthy, passed)


def _too_short(
    embedding: Embedding, run: Run | None, corpus: Corpus | None, pairs: health.PairSample | None
) -> str:
    if corpus and pairs:
        total, words, different = len(corpus.ids), pairs.fresh_words, len(corpus.words)
    elif run and embedding.counts is not None:
        total = words = int(embedding.counts.sum()) + sum(embedding.rare.values())
        different = len(embedding) + len(embedding.rare)
    else:
        return ""
    if words >= ENOUGH_WORDS or words >= max(FEWEST_WORDS, REPETITION * different):
        return ""
    if total > 1.5 * words:
        return (
            f"The text's {total:,} words come to {words:,} once repeated sentences are set aside, "
            "and a copy is no new evidence."
        )
    return (
        f"{total:,} words, of which {different:,} differ, give each word {total / different:.1f} "
        "occurrences on average: too few to tell its usual contexts from chance."
    )


def _undertrained(values: dict[Check, float], failed: set[Check]) -> str:
    if COSINE in failed:
        return (
            f"Two random words have a mean cosine of {values[COSINE]:.2f}, so everything is "
            "close to everything and the neighbours only look like findings."
        )
    if TRAINING in failed:
        return "It predicts even its training text no better than word frequency alone would."
    if FALLING in failed:
        return "Training stopped while its error in fitting the counts was still falling fast."
    if TIED in failed:
        return f"{values[TIED]:.0%} of the common words tie at a cosine of 1, in no true order."
    if AGREEMENT in failed:
        return (
            "Words that have the same contexts in the text have not come close "
            f"(agreement {values[AGREEMENT]:.2f})."
        )
    if CLUSTERING in failed:
        return "The words have no nearer neighbours than random vectors would have."
    return ""


def _overfitted(values: dict[Check, float], failed: set[Check]) -> str:
    if HELD_OUT in failed:
        return (
            "It has learned its own sentences by heart: on held-out ones its loss is "
            f"{values[HELD_OUT] - 1:.0%} worse than that of word frequency alone."
        )
    if RISE in failed:
        return f"Loss on held-out sentences has risen by {values[RISE]:.0%} from its lowest."
    return ""


def _good_for(embedding: Embedding, has_text: bool) -> str:
    if not has_text:  # Counts alone promise nothing: a shuffled text has the same.
        return (
            "Nothing is amiss in the vectors themselves. Without their text, no more can be "
            "checked."
        )
    state = "Trained properly."
    if embedding.counts is None:
        return state
    if (trusted := trusted_words(embedding)) == len(embedding):
        return f"{state} All {trusted:,} words are used often enough for neighbours and analogies."
    if trusted < 2:
        return f"{state} But a word needs about {TRUSTED_USES} uses for its neighbours to hold."
    analogies = (
        "analogies among them can be tried"
        if trusted >= ANALOGY_WORDS
        else "too little text for analogies"
    )
    return f"{state} Neighbours hold for the {rounded(trusted):,.0f} commonest words; {analogies}."
