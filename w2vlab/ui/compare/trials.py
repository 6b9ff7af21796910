"""All methods, or all values of one setting, by score and by time."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Any

import pandas as pd
import streamlit as st

from w2vlab.analysis.evaluation.sets import EvaluationSet, parse_set, read_set
from w2vlab.figures.parts.bars import bars_figure
from w2vlab.figures.parts.curves import curves_figure
from w2vlab.figures.parts.theme import BLUE, ORANGE
from w2vlab.openers.evaluation import standard_files
from w2vlab.openers.words import example_word
from w2vlab.training.methods import METHODS, estimate_seconds, settings_for
from w2vlab.training.settings import COMMON_SETTINGS, Settings
from w2vlab.trust import sweeps
from w2vlab.ui.state import controls
from w2vlab.ui.state.background import in_background, on_request
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.choice import from_text
from w2vlab.ui.state.model import (
    apply_settings,
    current_corpus,
    current_model,
    current_run,
    trained,
)
from w2vlab.ui.widgets.display import chart, how_to_read, literal, section, table
from w2vlab.ui.widgets.layout import two_columns


def show_methods() -> None:
    corpus, settings = current_corpus(), current_run().settings
    common = {name: getattr(settings, name) for name in COMMON_SETTINGS}
    st.markdown(
        f"Every method on {literal(corpus.name)}, with {settings.dim} dimensions, a window of "
        f"{settings.window} and a minimum count of {settings.min_count}. The rest adapts to each."
    )
    plans = (settings_for(corpus, method, **common) for method in METHODS)
    if trials := _train("Run all methods", plans, sweeps.compare_methods, **common):
        _show_trials(trials, "Method")


def show_sweep() -> None:
    corpus, settings = current_corpus(), current_run().settings
    options = {option.label: option for option in sweeps.sweepable(settings)}
    left, right = st.columns(2)
    with left:
        option = options[controls.select("Setting", "setting", list(options))]
    usual = " ".join(f"{value:g}" for value in sweeps.sweep_values(corpus, settings, option))
    with right:
        typed = controls.text("Values", f"{option.name}_values", usual)
    values = sorted({from_text(option, each) for each in typed.replace(",", " ").split()})
    held = asdict(settings) | {option.name: None}
    plans = (settings_for(corpus, settings.method, **held | {option.name: each}) for each in values)
    arguments = option.name, values, settings.method
    if trials := _train("Run the sweep", plans, sweeps.sweep, *arguments, **held):
        _show_trials(trials, option.label)


def _train(
    label: str,
    plans: Iterable[Settings],
    work: Callable[..., sweeps.Trials],
    *args: Any,
    **held: Any,
) -> sweeps.Trials | None:
    corpus = current_corpus()
    seconds = sum(estimate_seconds(corpus, settings) for settings in plans)
    return on_request(label, seconds, work, corpus, *args, trainer=trained, **held)


def _show_trials(trials: sweeps.Trials, title: str) -> None:
    names = {value: _name(trials, value) for value in (*trials.runs, *trials.refused)}
    for value, reason in trials.refused.items():
        st.warning(literal(f"{title} {names[value]} was not trained. {reason}"))
    results, questions = st.container(), None
    with controls.expander("Score them on other pairs or questions"), section():
        questions = _own_questions()
    with results:
        scores = in_background("Scoring", sweeps.score_trials, trials, questions)
        if scores is None:
            return
        _show_charts(trials, scores, title)
        shown = scores.table.assign(**{trials.varied: [names[value] for value in trials.runs]})
        word = controls.text("Word", "word", cached(example_word, current_model().embedding))
        with section():
            shown["nearest words"] = cached(sweeps.trial_neighbours, trials, word)
        number = st.column_config.NumberColumn
        columns = {"score": number(format="%.3f"), "seconds": number(format="%.2f")}
        table(shown, f"by {trials.varied}", column_config=columns)
        _offer_best(trials, scores.table, title)
        how_to_read(_reading(scores.table))


def _show_charts(trials: sweeps.Trials, scores: sweeps.Scores, title: str) -> None:
    values, names = list(trials.runs), [_name(trials, value) for value in trials.runs]
    measures = (("score", scores.measure, BLUE), ("seconds", "Training time", ORANGE))
    for column, (name, measure, colour) in zip(two_columns(), measures, strict=True):
        series, axis = scores.table[name], name.capitalize()
        if trials.varied == "method":
            figure = bars_figure(
                names, {name: series}, value_title=axis, horizontal=True, colours=[colour]
            )
        else:
            wide = 0 < 20 * min(values) < max(values)
            reach = (0, 1.1 * series.max()) if name == "seconds" else None
            curve = {name: (values, series)}
            figure = curves_figure(
                curve, x_title=title, y_title=axis, log_x=wide, y_range=reach, height=280
            )
        with column:
            st.markdown(f"**{literal(measure)}**")
            if series.notna().any():
                chart(figure, f"{measure} by {title.lower()}")
            else:
                st.caption("Too few of the items are in the vocabulary to give a score.")


def _offer_best(trials: sweeps.Trials, scores: pd.DataFrame, title: str) -> None:
    """A button for the best sound run, if it really answers more than the one on screen."""
    if "covered" not in scores or trials.varied == "seed":
        return
    now = getattr(current_run().settings, trials.varied)
    to_beat = scores.score[scores[trials.varied] == now].max()
    fair = (scores.verdict == "sound") & (scores.covered == scores.covered.max())
    better = scores[fair & ~(scores.score <= to_beat)].dropna()
    if len(better):
        best = list(trials.runs)[better.score.idxmax()]
        label = f"Switch to the best: {title.lower()} {_name(trials, best)}"
        st.button(label, on_click=apply_settings, kwargs={trials.varied: best})


def _reading(scores: pd.DataFrame) -> str:
    if "covered" not in scores:
        return (
            "The built-in questions are English and hardly cover this text, so the score is how "
            "well the cosines follow the text's own counts. That shows up a failed run, but it "
            "favours the counting methods: for a fair race, give pairs or questions of your own."
        )
    capped = ", but for the capped methods, which fail those beyond their cap"
    return (
        f"Every run answers the same {scores.covered.max():,} of {scores.total.max():,} items"
        f"{capped * (scores.covered.nunique() > 1)}. Each is one seed: sweep the seed to see how "
        "large a gap has to be before it means anything."
    )


def _own_questions() -> EvaluationSet | None:
    files = cached(standard_files)
    name = controls.select(
        "A standard set", "set", list(files), None, placeholder="Chosen to suit the text"
    )
    upload = controls.upload("Or a file of pairs or analogy questions", "files")
    typed = controls.text_area(
        "Or type them", "typed", placeholder="cat dog 8\ncat stone 1\nstone rock 9"
    )
    if upload:
        return cached(read_set, upload[0][1], upload[0][0])
    if typed.strip():
        return cached(parse_set, typed, "your typed items")
    return cached(read_set, files[name].path, name) if name else None


def _name(trials: sweeps.Trials, value: Any) -> str:
    if trials.varied != "method":
        return f"{value:g}"
    largest = max(len(run.embedding) for run in trials.runs.values())
    capped = value in trials.runs and len(trials.runs[value].embedding) < largest
    return METHODS[value].label + " (capped)" * capped
