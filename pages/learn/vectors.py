"""Lesson 1: a word is a row of numbers, and rows can be compared and added."""

from pathlib import Path

import streamlit as st

from w2vlab.analysis.neighbours import known_rows
from w2vlab.course.vectors import MADE_UP, angle_between, in_brackets, plain_sum, written_out
from w2vlab.figures.course.vectors import addition_figure, angle_figure
from w2vlab.figures.parts.bars import ranking_figure
from w2vlab.figures.parts.heatmap import vectors_figure
from w2vlab.openers.lessons import example_sentence
from w2vlab.openers.presets import presets_of
from w2vlab.openers.words import example_word, example_words
from w2vlab.ui.state import controls
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.model import current_model
from w2vlab.ui.widgets.display import chart, how_to_read, literal
from w2vlab.ui.widgets.layout import toolbar, two_columns
from w2vlab.ui.widgets.lesson import (
    Question,
    begin,
    finish,
    formula,
    parts,
    show_words,
)
from w2vlab.ui.widgets.pretrained import show_famous_sums
from w2vlab.vectors.embedding import row_of

LIMIT = 3.0


def lookup() -> None:
    model = current_model()
    embedding = model.embedding
    word = controls.text("Look up a word", "word", cached(example_word, embedding), width=320)
    row = row_of(embedding, word)
    rows = sorted({row, *known_rows(embedding, cached(example_words, embedding))})
    chart(
        vectors_figure(embedding, rows, chosen=row),
        alt="Some rows of the table of vectors, with the chosen word's row outlined.",
        key="rows-of-vectors",
    )
    numbers = written_out(embedding.vectors[row])
    show_words([embedding.words[row], *numbers], ["centre"] + ["plain"] * len(numbers))
    how_to_read(
        f"The model is one table: {len(embedding):,} rows, one for each word, of {embedding.dim} "
        f"numbers. Looking up “{literal(embedding.words[row])}” just fetches row {row + 1:,}, "
        "which is written out under the table. That row is the word's *vector*. No "
        "column has a meaning of its own. What counts is that words used alike get similar rows."
    )
    if model.corpus and presets_of(model.corpus).made_up:
        sentence = " ".join(cached(example_sentence, model.corpus))
        st.caption(
            f"These were learned from the *toy*: {model.corpus.sentence_count:,} made-up sentences "
            f"such as “{literal(sentence)}”. For real text, change the corpus in the sidebar at "
            "any point in the course."
        )
    formula(
        r"v_w = E[\,i_w\,]",
        symbols={
            "E": "the table, with a row for each word. PyTorch calls it `nn.Embedding`",
            "i_w": "the row number of word $w$",
            "v_w": "its vector",
        },
    )


def _vector_sliders(name: str, start: tuple[float, float]) -> list[float]:
    numbers = []
    for i, (column, place) in enumerate(zip(st.columns(2), ("first", "second"), strict=True)):
        with column:
            label, key = f"{name}, {place} number", f"{name}{i + 1}"
            numbers.append(
                controls.slider(label, key, -LIMIT, LIMIT, start[i], step=0.1, format="%.1f")
            )
    return numbers


