"""A word over time, words between groups, and a scan of two texts for any word that differs."""

from typing import Any

import streamlit as st

from w2vlab.analysis.context.senses import find_senses
from w2vlab.analysis.evidence import typical_passages
from w2vlab.analysis.neighbours import neighbours
from w2vlab.analysis.word_filter import CONTENT_WORDS, WordFilter, describe_filter
from w2vlab.errors import LabError
from w2vlab.figures.change import (
    MOST_ROWS,
    change_figure,
    difference_figure,
    path_figure,
    sense_trajectory_figure,
    trajectory_figure,
)
from w2vlab.openers.documents import change_words, grouping_columns
from w2vlab.openers.presets import NATURAL_TEXT
from w2vlab.prose import counted
from w2vlab.text.corpus import Corpus
from w2vlab.text.metadata.groups import parse_bins
from w2vlab.trust.change.difference import Difference, difference
from w2vlab.trust.change.inference import LEVEL
from w2vlab.trust.change.scan import Changes, changes, comparing_seconds
from w2vlab.trust.change.sense_trajectory import sense_trajectory
from w2vlab.trust.change.sides import (
    POSITION,
    is_few_books,
    with_positions,
)
from w2vlab.trust.change.trajectory import Trajectory, trajectory
from w2vlab.trust.change.uses import TELLING_WORDS
from w2vlab.ui.shell.sidebar import open_source
from w2vlab.ui.state import controls
from w2vlab.ui.state.background import in_background, on_request
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.link import setter
from w2vlab.ui.state.model import current_model
from w2vlab.ui.widgets.context import sense_count, text_for
from w2vlab.ui.widgets.display import chart, how_to_read, literal, section, show_passages, table
from w2vlab.ui.widgets.exports import add_to_report
from w2vlab.ui.widgets.layout import lazy_expander, toolbar, two_columns
from w2vlab.ui.widgets.sides import comparison_kind, two_sides
from w2vlab.ui.widgets.words import axis_box, filter_control, notes_below, word_list
from w2vlab.vectors.embedding import Embedding, find_row
from w2vlab.words.lists import split_items

SHOWN = 15


def show_trajectory() -> None:
    embedding, corpus = _model_and_text()
    columns = cached(grouping_columns, corpus)
    with toolbar():
        word = controls.text("Word", "word", cached(change_words, embedding, corpus)[0], width=170)
        by = _column("Over", "over", columns.over, "periods")
        hint = "A number of periods, or their edges, such as 1790, 1865, 1945, 2030."
        typed = controls.text("Periods", "periods", placeholder="Automatic", help=hint, width=200)
        word_filter = filter_control(corpus, TELLING_WORDS)
    with notes_below():
        each, listed, axis = st.columns(3)
        with each:
            toward: list[Any] = word_list(
                "Towards each of these words", "toward", [], embedding, placeholder="Choose for me"
            )
        with listed:
            toward += [word_list("Towards a list, taken as one", "list", [], embedding)]
        with axis:
            toward += [axis_box("Along an axis", "axis", [], embedding, placeholder="war-peace")]
    bins, targets = parse_bins(typed), [target for target in toward if target] or None
    arguments = embedding, corpus, word, by, targets
    found = in_background("Following", trajectory, *arguments, bins=bins, word_filter=word_filter)
    if found is None:
        return
    figure = cached(trajectory_figure, found)
    _conclude(found)
    chart(figure, found.summary, key="trajectory")
    how_to_read(
        f"Each use of “{literal(found.word)}” is the average of the words around it, in one fixed "
        "model. A point is how near those are to the target, with its 95% band from resampling "
        "documents; a hollow point has too few documents for a band. "
        + "Targets that were chosen for moving seem to move even in shuffled text. "
        * found.chosen
    )
    path = cached(path_figure, found) if len(found.path) else None
    add_to_report(f"{found.word} by {found.by}", found, figure, path, says=found.summary)
    if path:
        st.subheader("What was it near?", anchor=False)
        chart(path, f"{found.word} among its neighbours", key="path")
        st.caption(
            "Blue is the word, and grey its neighbours, on the plane where its own places differ "
            f"most. Noise moves it too, so trust the bands above. {describe_filter(word_filter)}"
        )
    with section():
        _show_senses(embedding, corpus, found, bins)
    _show_periods(found)
    lazy_expander(
        "The numbers and the method", lambda: _show_numbers(found, "table", "trends", "periods")
    )


