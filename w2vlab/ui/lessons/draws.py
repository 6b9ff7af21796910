"""The nudge lesson's two parts on chance: drawing noise words, and thinning the text."""

import streamlit as st

from w2vlab.course.draws import WORKED_COUNTS, noise_shares, thinning
from w2vlab.course.windows import example_sentence
from w2vlab.figures.corpus import noise_figure
from w2vlab.figures.parts.bars import bars_figure
from w2vlab.figures.parts.theme import BLUE, GREY
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.model import current_model
from w2vlab.ui.widgets.display import chart, how_to_read, literal
from w2vlab.ui.widgets.layout import in_url, two_columns
from w2vlab.ui.widgets.lesson import formula
from w2vlab.ui.widgets.needs import text_on_screen
from w2vlab.ui.widgets.tiles import show_words

THRESHOLDS = {"off": 0.0, "0.01": 1e-2, "0.001": 1e-3, "0.0001": 1e-4, "0.00001": 1e-5}


def noise() -> None:
    power = st.slider("Power", 0.0, 1.0, 0.75, 0.05, width=420, **in_url("power"))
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
    left, right = st.columns([2, 1])
    threshold = left.select_slider("Threshold", list(THRESHOLDS), "0.001", **in_url("threshold"))
    epoch = right.number_input("Epoch", 1, 9999, help="Each draws afresh.", **in_url("epoch"))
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
