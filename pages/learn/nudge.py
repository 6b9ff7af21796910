"""Lesson 2: where training pairs come from, and what one of them does to three vectors."""

import streamlit as st

from w2vlab.course.nudge import (
    ROLES,
    WORKED_COUNTS,
    cbow_contexts,
    context_places,
    flat_path,
    gradient_decimals,
    gradient_table,
    noise_shares,
    real_pair,
    score_table,
    skipgram_pairs,
    thinning,
)
from w2vlab.errors import LabError
from w2vlab.figures.course.nudge import fan_figure, noise_figure, nudge_figure
from w2vlab.figures.parts.bars import bars_figure
from w2vlab.figures.parts.theme import BLUE, GREY
from w2vlab.openers.lessons import example_sentence, readable_sentence
from w2vlab.openers.words import example_word
from w2vlab.text.tokenise.words import split_words
from w2vlab.training.nudge import WORKED_EXAMPLE, Position, descend
from w2vlab.ui.state import controls
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.link import setter
from w2vlab.ui.state.model import current_model
from w2vlab.ui.widgets.display import chart, how_to_read, literal, table
from w2vlab.ui.widgets.layout import toolbar, two_columns
from w2vlab.ui.widgets.lesson import (
    Question,
    begin,
    finish,
    formula,
    parts,
    show_words,
    text_on_screen,
    textbook_run,
)

MOST_STEPS = 100
_DRAGGED = " Here the pull is the stronger, and drags the centre towards the noise word too."


def _edited_vectors() -> tuple[tuple[str, ...], list[list[float]]]:
    rows = WORKED_EXAMPLE.tolist()
    for role, row in zip(ROLES, rows, strict=True):
        for i, (column, place) in enumerate(zip(st.columns(2), ("first", "second"), strict=True)):
            with column:
                label = f"{role.title()}, {place}"
                row[i] = controls.number(label, f"{role}{i + 1}", -5.0, 5.0, row[i], step=0.1)
    return ROLES, rows


def _real_vectors() -> tuple[tuple[str, ...], list[list[float]]] | None:
    if not (shown := textbook_run(["sgns", "fasttext"])):
        return None
    word = controls.text("Centre word", "word", cached(example_word, shown[1].embedding))
    draw = controls.number("Draw number", "draw", 1, 9999, 1, help="Each picks other words.")
    found = cached(real_pair, *shown, word, draw)
    named = zip(found.words, ROLES, strict=True)
    return tuple(f"{word} ({role})" for word, role in named), found.vectors.tolist()


def step() -> None:
    picture, inputs = two_columns()
    with inputs:
        sources = {"Made-up vectors": _edited_vectors, "A real pair": _real_vectors}
        buttons, (left, right) = st.container(horizontal=True), st.columns(2)
        with left:
            steps = controls.slider("Steps taken", "steps", 1, MOST_STEPS, 1)
        with right:
            rate = controls.slider("Learning rate", "step_size", 0.01, 1.0, 0.1, step=0.01)
        buttons.button(
            "Step again", type="primary", on_click=setter(steps=min(steps + 1, MOST_STEPS))
        )
        buttons.button("Back to one step", on_click=setter(steps=None), disabled=steps == 1)
        if (start := sources[controls.segmented("Start from", "pair", list(sources))]()) is None:
            return
    words, vectors = start
    path = descend(vectors, rate, steps)
    before, after = path[-2:]
    flat = len(vectors[0]) == 2
    with picture:
        st.markdown(f"#### Step {steps}: loss {before.loss:.3f} → {after.loss:.3f}")
        chart(
            nudge_figure(flat_path(path), words, flat),
            alt="The centre, context and noise vectors at the start and after the steps.",
        )
    how_to_read(
        "Dotted arrows are the start and solid ones are now. The *context* word really stood near "
        "the centre, so the two are pulled together. The *noise* word was drawn at random, so it "
        "is pushed away. The *loss* says how wrong the model still is."
        + (_DRAGGED if after.scores[1] > before.scores[1] else "")
        + ("" if flat else f" This is a flat view; the sums use all {len(vectors[0])} dimensions.")
    )
    _show_sums(before, after, words)