def _model_and_text() -> tuple[Embedding, Corpus]:
    model = current_model()
    corpus = text_for(model)
    if any(cached(grouping_columns, corpus)):
        return model.embedding, corpus
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            f"This text has no years, so it is cut into passages, each with a **{POSITION}** from "
            f"0 at the start to 99 at the end{' of its book' * is_few_books(corpus)}. For years, "
            "put them in the files' names or in a column of a table.",
        )
        st.button("Open the State of the Union", on_click=open_source, args=(NATURAL_TEXT,))
    if not any(cached(grouping_columns, corpus := cached(with_positions, corpus))):
        raise LabError("There is too little text to compare one part with another.")
    return model.embedding, corpus


def _column(label: str, key: str, columns: list[str], dependent: str) -> str:
    return controls.select(label, key, columns, width=170, on_change=setter(**{dependent: None}))


def _conclude(found: Trajectory | Difference) -> None:
    st.markdown(f"**{literal(found.summary)}**")
    for warning in found.warnings:
        st.caption(f":orange[:material/warning:] {literal(warning)}")


def _show_periods(found: Trajectory) -> None:
    st.subheader("Its neighbours and passages", anchor=False)
    for period, passages in zip(found.periods.itertuples(), found.passages, strict=True):
        heading, body = st.columns([1, 4])
        heading.markdown(f"**{literal(period.group)}**")
        counts = f"{counted(period.uses, 'use')} in {counted(period.documents, 'document')}"
        heading.caption(": ".join(filter(None, (counts, period.note))))
        with body:
            st.markdown(literal(period.neighbours))
            show_passages(passages[:1])
    if any(len(passages) > 1 for passages in found.passages):
        lazy_expander("More passages", lambda: _show_more(found))


def _show_more(found: Trajectory) -> None:
    for name, passages in zip(found.periods.group, found.passages, strict=True):
        if passages[1:]:
            st.markdown(f"**{literal(name)}**")
            show_passages(passages[1:])


def _show_senses(embedding: Embedding, corpus: Corpus, followed: Trajectory, bins: Any) -> None:
    st.subheader("In which senses?", anchor=False)
    count = sense_count()
    senses = in_background("Sorting the uses", find_senses, embedding, corpus, followed.word, count)
    if senses is None:
        return
    st.markdown(literal(senses.summary))
    if len(senses.senses) > 1:
        shares = cached(sense_trajectory, senses, corpus, followed.by, bins=bins)
        figure, title = cached(sense_trajectory_figure, shares), f"Senses of {senses.word}"
        chart(figure, f"{title} by {shares.by}", key="sense-shares")
        add_to_report(f"{title} by {shares.by}", [senses, shares], figure, says=senses.summary)
        lazy_expander("The shares and their method", lambda: _show_numbers(shares, "table"))


def _show_numbers(found: Any, *fields: str) -> None:
    for field in fields:
        if len(frame := getattr(found, field)):
            table(frame.round(4), f"{type(found).__name__} {field}".lower())
    st.markdown(literal(found.methods))


