"""Lesson 2: where training pairs come from, and what one of them does to three vectors."""

import streamlit as st

from w2vlab.course.windows import cbow_contexts, context_places, example_sentence, skipgram_pairs
from w2vlab.errors import LabError
from w2vlab.figures.geometry import fan_figure
from w2vlab.text.tokenise.words import split_words
from w2vlab.ui.lessons.draws import noise, subsampling
from w2vlab.ui.lessons.step import step
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.model import current_model
from w2vlab.ui.widgets.display import chart, how_to_read, table, word_input
from w2vlab.ui.widgets.layout import in_url, two_columns
from w2vlab.ui.widgets.lesson import begin, finish, parts
from w2vlab.ui.widgets.tiles import show_words

MOST_WORDS = 60


def _sentence() -> list[str]:
    model = current_model()
    example = "the young queen walks from the castle to the market"
    if model.corpus and model.example != "toy":
        example = " ".join(cached(example_sentence, model.corpus))
    typed = word_input("Any sentence", example, "sentence")
    words = split_words(typed, model.corpus.settings if model.corpus else None)
    if not 2 <= len(words) <= MOST_WORDS:
        raise LabError(f"Type a sentence of 2 to {MOST_WORDS} words; this one has {len(words)}.")
    return words


def window() -> None:
    words = _sentence()
    left, right = st.columns(2)
    place = left.slider("Slide the window", 1, len(words), min(3, len(words)), **in_url("place"))
    reach = right.slider("Words on each side", 1, 5, 2, **in_url("reach"))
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
    with st.expander("Every example in this sentence"):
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
    questions={
        "Why are noise words needed at all?": "With only real pairs, the easy way to win is to "
        "make every vector long and the same, so that all pairs score high. Noise punishes that.",
        "Why does the loss start at 1.386?": "Both dot products are 0, so the model gives each "
        "pair a chance of one half. Each costs −log 0.5 = 0.693, and there are two.",
    },
)
