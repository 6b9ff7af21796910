"""Sums of words, how much the usual way of asking flatters them, pairs as arrows, odd one out."""

import pandas as pd
import streamlit as st

from w2vlab.analysis.analogies.answers import (
    AnalogyCheck,
    caveats,
    check_analogy,
    describe_answer,
    odd_one_out,
)
from w2vlab.analysis.analogies.offsets import describe_arrows, pair_arrows, sum_path
from w2vlab.analysis.analogies.sums import written
from w2vlab.figures.analogies import pairs_figure, sum_figure
from w2vlab.figures.parts.bars import ranking_figure
from w2vlab.figures.parts.heatmap import table_figure
from w2vlab.openers.presets import FAMOUS_SUMS, picked_note
from w2vlab.openers.words import example_analogy, example_odd_one, example_pairs
from w2vlab.trust.ranges import analogy_range
from w2vlab.ui.state import controls
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.model import current_model
from w2vlab.ui.widgets.display import chart, how_to_read, literal, section, table
from w2vlab.ui.widgets.exports import add_to_report
from w2vlab.ui.widgets.layout import lazy_expander, two_columns
from w2vlab.ui.widgets.lesson import formula
from w2vlab.ui.widgets.pretrained import offer_pretrained
from w2vlab.ui.widgets.trust import reruns_or_offer
from w2vlab.ui.widgets.words import filter_control, flag_guessed, pair_list, word_list
from w2vlab.vectors.embedding import row_of

COLUMNS = {
    "score": st.column_config.NumberColumn(format="%.3f"),
    "cosine": st.column_config.NumberColumn(format="%.2f"),
    "count": st.column_config.NumberColumn(format="localized"),
    "way": "way of asking",
}


def show_sum() -> None:
    embedding = current_model().embedding
    example, answer = cached(example_analogy, embedding)
    left, right, last = st.columns([4, 2, 1], vertical_alignment="bottom")
    with left:
        hint = 'Join words with + and -. Quotes keep a word whole: "well-known" - known.'
        expression = controls.text("Sum of words", "sum", example, help=hint)
    with right:
        usual = answer if answer and expression == example else ""
        typed = controls.text("The answer you expect", "expected", usual, placeholder="Optional")
    with last:
        word_filter = filter_control(embedding)
    expected = None
    with section():
        expected = embedding.words[row_of(embedding, typed)] if typed else None
    check = cached(check_analogy, embedding, expression, expected, word_filter=word_filter)
    flag_guessed([term.word for term in check.terms], embedding)
    says = f"In this model, {describe_answer(check)}"
    st.markdown(f"#### {literal(says)}")
    if note := picked_note(embedding) if expression == example else "":
        st.caption(note)
    hoped = expected or FAMOUS_SUMS.get(frozenset((t.sign, t.word.lower()) for t in check.terms))
    if hoped and hoped.lower() != str(check.summary.answer[0]).lower():
        offer_pretrained(hoped, sum=expression, expected=typed)
    left, right = two_columns([3, 2])
    with left:
        path = cached(sum_path, embedding, expression, word_filter=word_filter)
        figure = cached(sum_figure, path, 400, 420)
        chart(figure, "The sum as arrows, and the words nearest to where it ends")
    with right:
        way = controls.select("Ranked by", "ranked", list(check.answers))
        show_table(check.answers[way], "answers")
    how_to_read(
        "Each blue arrow is copied, dotted, to the end of the sum so far. The green word is the "
        "nearest by angle to where that lands, in all the dimensions; the picture shows only two."
    )
    st.subheader("Would the text give it again?")
    ranks = None
    with section():
        if reruns := reruns_or_offer():
            ranks = cached(analogy_range, reruns, expression, expected, word_filter=word_filter)
            st.markdown(literal(ranks.summary))
    show_checks(check)
    says = " ".join([says, *([ranks.summary] if ranks else []), *caveats(check), note]).strip()
    add_to_report(written(check.terms), [check, ranks], figure, says=says)