def _show_sums(before: Position, after: Position, words: tuple[str, ...]) -> None:
    st.markdown(
        "**Score each pair.** The score is the dot product, and the *sigmoid* turns it into a "
        "chance that the pair is real. That should be 1 for the context and 0 for the noise."
    )
    table(score_table(before, after, words).round(3), "Scores and losses")
    st.markdown(
        "**Move each vector against its gradient,** the direction in which the loss rises. As a "
        "check on the calculus, the numerical gradient shifts each number a little and watches "
        f"the loss. The two agree to {gradient_decimals(before)} decimal places."
    )
    table(gradient_table(before, after, words), "Gradients")
    formula(
        r"L = -\log\sigma(v \cdot u) - \log\sigma(-v \cdot n)",
        r"\frac{\partial L}{\partial v} = (\sigma(v \cdot u) - 1)\,u + \sigma(v \cdot n)\,n",
        r"\frac{\partial L}{\partial u} = (\sigma(v \cdot u) - 1)\,v \qquad "
        r"\frac{\partial L}{\partial n} = \sigma(v \cdot n)\,v",
        r"v \leftarrow v - \eta\,\frac{\partial L}{\partial v}",
        symbols={
            "v": "the centre word's vector",
            "u, n": "the context and noise words' vectors, from a second table kept for that role",
            r"\sigma(x)": "the sigmoid, $1 / (1 + e^{-x})$",
            "L": "the loss. Real training adds a term for each of several noise words",
            r"\eta": "the learning rate; $u$ and $n$ move in the same way",
        },
    )


THRESHOLDS = {"off": 0.0, "0.01": 1e-2, "0.001": 1e-3, "0.0001": 1e-4, "0.00001": 1e-5}


def noise() -> None:
    power = controls.slider("Power", "power", 0.0, 1.0, 0.75, step=0.05, width=420)
    small, large = two_columns()
    two = noise_shares(WORKED_COUNTS, power)
    with small:
        st.markdown("**Two words, seen once and 16 times**")
        names = [f"Count {count}" for count in WORKED_COUNTS]
        series = {"Share of the text": two["text"], "Share of the noise": two["noise"]}
        chart(
            bars_figure(
                names, series, number_format=".3f", value_range=(0, 1.05), colours=(GREY, BLUE)
            ),
            alt="Two words' shares of the text and of the noise.",
        )
    with large:
        st.markdown("**Every word of the corpus**")
        if corpus := text_on_screen():
            shares = noise_shares(corpus.counts[: len(current_model().embedding)], power)
            chart(
                noise_figure(shares),
                alt="Every word's share of the text and of the noise, by rank.",
            )
    how_to_read(
        "Noise words are drawn by their count raised to a power. At 1 the commonest words crowd "
        "out the rest; at 0 all are equally likely. word2vec uses 0.75, which gives rare words a "
        f"few more turns. At {power:g}, the word seen once is {two['noise'][0]:.1%} of the noise, "
        f"against {two['text'][0]:.1%} of the text."
    )
    formula(
        r"P_{\text{noise}}(w) = \frac{\#(w)^{\alpha}}{\sum_x \#(x)^{\alpha}}",
        r"\frac{1^{0.75}}{1^{0.75} + 16^{0.75}} = \frac{1}{1 + 8} = \frac{1}{9}",
        symbols={r"\#(w)": "how often word $w$ occurs", r"\alpha": "the power"},
    )


