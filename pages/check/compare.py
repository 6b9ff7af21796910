"""Two runs, all methods, or all values of one setting, side by side."""

import re
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from w2vlab.analysis.comparison import aligned_map, compare_neighbours, neighbour_overlap
from w2vlab.analysis.evaluation.sets import EvaluationSet, parse_set, read_set
from w2vlab.errors import LabError
from w2vlab.figures.comparison import aligned_figure, trials_figure
from w2vlab.openers.evaluation import standard_files
from w2vlab.openers.words import example_word
from w2vlab.training.methods import METHODS, estimate_seconds, settings_for
from w2vlab.training.settings import COMMON_SETTINGS, Settings
from w2vlab.trust import sweeps
from w2vlab.ui.state import controls
from w2vlab.ui.state.background import in_background, on_request
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.choice import from_text
from w2vlab.ui.state.link import set_value
from w2vlab.ui.state.model import (
    Model,
    current_corpus,
    current_model,
    current_run,
    open_model,
    open_run,
    stored_models,
    trained,
)
from w2vlab.ui.widgets.display import chart, how_to_read, literal, section, table
from w2vlab.ui.widgets.exports import add_to_report
from w2vlab.ui.widgets.layout import two_columns
from w2vlab.ui.widgets.trust import show_badge, verdict_on
from w2vlab.ui.widgets.words import word_box
from w2vlab.vectors.embedding import Embedding

NEW_SEED = "seed"
TOP = 10
CHANGE = Path(__file__).parents[1] / "study/change.py"


def show_two_runs() -> None:
    first = current_model()
    others = stored_models()
    first = replace(first, name=others.pop(first.key, first.name))
    choices = (
        {NEW_SEED: "The same settings with another seed"} if first.run and first.corpus else {}
    ) | others
    if not choices:
        raise LabError("This needs a second model. Train one, or import another vector file.")
    left, right = st.columns([2, 1])
    with left:
        key = controls.select("Compare the model on screen with", "with", choices)
    with right:
        word = word_box("Word", "word", cached(example_word, first.embedding), first.embedding)
    second = _reseeded(first) if key == NEW_SEED else replace(open_model(key), name=others[key])
    if second is None:
        return
    settings = sweeps.compare_settings(first.run, second.run)
    differing = settings[settings.differs & (settings["first"] != "") & (settings["second"] != "")]
    named = (f"{name} {a} against {b}" for name, a, b, _ in differing.itertuples(index=False))
    st.caption(literal("; ".join(named)))
    with section():
        _show_word(first, second, word)
    with section():
        _show_overlap(first.embedding, second.embedding)
    st.subheader("Settings")
    ordered = settings.sort_values("differs", ascending=False, kind="stable")
    table(ordered, "settings", column_config={"first": "A", "second": "B"}, height=247)


def _reseeded(model: Model) -> Model | None:
    assert model.run is not None
    assert model.corpus is not None
    settings = replace(model.run.settings, seed=model.run.settings.seed ^ 1)
    seconds = estimate_seconds(model.corpus, settings)
    if (
        run := on_request("Train the other seed", seconds, trained, model.corpus, settings)
    ) is None:
        return None
    return replace(model, name=f"The same, seed {settings.seed}", embedding=run.embedding, run=run)


def _show_word(first: Model, second: Model, word: str) -> None:
    lists = cached(compare_neighbours, first.embedding, second.embedding, word, TOP)
    agreed = len(set(lists[0].word) & set(lists[1].word))
    st.markdown(
        f"They agree on **{agreed} of the {len(lists[0])}** words nearest to {literal(word)}."
    )
    words = [
        word,
        *(each for both in zip(lists[0].word, lists[1].word, strict=False) for each in both),
    ]
    aligned = cached(aligned_map, first.embedding, second.embedding, words)
    figure = cached(aligned_figure, aligned, ("A", "B"))
    chart(figure, "The same words in both models, on one map")
    how_to_read(
        "B has been turned to fit A as closely as it can, going by the words they share. A short "
        "line is a word that both put in the same place. In the full space, these words' two "
        f"vectors have a mean cosine of {aligned.cosines.mean():.2f}."
    )
    for column, model, found, (own, other) in zip(
        two_columns(), (first, second), lists, (("A", "B"), ("B", "A")), strict=True
    ):
        with column:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.markdown(f"**{own}:** {literal(model.name)}", wrap=False)
                show_badge(verdict_on(model), explained=True)
            columns = {
                "cosine": st.column_config.NumberColumn(format="%.3f"),
                "other_rank": f"rank in {other}",
            }
            table(found.dropna(axis="columns", how="all"), f"nearest {own}", column_config=columns)
    says = f"A is {first.name}, and B is {second.name}. They agree on {agreed} of these words."
    add_to_report(
        f"The words nearest to “{word}” in two models", [lists, aligned], figure, says=says
    )


