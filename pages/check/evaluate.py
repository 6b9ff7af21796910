"""The model scored on similarity pairs and analogy questions."""

from functools import partial

import pandas as pd
import streamlit as st

from w2vlab.analysis.evaluation.scores import FEWEST_PAIRS, TOP, Evaluation, evaluate_in_detail
from w2vlab.analysis.evaluation.sets import EvaluationSet, parse_set, read_set
from w2vlab.figures.evaluation import ratings_figure, sections_figure
from w2vlab.openers.evaluation import example_questions, knows_english, standard_files
from w2vlab.prose import listed
from w2vlab.ui.state import controls
from w2vlab.ui.state.background import in_background
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.model import current_model
from w2vlab.ui.widgets.display import chart, how_to_read, literal, section, table
from w2vlab.ui.widgets.exports import add_to_report
from w2vlab.vectors.embedding import Embedding

BUILT_IN, TYPED, UPLOADED = "Built-in set", "Type your own", "Upload files"
FORMS = (
    "One item a line. A similarity pair is two words and a rating: `cat dog 7.5`. An analogy "
    "question is four words, `man king woman queen`, and a line such as `: family` opens a "
    "section. Pairs and questions may be mixed."
)
PERCENT = st.column_config.NumberColumn(format="percent")
SCORE = st.column_config.NumberColumn(format="%.3f")


def chosen_sets(embedding: Embedding) -> list[EvaluationSet]:
    default = BUILT_IN if cached(knows_english, embedding) else TYPED
    sources = [BUILT_IN, TYPED, UPLOADED]
    source = controls.segmented("Test on", "source", sources, default)
    if source == BUILT_IN:
        files = cached(standard_files)
        name = controls.select("Set", "set", list(files), width=460)
        st.caption(files[name].credit)
        return [cached(read_set, files[name].path, name)]
    if source == TYPED:
        example = cached(example_questions, embedding)
        typed = controls.text_area("Pairs or questions", "typed", example, height=150)
        st.caption(FORMS)
        if typed == example:
            st.caption("These examples were picked to suit the model. Replace them with your own.")
        return [cached(parse_set, typed, "Typed")]
    uploads = controls.upload("Pairs or questions", "files", accept_multiple_files=True)
    st.caption(f"{FORMS} WordSim-353, SimLex-999 and the Google analogies are read as they come.")
    sets = []
    for name, content in uploads:
        with section():
            sets.append(cached(read_set, content, name))
    return sets


def show_headline(chosen: EvaluationSet, result: Evaluation) -> None:
    headline = result.scores.iloc[0]
    is_pairs = chosen.kind == "similarity"
    score = f"{headline.score:.3f}" if is_pairs else f"{headline.score:.1%}"
    with st.container(horizontal=True):
        label = "Spearman correlation" if is_pairs else "Accuracy"
        st.metric(label, "No score" if pd.isna(headline.score) else score, border=True)
        st.metric("Coverage", f"{headline.coverage:.1%}", border=True)
        label = "Pairs scored" if is_pairs else "Questions scored"
        st.metric(label, f"{headline.covered:,} of {headline.total:,}", border=True)
    if chosen.skipped:
        numbers = listed(map(str, chosen.skipped))
        st.caption(f"Lines that hold no pair or question, and were skipped: {numbers}.")
    if not headline.covered:
        st.info("Every item has a word that this model lacks, so there is nothing to score.")
    elif pd.isna(headline.score):
        st.info(f"A correlation needs {FEWEST_PAIRS} covered pairs, with different ratings.")


def show_picture(chosen: EvaluationSet, result: Evaluation) -> None:
    if chosen.kind == "similarity":
        chart(figure := cached(ratings_figure, result), "Each pair's cosine against its rating")
        reading = (
            "Each dot is a pair, and the worst misses are labelled. The score is 1 if the "
            "cosines put the pairs in the same order as the ratings do, and about 0 if they "
            "are unrelated."
        )
    else:
        chart(figure := cached(sections_figure, result), "Accuracy and coverage in each section")
        reading = (
            "A question *a b c d* is right if *d* is the nearest word to *b − a + c*, leaving out "
            "those three."
        )
    how_to_read(
        f"{reading} Only items whose words all have vectors are scored, and those tend to be the "
        "easy ones: compare two models only at about the same coverage."
    )
    add_to_report(f"Scores on {chosen.name}", result, figure)


def show_tables(result: Evaluation, place: int) -> None:
    formats = {"score": SCORE, "coverage": PERCENT, "set": None, "skipped_lines": None}
    items = result.items.sort_values("covered", ascending=False, kind="stable")
    tables = {
        "Scores": partial(table, result.scores, "scores", column_config=formats),
        "Every item": partial(table, items, "items"),
        "Missing words": partial(table, result.missing, "missing words"),
    }
    controls.tabs(tables, f"view_{place + 1}" if place else "view")


st.title("How well do the vectors score?")
embedding = current_model().embedding
sets = [part for each in chosen_sets(embedding) for part in each.parts]
top = TOP
if len(embedding) > 30_000:
    sizes = {size: f"{size:,}" for size in (10_000, 30_000, 100_000, TOP)} | {10_000_000: "all"}
    top = controls.steps(
        "Use only the most frequent words",
        "among",
        sizes,
        TOP,
        help="gensim uses 300,000. Fewer candidates make the questions easier.",
        width=460,
    )
for place, chosen in enumerate(sets):
    if len(sets) > 1:
        kind = "pairs" if chosen.kind == "similarity" else "questions"
        st.subheader(literal(f"{chosen.name}: {kind}"), anchor=False)
    with section():
        if result := in_background("Scoring", evaluate_in_detail, embedding, chosen, top):
            show_headline(chosen, result)
            if result.scores.covered[0]:
                show_picture(chosen, result)
            show_tables(result, place)
