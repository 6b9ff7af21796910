"""Whether a model can be trusted at all: measured, explained, and with settings that mend it."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from w2vlab.errors import LabError
from w2vlab.options import options_of
from w2vlab.results import Result
from w2vlab.text.corpus import Corpus
from w2vlab.training.methods import METHODS, settings_for
from w2vlab.training.run import Run
from w2vlab.trust import health
from w2vlab.vectors.embedding import Embedding

Kind = Literal["sound", "undertrained", "overfitted", "too little text"]

FEWEST_WORDS, ENOUGH_WORDS = 500, 50_000
"""Between these sizes, a text is enough only if it uses a small vocabulary over and over."""
REPETITION = 15


@dataclass(frozen=True)
class Check:
    name: str
    low: float = -np.inf
    high: float = np.inf
    style: str = ".2f"


USES = Check("Occurrences of the median word", low=3, style=",.0f")
GAIN = Check("Gain from context on held-out words", low=0.03, style=".0%")
COSINE = Check("Mean cosine of random pairs", high=0.8)
AGREEMENT = Check("Agreement with the text's counts", low=0.18)
CLUSTERING = Check("Neighbours nearer than in noise by", low=0.03, style=".0%")
REMAINING = Check("Last epoch's error ÷ first epoch's", high=0.8)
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
    """What to do where no setting would help."""

    def __str__(self) -> str:
        return f"{self.kind.capitalize()}: {self.reason} {self.advice}".strip()

    def _table(self) -> Any:
        import pandas as pd  # the command line prints verdicts, and has no other use for pandas

        return pd.DataFrame(self.measurements, columns=["name", "shown", "healthy", "passed"])


def verdict(model: Run | Embedding, corpus: Corpus | None = None) -> Verdict:
    """Judge a run or bare vectors. With the text that they came from, more can be measured."""
    run = model if isinstance(model, Run) else None
    embedding = model.embedding if isinstance(model, Run) else model
    if run and corpus and run.corpus_digest != corpus.digest:
        raise LabError("This run was trained on another corpus.")
    pairs = health.sample_pairs(corpus) if corpus else None
    values = _measure(embedding, run, pairs)
    failed = {check for check, value in values.items() if not check.low <= value <= check.high}
    measured = tuple(
        _described(check, value, check not in failed) for check, value in values.items()
    )

    if reason := _too_short(embedding, run, corpus, pairs):
        return Verdict("too little text", reason, measured, advice="No setting helps: add text.")
    if GAIN in failed:
        reason = (
            "The vectors can only have fitted noise, for the text shows no pattern: in held-out "
            "sentences, a word's neighbours predict it hardly better than frequency alone."
        )
        advice = "No setting helps: check that the text is in sentences, not shuffled or a list."
        return Verdict("overfitted", reason, measured, advice=advice)
    if USES in failed:
        times = "once" if values[USES] < 2 else "twice or less"
        reason = f"Half of the words were seen {times}, which is too few to place a word."
        if run and embedding.counts is not None and (fix := min_count_fix(run, embedding.counts)):
            return Verdict("too little text", reason, measured, fix)
        return Verdict("too little text", reason, measured, advice="Add text.")
    if reason := _undertrained(values, failed):
        fix = training_fix(run, corpus) if run and corpus else {}
        more = "No setting helps: add text." if run and corpus else "Train longer, or on more text."
        advice = "" if fix else more
        return Verdict("undertrained", reason, measured, fix, advice)
    if reason := _overfitted(values, failed):
        fix = overfitting_fix(run, corpus) if run and corpus else {}
        return Verdict("overfitted", reason, measured, fix, "" if fix else "Add text.")
    return Verdict("sound", _sound(values), measured)


def _measure(
    embedding: Embedding, run: Run | None, pairs: health.PairSample | None
) -> dict[Check, float]:
    values: dict[Check, float | None] = {}
    # A file's first few words are its commonest, and those are alike in any model.
    if run or len(embedding) >= 200 or health.mean_cosine(embedding) > 0.9:
        values[COSINE] = health.mean_cosine(embedding)
    if embedding.counts is not None:
        values[USES] = float(np.median(embedding.counts))
    if pairs:
        values[GAIN] = health.context_gain(pairs)
        values[AGREEMENT] = health.agreement_with_text(embedding, pairs)
    else:
        values[CLUSTERING] = health.clustering(embedding)
    if run and run.settings.method == "glove" and run.history.losses[0] > 0:
        values[REMAINING] = run.history.losses[-1] / run.history.losses[0]
    if run and (baseline := run.history.baseline_loss):
        if len(run.history.losses) > 1:  # A first epoch's mean includes its random start.
            values[TRAINING] = run.history.losses[-1] / baseline
        if len(held_out := run.history.held_out_losses) > 1:
            values[HELD_OUT] = held_out[-1] / baseline
            values[RISE] = (held_out[-1] - min(held_out)) / baseline
    return {check: value for check, value in values.items() if value is not None}


def _described(check: Check, value: float, passed: bool) -> Measurement:
    bound, side = (check.low, "more") if np.isfinite(check.low) else (check.high, "less")
    healthy = f"{bound:{check.style}} or {side}"
    return Measurement(check.name, value, f"{value:{check.style}}", healthy, passed)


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
        "occurrences on average: too few to tell its usual company from chance."
    )


def _undertrained(values: dict[Check, float], failed: set[Check]) -> str:
    if COSINE in failed:
        return (
            f"Two random words have a mean cosine of {values[COSINE]:.2f}, so everything is "
            "close to everything and the neighbours only look like findings."
        )
    if TRAINING in failed:
        return "It predicts even its training text no better than word frequency alone would."
    if REMAINING in failed:
        return "Training stopped when its error in fitting the counts had barely begun to fall."
    if AGREEMENT in failed:
        return (
            "Words that keep the same company in the text have not come close "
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


def _sound(values: dict[Check, float]) -> str:
    facts = []
    if COSINE in values:
        facts.append(f"random words are not crowded together (mean cosine {values[COSINE]:.2f})")
    if values.get(HELD_OUT, 1) <= 0.99:
        facts.append(f"held-out loss beats frequency alone by {1 - values[HELD_OUT]:.0%}")
    elif AGREEMENT in values:
        facts.append("the vectors follow a pattern that holds in held-out sentences")
    elif CLUSTERING in values:
        facts.append("words have real neighbours")
    found = (", and ".join(facts) or "nothing is amiss in these few vectors").capitalize()
    return f"{found}." if GAIN in values else f"{found}. Without the text, no more can be checked."


ADVISED_MIN_COUNT = 5


def min_count_fix(run: Run, counts: np.ndarray) -> dict[str, Any]:
    size = int(np.count_nonzero(counts >= ADVISED_MIN_COUNT))
    if size < 10:
        return {}
    return {"min_count": ADVISED_MIN_COUNT} | (
        {"dim": size // 2} if run.settings.dim > size else {}
    )


def training_fix(run: Run, corpus: Corpus) -> dict[str, Any]:
    """Undo the choices that keep a model from learning; if there were none, train for longer."""
    now, usual = _now_and_usual(run, corpus)
    harmful = {
        "epochs": lambda value, default: value < default,
        "dim": lambda value, default: value <= default / 4,
        "rate": lambda value, default: value != default,
        "noise_power": lambda value, default: value != default,
        "subsample": lambda value, default: value > 0 and (value < default / 3 or not default),
    }
    fix = {
        name: usual[name]
        for name, test in harmful.items()
        if name in now and test(now[name], usual[name])
    }
    if fix or "epochs" not in now:
        return fix
    most = {each.name: each.high for each in options_of(METHODS[run.settings.method].settings)}
    longer = min(3 * now["epochs"], int(most["epochs"] or 0))
    return {"epochs": longer} if longer > now["epochs"] else {}


def overfitting_fix(run: Run, corpus: Corpus) -> dict[str, Any]:
    """Undo the choices that let a model memorise; if there were none, stop sooner."""
    now, usual = _now_and_usual(run, corpus)
    fix = {
        name: usual[name] for name in ("epochs", "rate") if now.get(name, 0) > usual.get(name, 0)
    }
    if not fix and now["dim"] > usual["dim"]:
        fix["dim"] = usual["dim"]
    return fix or {"epochs": max(1, now["epochs"] * 3 // 5)}


def _now_and_usual(run: Run, corpus: Corpus) -> tuple[dict[str, Any], dict[str, Any]]:
    usual = settings_for(corpus, run.settings.method, min_count=run.settings.min_count)
    return vars(run.settings), vars(usual)
