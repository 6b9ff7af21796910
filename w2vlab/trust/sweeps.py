"""Fair comparisons: one corpus, one set of questions, and one thing changed at a time."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from w2vlab.analysis.evaluation.scores import FEWEST_PAIRS, evaluate_in_detail
from w2vlab.analysis.evaluation.sets import ENGLISH, EvaluationSet, read_set
from w2vlab.analysis.neighbours import neighbours
from w2vlab.arguments import explains_arguments
from w2vlab.errors import LabError
from w2vlab.openers.presets import presets_of
from w2vlab.options import Option, options_of
from w2vlab.progress import Progress, part, silent
from w2vlab.results import Result
from w2vlab.text.corpus import Corpus
from w2vlab.training.borrowing import Start, start_in
from w2vlab.training.methods import METHODS, fit, settings_for
from w2vlab.training.run import Run
from w2vlab.training.settings import Settings
from w2vlab.trust.health import agreement_with_text, sample_cooccurrences
from w2vlab.trust.verdict import verdict
from w2vlab.vectors.embedding import Embedding

Trainer = Callable[[Corpus, Settings, Progress], Run]
Plan = Callable[[Progress], Run]
Questions = str | Path | EvaluationSet | None

MOST_VALUES = 12
SEARCHED = 30_000
FEWEST_COVERED = 20
"""With fewer of the built-in questions covered, their score is too coarse to compare by."""


@dataclass(frozen=True, eq=False)
class Trials(Result):
    """Runs that differ in one thing, which `varied` names."""

    corpus: Corpus
    varied: str
    runs: Mapping[Any, Run]
    refused: Mapping[Any, str]
    """Why each of the others could not be trained."""

    def _table(self) -> pd.DataFrame:
        return pd.DataFrame({self.varied: list(self.runs), "run": map(repr, self.runs.values())})


@dataclass(frozen=True, eq=False)
class Scores(Result):
    table: pd.DataFrame
    """The varied thing, then score, covered, total, seconds and verdict."""
    measure: str
    """What the score is, in words."""


@explains_arguments
def compare_methods(
    corpus: Corpus,
    methods: Sequence[str] = tuple(METHODS),
    *,
    trainer: Trainer = fit,
    progress: Progress = silent,
    **chosen: Any,
) -> Trials:
    """Train every method. `chosen` may hold the settings that all have; the rest adapt."""
    chosen = _opened(chosen, trainer)
    plans = {method: _plan(corpus, method, chosen, trainer) for method in methods}
    return _train_each(corpus, "method", plans, progress)


@explains_arguments
def sweep(
    corpus: Corpus,
    setting: str,
    values: Sequence[Any],
    method: str = "sgns",
    *,
    trainer: Trainer = fit,
    progress: Progress = silent,
    **chosen: Any,
) -> Trials:
    """Train once for each value of one setting, with every other one held still.

    A sweep of `start` holds only what was chosen, since each start needs its own epochs and rate.
    """
    if not 1 <= len(values) <= MOST_VALUES:
        raise LabError(f"A sweep takes from 1 to {MOST_VALUES} values, not {len(values)}.")
    held, plans = _opened(chosen, trainer), {}
    if setting != "start":
        opened = {name: each for name, each in held.items() if isinstance(each, Start)}
        held = asdict(settings_for(corpus, method, **held)) | opened
    for value in values:
        each = _opened(held | {setting: value}, trainer)
        plan = _plan(corpus, method, each, trainer)
        if setting == "start" and isinstance(each["start"], Start):
            start, named = each["start"], isinstance(value, str | Path)
            value = str(value) if named else f"{start.name} ({start.key[:4]})"
        plans[value] = plan
    return _train_each(corpus, setting, dict(sorted(plans.items())), progress)


def sweepable(settings: Settings) -> list[Option]:
    """The numeric settings that change what is learned."""
    options = options_of(METHODS[settings.method].settings)
    return [each for each in options if each.kind in (int, float) and each.name != "threads"]


def sweep_values(corpus: Corpus, settings: Settings, option: Option) -> list[Any]:
    """A handful of values around the one in force, all of which the corpus can support."""
    now, low, high = getattr(settings, option.name), option.low or 0, option.high or np.inf
    if option.name == "seed":
        around = [now + step for step in range(4)]
    elif option.kind is int:
        around = [round(now * factor) for factor in (0.25, 0.5, 1, 2)]
    else:
        around = [float(f"{now * factor:.2g}") for factor in (0.1, 0.3, 3)] + [now]
        around += [] if now else [high / 1000, high / 100, high / 10]
    values = []
    for value in sorted({option.kind(min(max(each, low), high)) for each in around}):
        with suppress(LabError):
            settings_for(corpus, settings.method, **asdict(settings) | {option.name: value})
            values.append(value)
    return values


@explains_arguments
def score_trials(
    trials: Trials, questions: Questions = None, progress: Progress = silent
) -> Scores:
    """Score every run on the same items: those whose words all of the runs have.

    A method that caps its vocabulary is asked them all too, and fails those beyond its cap.
    Without `questions`, the toy gets its own analogies and English text the built-in ones.
    Any other text gets a score that needs no answers: agreement with its own counts.
    """
    runs = list(trials.runs.values())
    sizes = [len(run.embedding) for run in runs]
    top = min(SEARCHED, max(sizes) if trials.varied == "method" else min(sizes))
    chosen = _questions(questions, runs[0]).parts[0]  # One score ranks the trials.
    answered = []
    for number, run in enumerate(runs):
        progress(number / len(runs), None)
        answered.append(evaluate_in_detail(run.embedding, chosen, top).items)
    asked = np.any([items.covered for items in answered], axis=0)
    table = pd.DataFrame(
        {
            "score": [_score(items[asked]) for items in answered],
            "covered": [items.covered.sum() for items in answered],
            "total": len(asked),
            "seconds": [run.seconds for run in runs],
            "verdict": [verdict(run, trials.corpus).kind for run in runs],
        }
    )
    table.insert(0, trials.varied, list(trials.runs))
    if questions is None and table.covered.max() < FEWEST_COVERED:
        pairs = sample_cooccurrences(trials.corpus)
        agreement = np.array([agreement_with_text(run.embedding, pairs) for run in runs], float)
        table = table.drop(columns=["covered", "total"]).assign(score=agreement)
        return Scores(table, "Agreement with the text's counts")
    measure = "Analogy accuracy" if chosen.kind == "analogy" else "Spearman correlation"
    return Scores(table, f"{measure} on {chosen.name}")


def describe_scores(scores: pd.DataFrame) -> str:
    """What a table of scores can and cannot show, in plain text."""
    if "covered" not in scores:
        return (
            "The built-in questions are English and hardly cover this text, so the score is how "
            "well the cosines follow the text's own counts. That shows up a failed run, but it "
            "favours the counting methods: for a fair race, give pairs or questions of your own."
        )
    capped = ", but for the capped methods, which fail those beyond their cap"
    return (
        f"Every run is asked the same {scores.covered.max():,} of {scores.total.max():,} items"
        f"{capped * (scores.covered.nunique() > 1)}. Each is one seed: sweep the seed to see how "
        "large a gap has to be before it means anything."
    )


def better_trial(trials: Trials, scores: pd.DataFrame, settings: Settings) -> Any:
    """The value of the best sound trial, or None unless it beats the one with these settings."""
    if "covered" not in scores or trials.varied == "seed":
        return None
    to_beat = scores.score[scores[trials.varied] == getattr(settings, trials.varied)].max()
    fair = (scores.verdict == "sound") & (scores.covered == scores.covered.max())
    better = scores[fair & ~(scores.score <= to_beat)].dropna()
    return list(trials.runs)[better.score.idxmax()] if len(better) else None


def trial_name(trials: Trials, value: Any) -> str:
    if trials.varied != "method":
        return f"{value:g}"
    largest = max(len(run.embedding) for run in trials.runs.values())
    capped = value in trials.runs and len(trials.runs[value].embedding) < largest
    return METHODS[value].label + " (capped)" * capped


def trial_neighbours(trials: Trials, word: str, top: int = 6) -> list[str]:
    """For each run, the word's nearest words on one line; empty where it has no vector."""
    lines, errors = [], []
    for run in trials.runs.values():
        try:
            lines.append(", ".join(neighbours(run.embedding, word, top).word))
        except LabError as error:
            lines.append("")
            errors.append(error)
    if len(errors) == len(lines):
        raise errors[0]
    return lines


