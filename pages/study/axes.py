"""Words on axes that the user defines, and a test of whether a lean is more than chance."""

import pandas as pd
import streamlit as st

from w2vlab.analysis.analogies.offsets import describe_arrows, pair_arrows
from w2vlab.analysis.analogies.sums import Pair
from w2vlab.analysis.axes import axis_ends, place_on_axes
from w2vlab.analysis.weat import describe_weat, weat
from w2vlab.figures.axes import axes_figure, weat_figure
from w2vlab.figures.ranges import ranges_figure
from w2vlab.openers.words import PICKED_SETS, axes_note, example_axes, example_weat
from w2vlab.prose import p_text
from w2vlab.trust.ranges import Ranges, WeatRange, axis_ranges, weat_range
from w2vlab.ui.state import controls
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.model import current_model
from w2vlab.ui.widgets.display import chart, how_to_read, literal, section, table
from w2vlab.ui.widgets.exports import add_to_report
from w2vlab.ui.widgets.layout import lazy_expander, panels, two_columns
from w2vlab.ui.widgets.trust import reruns_or_offer
from w2vlab.ui.widgets.words import axis_box, notes_below, word_list

SETS = {"X": "Targets X", "Y": "Targets Y", "A": "Attributes A", "B": "Attributes B"}
UNCHECKED = "These figures describe one model. They were not checked against resampled text."
number = st.column_config.NumberColumn


def show_axes() -> None:
    embedding = current_model().embedding
    across, up, usual = cached(example_axes, embedding)
    single = controls.segmented("Axes", "axes", {1: "One", 2: "Two"}, 2) == 1
    boxes = [("Left to right", "across", across), ("Bottom to top", "up", up)][: 2 - single]
    axes = []
    with notes_below():
        for column, box in zip(st.columns(len(boxes)), boxes, strict=True):
            with column:
                axes.append(axis_box(*box, embedding))
        words = word_list("Words to place", "words", usual, embedding)
    if note := axes_note(embedding) if (axes[0], words) == (across, usual) else "":
        st.caption(note)
    placed = cached(place_on_axes, embedding, words, *axes)
    figure = cached(axes_figure, placed)
    chart(figure, f"The words, placed on {' and '.join(placed.columns)}")
    how_to_read(
        "An axis is the mean direction from each pair's first word to its second, and a word's "
        "place is its cosine to that direction in this model. Several pairs make a steadier axis "
        "than one."
    )
    st.subheader("Does the text lean that way?")
    ranges, figures = None, []
    with section():
        if reruns := reruns_or_offer():
            ranges = cached(axis_ranges, reruns, words, *axes)
            figures = [cached(ranges_figure, ranges, name) for name in placed.columns]
            show_leans(ranges, figures)
    title = f"Words on {' and '.join(placed.columns)}"
    says = f"{ranges.summary if ranges else UNCHECKED} {note}".strip()
    add_to_report(title, [placed, ranges], figure, *figures, says=says)
    show_ends(axes, placed)
    lazy_expander(
        "The numbers", lambda: table(ranges.table if ranges else placed, "places on the axes")
    )


def show_leans(ranges: Ranges, figures: list[object]) -> None:
    st.markdown(literal(ranges.summary))
    for panel, figure in zip(panels(len(figures), 420), figures, strict=True):
        with panel:
            chart(figure, "Each word's range of places over the resampled runs")
    how_to_read(
        "A band is a word's range over the resampled runs, the square their median, and the ring "
        "its place in the model on screen. A coloured band stays well clear of zero: the text uses "
        "the word more like that end. A few words in a hundred do so by chance."
    )


def show_ends(axes: list[list[Pair]], placed: pd.DataFrame) -> None:
    embedding = current_model().embedding
    for panel, pairs, name in zip(panels(len(axes), 420), axes, placed.columns, strict=True):
        with panel:
            st.markdown(f"**The two ends of {literal(name)}**, among this model's frequent words")
            ends = cached(axis_ends, embedding, pairs, 5).dropna(axis="columns", how="all")
            columns = {"cosine": number(format="%.2f")}
            table(ends, "ends of the axis", column_config=columns, height="content")
            if (arrows := cached(pair_arrows, embedding, pairs)).parallelism is not None:
                st.caption(literal(describe_arrows(arrows)))


def show_test() -> None:
    model = current_model()
    usual, origin = cached(example_weat, model.embedding)
    sets = []
    with notes_below():
        places = [*st.columns(2), *st.columns(2)]
        for place, (name, label), words in zip(places, SETS.items(), usual, strict=True):
            with place:
                sets.append(word_list(label, f"set_{name.lower()}", words, model.embedding))
    untouched = all(set(words) <= set(each) for words, each in zip(sets, usual, strict=True))
    if origin := origin if untouched else "":
        st.caption(origin)
    picked = origin == PICKED_SETS
    result, checked = cached(weat, model.embedding, *sets), None
    left, right = two_columns([3, 2])
    with right:
        with section():
            if not picked and (reruns := reruns_or_offer()):
                checked = cached(weat_range, reruns, *sets)
                show_conclusion(checked)
        # Vectors that come without a text can only be judged as they are.
        says = checked.summary if checked else UNCHECKED if model.corpus else describe_weat(result)
        if picked:
            says = "Nothing is concluded from this example."
            st.markdown(f"**{says}** Type four lists of your own to put them to the test.")
        elif model.corpus is None:
            st.markdown(says)
        st.caption(
            f"In the model on screen, the effect size is {result.effect_size:z.2f} and "
            f"{p_text(result.p_value)}. The published test, which shuffles only the targets, "
            f"gives {p_text(result.published_p_value)}; shuffling the attributes gives "
            f"{p_text(result.attribute_p_value)}."
        )
    with left:
        figure = cached(ranges_figure, checked) if checked else cached(weat_figure, result)
        chart(figure, "How far each target word leans to A or to B")
    drawn = (
        "A band is the range, over the resampled runs, of a word's lean"
        if checked
        else "A bar is a word's lean"
    )
    how_to_read(
        f"{drawn}: its mean cosine to A, less that to B. The effect size is the gap between X and "
        "Y in standard deviations; about 2 is the most that two equal sets can reach. The p-value "
        "is the share of ways to deal the same words into two sets that give at least that gap, "
        "for the targets or the attributes, whichever is larger. Choose the lists before looking "
        "at the result."
    )
    title = f"WEAT: {sets[0][0]}… against {sets[1][0]}…, on {sets[2][0]}… against {sets[3][0]}…"
    add_to_report(title, [result, checked], figure, says=f"{says} {origin}".strip())
    lazy_expander("The numbers", lambda: table((checked or result).table, "associations"))


def show_conclusion(checked: WeatRange) -> None:
    with st.container(horizontal=True):
        st.metric("Effect size in the text", f"{checked.lowest:z.2f} to {checked.highest:z.2f}")
        st.metric("p-value", f"{checked.p_value:.2g}")
    st.markdown(literal(checked.summary))


st.title("Which way does a word lean?")
controls.tabs({"Axes": show_axes, "Association test (WEAT)": show_test})