def _show_overlap(first: Embedding, second: Embedding) -> None:
    overlap = cached(neighbour_overlap, first, second, TOP)
    st.subheader("Over the whole vocabulary")
    st.markdown(
        f"For the {len(overlap):,} most frequent words, the two models agree on "
        f"**{overlap.overlap.mean():.0%}** of the nearest words, on average. Two seeds set "
        "the bar: a difference means something only if it is larger than theirs."
    )
    share = st.column_config.ProgressColumn(format="percent", min_value=0, max_value=1)
    table(overlap, "overlap", column_config={"overlap": share}, height=247)
    says = f"They agree on {overlap.overlap.mean():.0%} of the nearest words, on average."
    add_to_report("Two models over the whole vocabulary", overlap, says=says)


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
    values = sorted({from_text(option, each) for each in re.split(r"[\s,;，]+", typed) if each})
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
    names = {value: sweeps.trial_name(trials, value) for value in (*trials.runs, *trials.refused)}
    for value, reason in trials.refused.items():
        st.warning(literal(f"{title} {names[value]} was not trained. {reason}"))
    results, questions = st.container(), None
    with controls.expander("Score them on other pairs or questions"), section():
        if questions := _own_questions():
            kinds = {str(each.kind): each for each in questions.parts}
            if len(kinds) > 1:
                labels = {"similarity": "The pairs", "analogy": "The questions"}
                questions = kinds[controls.segmented("Score on", "kind", labels, questions.kind)]
    with results:
        scores = in_background("Scoring", sweeps.score_trials, trials, questions)
        if scores is None:
            return
        figures = _show_charts(trials, scores, title)
        shown = scores.table.assign(**{trials.varied: [names[value] for value in trials.runs]})
        word = controls.text("Word", "word", cached(example_word, current_model().embedding))
        with section():
            shown["nearest words"] = cached(sweeps.trial_neighbours, trials, word)
        number = st.column_config.NumberColumn
        columns = {"score": number(format="%.3f"), "seconds": number(format="%.2f")}
        table(shown, f"by {trials.varied}", column_config=columns)
        _offer_best(trials, scores.table, title)
        how_to_read(says := sweeps.describe_scores(scores.table))
        add_to_report(f"{scores.measure} by {title.lower()}", scores, *figures, says=says)


def _show_charts(trials: sweeps.Trials, scores: sweeps.Scores, title: str) -> list[Any]:
    figures = []
    measures = {"score": scores.measure, "seconds": "Training time"}
    for column, (name, measure) in zip(two_columns(), measures.items(), strict=True):
        with column:
            st.markdown(f"**{literal(measure)}**")
            if scores.table[name].notna().any():
                figures.append(trials_figure(trials, scores.table[name], title))
                chart(figures[-1], f"{measure} by {title.lower()}")
            else:
                st.caption("Too few of the items are in the vocabulary to give a score.")
    return figures


def _offer_best(trials: sweeps.Trials, scores: pd.DataFrame, title: str) -> None:
    """A button for the best sound run, if it really answers more than the one on screen."""
    if (best := sweeps.better_trial(trials, scores, current_run().settings)) is not None:
        label = f"Switch to the best: {title.lower()} {sweeps.trial_name(trials, best)}"
        st.button(label, on_click=partial(_switch, trials, best))


def _switch(trials: sweeps.Trials, value: Any) -> None:
    """Open the very run that won. The values are pinned, since the usual ones centre on it."""
    if trials.varied != "method":
        tried = sorted([*trials.runs, *trials.refused])
        set_value(f"{trials.varied}_values", " ".join(map(str, tried)))
    open_run(trials.runs[value])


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


if st.query_params.get("view") == "Change in meaning":  # as 0.1.0 linked to it
    st.switch_page(CHANGE, query_params={**st.query_params.to_dict(), "view": "Any word"})
st.title("What differs, and does it matter?")
controls.tabs({"Two runs": show_two_runs, "All methods": show_methods, "One setting": show_sweep})
st.page_link(CHANGE, label="Compare two periods, groups or texts", icon=":material/timeline:")