@explains_arguments
def compare_settings(first: Run | Embedding | None, second: Run | Embedding | None) -> pd.DataFrame:
    """setting, first, second, differs. Bare vectors (or None) have no settings."""

    def described(run: Run | Embedding | None) -> dict[str, str]:
        if run is None or isinstance(run, Embedding):
            return {"Method": "imported"}
        labels = {
            option.name: option.label
            for option in options_of(METHODS[run.settings.method].settings)
        }
        return {
            "Corpus digest": run.corpus_digest[:12],
            "Method": METHODS[run.settings.method].label,
            **{labels[name]: str(value) for name, value in asdict(run.settings).items()},
        }

    one, other = described(first), described(second)
    rows = [(name, one.get(name, ""), other.get(name, "")) for name in one | other]
    table = pd.DataFrame(rows, columns=["setting", "first", "second"])
    return table.assign(differs=table["first"] != table["second"])


def _opened(chosen: dict[str, Any], trainer: Trainer) -> dict[str, Any]:
    """With the vectors to build on opened. Any other trainer finds them itself, by their key."""
    start = start_in(chosen) if trainer is fit else None
    return chosen | {"start": start} if start else chosen


def _plan(corpus: Corpus, method: str, chosen: dict[str, Any], trainer: Trainer) -> Plan:
    settings = settings_for(corpus, method, **chosen)
    if isinstance(start := chosen.get("start"), Start):
        return partial(fit, corpus, settings, start=start)
    return partial(trainer, corpus, settings)


def _train_each(
    corpus: Corpus, varied: str, plans: Mapping[Any, Plan], progress: Progress
) -> Trials:
    runs, refused = {}, {}
    for number, (value, plan) in enumerate(plans.items()):
        stage = part(progress, number / len(plans), (number + 1) / len(plans))
        try:
            runs[value] = plan(stage)
        except LabError as error:
            refused[value] = str(error)
    if not runs:
        raise LabError(next(iter(refused.values()), "There is nothing to compare."))
    return Trials(corpus, varied, runs, refused)


def _score(items: pd.DataFrame) -> float:
    """A question without an answer is wrong, and a pair without a cosine is unrelated."""
    if "correct" in items:
        return items.correct.mean()
    return items[["rating", "cosine"]].fillna(0).corr("spearman", FEWEST_PAIRS).iloc[0, 1]


def _questions(questions: Questions, run: Run) -> EvaluationSet:
    if isinstance(questions, EvaluationSet):
        return questions
    if questions is not None:
        return read_set(questions)
    return presets_of(run.embedding).questions or read_set(ENGLISH, "the built-in English set")