def show_difference() -> None:
    embedding, corpus = _model_and_text()
    columns = cached(grouping_columns, corpus)
    names = columns.between
    words = word_list("Words", "words", cached(change_words, embedding, corpus)[1:], corpus)
    with toolbar():
        by = _column("Between", "between", names, "groups")
        chosen: dict[str, Any] = {}
        options: dict[str, Any] = {"placeholder": "All", "width": 220}
        if by in columns.ordered:
            hint = "A number of periods, or their edges, such as 1790, 1900, 2030."
            chosen["bins"] = parse_bins(controls.text("Periods", "groups", help=hint, **options))
        else:
            hint = "Only these values, with commas between."
            typed = controls.text("Groups", "groups", help=hint, **options)
            chosen["groups"] = split_items(typed) or None
        if others := [name for name in names if name != by]:
            options = {"placeholder": "None", "width": 170}
            hint = "Compare only documents that are alike in this column."
            chosen["within"] = controls.select(
                "Within", "within", others, None, help=hint, **options
            )
            hint = "Documents that share this column's value, such as an author, count as one."
            chosen["cluster"] = controls.select(
                "Cluster", "cluster", others, None, help=hint, **options
            )
        word_filter = filter_control(corpus, TELLING_WORDS)
    found = in_background(
        "Shuffling", difference, embedding, corpus, words, by, word_filter=word_filter, **chosen
    )
    if found is None:
        return
    _conclude(found)
    if len(found.sides):
        figure = cached(difference_figure, found)
        chart(figure, found.summary, key="difference")
        how_to_read(
            "A dot is how far apart the groups' contexts of a word lie, less what noise adds, so "
            "0 is no difference; the bar is its 95% interval. It is filled if shuffling the "
            "documents seldom parts them as far, allowing for the number of words. "
            + f"The clearest {MOST_ROWS} are drawn. "
            * (len(found.table) > MOST_ROWS)
        )
        add_to_report(f"Difference by {found.by}", found, figure, says=found.summary)
        _show_sides(found, word_filter)
    lazy_expander("The numbers and the method", lambda: _show_numbers(found, "table", "sides"))


def _show_sides(found: Difference, word_filter: WordFilter) -> None:
    st.subheader("What marks each side?", anchor=False)
    tested = found.table.dropna(subset="size").set_index("word")
    word = tested.index[0]
    if len(tested) > 1:
        word = controls.select("Word", "marked", list(tested.index), width=220)
    doubt = (
        ""
        if tested.p_value[word] <= LEVEL
        else "The difference could be chance, and so could these. "
    )
    st.caption(f"{doubt}{describe_filter(word_filter)}")
    sides = list(
        found.sides[found.sides.word == word].sort_values("uses", ascending=False).itertuples()
    )
    for first in range(0, len(sides), 2):
        for column, side in zip(two_columns(), sides[first : first + 2], strict=False):
            with column.container(border=True, height="stretch"):
                st.markdown(f"**{literal(side.group)}** · {counted(side.uses, 'use')}")
                st.markdown(literal(side.marks))
                show_passages(found.passages[side.Index])


def show_scan() -> None:
    corpus = text_for(current_model())
    with toolbar():
        kind = comparison_kind(corpus)
        word_filter = filter_control(corpus, CONTENT_WORDS)
    sides = two_sides(corpus, kind)
    if sides is None:
        return
    st.caption(
        " against ".join(f"**{literal(side.name)}** ({len(side.ids):,} words)" for side in sides)
    )
    action, seconds = "Find the words that changed", comparing_seconds(*sides)
    if (found := on_request(action, seconds, changes, *sides, word_filter=word_filter)) is not None:
        _show_ranking(found, word_filter)
        _show_word(found, sides)


def _show_ranking(found: Changes, word_filter: WordFilter) -> None:
    st.markdown(f"**{literal(found.summary)}** {describe_filter(word_filter)}")
    figure = cached(change_figure, found.table.head(SHOWN))
    chart(figure, "The words that differ most", key="changes")
    how_to_read(
        "The dot is how differently the two sides use a word. The grey bar is as far as shuffling "
        "the documents can take that word or, if it is more, as far as other words of like "
        "frequency go. Only what sticks out is change."
    )
    add_to_report(" against ".join(found.names), found, figure, says=found.summary)
    lazy_expander("The numbers and the method", lambda: _show_numbers(found, "table"))


def _show_word(found: Changes, sides: tuple[Corpus, Corpus]) -> None:
    st.subheader("How does each side use it?", anchor=False)
    typed = controls.text("Word", "changed", found.table.word[0])
    if (row := find_row(found.sides[0], typed)) is None:
        raise LabError(f'"{typed}" is not used often enough on both sides to be compared.')
    word = found.sides[0].words[row]
    for column, name, side, corpus in zip(
        two_columns(), found.names, found.sides, sides, strict=True
    ):
        with column:
            st.markdown(f"**{literal(name)}**")
            st.markdown(f"Used like: {literal(', '.join(neighbours(side, word, 8).word))}")
            other = sides[1] if corpus is sides[0] else sides[0]
            show_passages(cached(typical_passages, corpus, other, word))


st.title("How does a word's use change?")
controls.tabs(
    {"Over time": show_trajectory, "Between groups": show_difference, "Any word": show_scan}
)
