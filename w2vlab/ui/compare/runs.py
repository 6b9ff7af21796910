"""The model on screen beside another."""

from dataclasses import replace

import streamlit as st

from w2vlab.analysis.comparison import aligned_map, compare_neighbours, neighbour_overlap
from w2vlab.errors import LabError
from w2vlab.figures.comparison import aligned_figure
from w2vlab.openers.words import example_word
from w2vlab.training.methods import estimate_seconds
from w2vlab.trust.sweeps import compare_settings
from w2vlab.ui.state import controls
from w2vlab.ui.state.background import on_request
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.model import Model, current_model, open_model, stored_models, trained
from w2vlab.ui.widgets.display import chart, how_to_read, literal, section, table
from w2vlab.ui.widgets.layout import two_columns
from w2vlab.ui.widgets.verdict import show_badge, verdict_on
from w2vlab.ui.widgets.words import word_box
from w2vlab.vectors.embedding import Embedding

NEW_SEED = "seed"
TOP = 10


def show_two_runs() -> None:
    first = current_model()
    others = {key: name for key, name in stored_models().items() if key != first.key}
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
    second = _reseeded(first) if key == NEW_SEED else open_model(key)
    if second is None:
        return
    settings = compare_settings(first.run, second.run)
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
    chart(cached(aligned_figure, aligned, ("A", "B")), "The same words in both models, on one map")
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