def subsampling() -> None:
    if (corpus := text_on_screen()) is None:
        return
    embedding = current_model().embedding
    with toolbar():
        threshold = controls.steps("Threshold", "threshold", list(THRESHOLDS), "0.001", width=420)
        epoch = controls.number("Epoch", "epoch", 1, 9999, 1, help="Each draws afresh.", width=160)
    sentence = cached(example_sentence, corpus, 16)
    found = thinning(embedding, THRESHOLDS[threshold], sentence, epoch)
    show_words(sentence, ["plain" if kept else "removed" for kept in found.kept])
    series = {"In the text": found.commonest["uses"], "Kept in an epoch": found.commonest["kept"]}
    chart(
        bars_figure(
            list(found.commonest["word"]),
            series,
            value_title="Uses",
            number_format=".3~s",
            colours=(GREY, BLUE),
        ),
        alt="The commonest words' uses, before and after subsampling.",
    )
    how_to_read(
        "On each pass through the text, or *epoch*, word2vec drops some uses of the commonest "
        "words, which stand next to everything and so say little. That is *subsampling*; above, "
        "the dropped words are struck out. This threshold thins "
        f"{found.touched:,} of the {len(embedding):,} words, from “{literal(embedding.words[0])}”"
        f" down, and removes {found.removed:.0%} of the text."
        if found.touched
        else "At this threshold no word is common enough to be thinned. Lower it."
    )
    if found.touched == len(embedding):
        st.caption("Every word counts as common here, so thinning would only throw good text away.")
    formula(
        r"P_{\text{keep}}(w) = \min\left(1,\; \sqrt{t / f(w)} + t / f(w)\right)",
        symbols={"f(w)": "word $w$'s share of the text", "t": "the threshold"},
    )


MOST_WORDS = 60


def _sentence() -> list[str]:
    model = current_model()
    example = cached(readable_sentence, model.corpus)
    typed = controls.text("Any sentence", "sentence", example)
    words = split_words(typed, model.corpus.settings if model.corpus else None)
    if not 2 <= len(words) <= MOST_WORDS:
        raise LabError(f"Type a sentence of 2 to {MOST_WORDS} words; this one has {len(words)}.")
    return words


def window() -> None:
    words = _sentence()
    with toolbar():
        place = controls.slider("Slide the window", "place", 1, len(words), 3, width=420)
        reach = controls.slider("Words on each side", "reach", 1, 5, 2, width=260)
    centre = place - 1
    near = context_places(len(words), centre, reach)
    roles = dict.fromkeys(near, "context") | {centre: "centre"}
    show_words(words, [roles.get(each, "plain") for each in range(len(words))])
    context = [words[each] for each in near]
    skipgram, cbow = two_columns()
    with skipgram:
        st.markdown("**Skip-gram:** the centre guesses each context word")
        chart(fan_figure(words[centre], context, True), alt="Arrows from the centre to each word.")
    with cbow:
        st.markdown("**CBOW:** the context, averaged, guesses the centre")
        chart(fan_figure(words[centre], context, False), alt="Arrows from each word to the centre.")
    pairs = skipgram_pairs(words, reach)
    how_to_read(
        "Nobody labels the text: the words around a word are the right answers. Sliding over this "
        f"sentence gives skip-gram {len(pairs)} pairs, and CBOW (the continuous bag of words) "
        f"{len(words)} examples. Near words weigh more, as word2vec shrinks the window at random."
    )
    with controls.expander("Every example in this sentence"):
        skipgram, cbow = two_columns()
        with skipgram:
            table(pairs.round(2), "Skip-gram pairs")
        with cbow:
            table(cbow_contexts(words, reach), "CBOW contexts")


begin(
    __file__,
    "How does a vector learn from a sentence?",
    "word2vec plays one game over and over: did these two words really stand near each other, or "
    "was one drawn at random? Each answer nudges a few vectors a little.",
)
parts(
    {"Make pairs": window, "Take a step": step, "Draw noise": noise, "Thin the text": subsampling}
)
finish(
    __file__,
    try_this="Under *Take a step*, step until the loss is below 0.2, and watch the steps "
    "shorten as the model grows sure. Then give the noise word the context's vector, so that "
    "the centre cannot tell them apart. Which arrows still move at the first step?",
    questions=[
        Question(
            "Why are noise words needed at all?",
            right="Without them, all vectors would grow alike",
            wrong=("They correct the text's spelling mistakes", "They give rare words a vector"),
            why="With only real pairs, the easy way to win is to make every vector long and the "
            "same, so that all pairs score high. Noise punishes that.",
        ),
        Question(
            "Why does the made-up vectors' loss start at 1.386?",
            right="Each of two pairs is given a chance of one half",
            wrong=(
                "It is the learning rate times the vectors' length",
                "The vectors were drawn at random",
            ),
            why="Both dot products are 0, so each pair costs −log 0.5 = 0.693, and there are two.",
        ),
    ],
)