def show_ways(check: AnalogyCheck) -> None:
    summary = check.summary if check.expected else check.summary.drop(columns="expected_rank")
    rank = st.column_config.NumberColumn(
        "expected rank", help="The rank of the answer you expect.", format="localized"
    )
    table(
        summary, "ways of asking", column_config=COLUMNS | {"expected_rank": rank}, placeholder=""
    )


def show_checks(check: AnalogyCheck) -> None:
    st.subheader("Did the arithmetic do it?")
    st.markdown("\n".join(f"- {literal(each)}" for each in caveats(check)))
    lazy_expander("Every way of asking", lambda: show_ways(check))
    formula(
        r"\text{3CosAdd: } \cos(d,\ a - b + c) \qquad "
        r"\text{3CosMul: } \frac{s(d, a)\, s(d, c)}{s(d, b) + 10^{-6}}",
        symbols={
            "a - b + c": "the sum, with every vector at length one. By custom these may not answer",
            "d": "a possible answer; the one with the highest score wins",
            "s": r"$(1 + \cos) / 2$. Multiplying stops one large cosine from drowning the others "
            "(Levy and Goldberg, 2014)",
        },
        label="The two rules",
    )


def show_table(frame: pd.DataFrame, name: str) -> None:
    shown = frame.dropna(axis="columns", how="all") if len(frame) else frame
    table(shown, name, column_config=COLUMNS, height="content")


def show_pairs() -> None:
    embedding = current_model().embedding
    pairs = pair_list("Pairs", "pairs", cached(example_pairs, embedding), embedding)
    turned = controls.toggle(
        "Turn the view to face the arrows",
        "turned",
        True,
        help="Looks at the first three principal components from the side. Off: the first two.",
    )
    arrows = cached(pair_arrows, embedding, pairs, turned=turned)
    st.markdown(literal(describe_arrows(arrows)))
    if pairs == cached(example_pairs, embedding) and (note := picked_note(embedding)):
        st.caption(note)
    left, right = two_columns([3, 2])
    with left:
        figure = cached(pairs_figure, arrows, 400, 420)
        chart(figure, "An arrow for each pair of words")
    with right:
        heatmap = table_figure(arrows.cosines, "Cosine", limit=1, height=420)
        chart(heatmap, "The cosine of each arrow to each other arrow")
    how_to_read(
        f"The arrows are drawn in a PCA of these words, which keeps {arrows.explained:.0%} of "
        "their spread. Any flat view can make arrows look more parallel than they are, so "
        f"trust the heatmap: its cosines use all {embedding.dim} dimensions."
    )
    show_table(arrows.table, "pairs")
    add_to_report("Pairs as arrows", arrows, figure, heatmap, says=describe_arrows(arrows))


def show_odd_one() -> None:
    embedding = current_model().embedding
    words = word_list("Words", "odd", cached(example_odd_one, embedding), embedding)
    fits = cached(odd_one_out, embedding, words)
    odd, runner_up = fits.iloc[0], fits.iloc[1]
    says = f"In this model, the odd one out is “{odd.word}”."
    st.markdown(f"#### {literal(says)}")
    if words == cached(example_odd_one, embedding) and (note := picked_note(embedding)):
        st.caption(note)
    left, right = two_columns([3, 2])
    with left:
        figure = ranking_figure(fits.word, fits.cosine, "Mean cosine to the others")
        chart(figure, "How well each word fits the others")
    with right:
        show_table(fits, "odd one out")
    how_to_read(
        f"Some word always comes last. This one trails “{literal(runner_up.word)}” by "
        f"{runner_up.cosine - odd.cosine:.2f}; a gap of a few hundredths may flip in another run."
    )
    add_to_report(f"The odd one out of {', '.join(words)}", fits, figure, says=says)


st.title("Does word arithmetic work?")
controls.tabs({"A sum": show_sum, "Pairs as arrows": show_pairs, "Odd one out": show_odd_one})