def angle() -> None:
    picture, working = two_columns()
    with working:
        a, b = _vector_sliders("a", (2.0, 1.0)), _vector_sliders("b", (1.0, 2.0))
        found = angle_between(a, b)
        with st.container(horizontal=True):
            st.metric("Dot product", f"{found.dot:.2f}")
            st.metric("Cosine", "none" if found.cosine is None else f"{found.cosine:.2f}")
            st.metric("Angle", "none" if found.degrees is None else f"{found.degrees:.0f}°")
        products = " + ".join(f"({x:.1f})({y:.1f})" for x, y in zip(a, b, strict=True))
        st.latex(rf"a \cdot b = {products} = {found.dot:.2f}")
        if found.cosine is None:
            st.caption("A vector of zeros points nowhere, so there is no angle.")
        else:
            lengths = r"{:.2f} \times {:.2f}".format(*found.lengths)
            st.latex(rf"\cos\theta = \frac{{{found.dot:.2f}}}{{{lengths}}} = {found.cosine:.2f}")
    with picture:
        chart(angle_figure(a, b, LIMIT), alt="Vectors a and b as arrows, and the angle between.")
    how_to_read(
        "Two numbers make an arrow. The *dot product* multiplies matching numbers and adds them "
        "up: it grows when the arrows agree, and also when they are long. The *cosine* divides "
        "the lengths out and leaves only the angle: 1 for the same direction, 0 at right angles, "
        "−1 for opposites. When the lab calls two words close, it means their cosine."
    )
    formula(
        r"a \cdot b = \sum_i a_i b_i",
        r"\cos\theta = \frac{a \cdot b}{\lVert a \rVert \, \lVert b \rVert}",
        symbols={
            "a_i": "number $i$ of vector $a$; the sum works for two numbers or for 300",
            r"\lVert a \rVert": r"the length of $a$, which is $\sqrt{a \cdot a}$",
            r"\theta": "the angle between the vectors",
        },
    )


def made_up_analogy() -> None:
    with toolbar():
        start = controls.select("Start", "first", MADE_UP.words, "king", width=160)
        minus = controls.select("Minus", "minus", MADE_UP.words, "man", width=160)
        plus = controls.select("Plus", "plus", MADE_UP.words, "woman", width=160)
    found = plain_sum(MADE_UP, start, minus, plus)
    picture, answers = two_columns()
    with picture:
        chart(
            addition_figure(MADE_UP, start, minus, plus, found.total),
            alt=f"The step from {minus} to {plus}, taken again from {start}.",
        )
    with answers:
        terms = [in_brackets(MADE_UP.vectors[MADE_UP.rows[word]]) for word in (start, minus, plus)]
        st.latex("{} - {} + {} = {}".format(*terms, in_brackets(found.total)))
        chart(
            ranking_figure(found.ranking.word, found.ranking.cosine, "Cosine to the sum"),
            alt="Each of the four words' cosine to the sum.",
        )
    landing = f"exactly on **{found.exactly}**" if found.exactly else "where there is no word"
    how_to_read(
        "These four vectors are made up: the first number says how royal, the second how female. "
        f"Take the step from *{minus}* to *{plus}*, start it at *{start}*, and you land {landing}. "
        "A trained model is given no such columns. It has to find these directions in text, and "
        "the next lesson shows how."
    )
    show_famous_sums(Path(__file__).parents[1] / "explore/analogies.py")
    formula(
        r"\text{answer} = \arg\max_w \; \cos(v_w,\; v_a - v_b + v_c)",
        symbols={
            "v_a - v_b + v_c": "the sum. For trained vectors the lab first scales each to length 1",
            r"\arg\max_w": "the word $w$ for which the cosine is highest",
        },
    )


begin(
    __file__,
    "How can a word be a list of numbers?",
    "Give every word a row of numbers, and questions about meaning become questions about "
    "arrows: which point the same way, and what step leads from one to another.",
)
parts({"Look a word up": lookup, "Compare two vectors": angle, "Add and subtract": made_up_analogy})
finish(
    __file__,
    try_this="Under *Compare two vectors*, set a to (1, 0.5), half of what it was. Which of the "
    "three results changes? Then find a b for which the dot product is 0.",
    questions=[
        Question(
            "Why compare words by cosine and not by dot product?",
            right="It ignores the vectors' lengths",
            wrong=("It is quicker to work out", "It is never negative"),
            why="A vector's length depends a good deal on how often its word occurs. The cosine "
            "keeps only the direction.",
        ),
        Question(
            "Among the four made-up vectors, what is the cosine of man and king?",
            right="1",
            wrong=("0", "0.33", "3"),
            why="(1, 0) and (3, 0) point the same way, so the cosine cannot tell them apart. Two "
            "dimensions leave little room, which is why real models use dozens or hundreds.",
        ),
    ],
)
