"""The counting lesson's two parts on GloVe."""

import streamlit as st

from w2vlab.analysis.analogies.offsets import describe_arrows
from w2vlab.course.glove_study import (
    TOY_ANALOGIES,
    glove_fit,
    toy_outcome,
    usual_weight,
    weighting_curve,
)
from w2vlab.figures.analogies import pairs_figure
from w2vlab.figures.fit import fit_figure
from w2vlab.figures.parts.curves import curves_figure
from w2vlab.training.glove import GloveSettings
from w2vlab.training.methods import estimate_seconds, settings_for
from w2vlab.ui.state.background import duration, in_background
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.loading import ARRIVAL_SECONDS
from w2vlab.ui.state.model import current_run, trained
from w2vlab.ui.widgets.display import chart, how_to_read, section
from w2vlab.ui.widgets.layout import in_url, two_columns
from w2vlab.ui.widgets.lesson import formula
from w2vlab.ui.widgets.needs import text_on_screen


def _show_fit() -> None:
    if (corpus := text_on_screen()) is None:
        return
    run = current_run()
    if not isinstance(run.settings, GloveSettings):
        settings = cached(settings_for, corpus, "glove")
        seconds = estimate_seconds(corpus, settings)
        start = seconds <= ARRIVAL_SECONDS or st.button(f"Train GloVe, about {duration(seconds)}")
        if not (made := in_background("Training GloVe", trained, corpus, settings, start=start)):
            return
        run = made
    if fit := in_background("Counting pairs", glove_fit, corpus, run):
        figure = cached(fit_figure, fit, "True log count", "Fitted log count", 360)
        chart(figure, alt="GloVe's fitted log counts against the true ones.")
        st.caption(f"Correlation {fit.correlation:.2f}, over {fit.pairs:,} seen pairs.")


def glove() -> None:
    weights, fitted = two_columns()
    with weights:
        st.markdown("**How much each pair matters**")
        picture = st.container()
        x_max = st.slider("Full weight from", 1, 50, int(GloveSettings.x_max), **in_url("full_at"))
        figure = curves_figure(
            {"Weight": weighting_curve(x_max)},
            x_title="The pair's count",
            y_title="Weight",
            marker_at=x_max,
            height=360,
        )
        with picture:
            chart(figure, alt="GloVe's weight for a pair against its count.")
    with fitted, section():
        st.markdown("**How well the vectors fit**")
        _show_fit()
    how_to_read(
        "GloVe counts first, then nudges the vectors until each pair's dot product, plus a bias "
        "for each word, matches the logarithm of its count. Rare pairs are noisy, so their errors "
        "weigh less. The slider redraws the curve; to retrain with it, choose GloVe in the sidebar."
    )
    formula(
        r"L = \sum_{w, c} f(X_{wc}) \, (v_w \cdot u_c + b_w + b_c - \log X_{wc})^2",
        r"f(x) = \min(1,\; (x / x_{\max})^{0.75})",
        symbols={
            "X_{wc}": "the pair's count, where a meeting $d$ words apart adds $1/d$. If unseen "
            r"pairs are given a weight, the target becomes $\log(1 + X_{wc})$",
            "v_w, u_c": "the word's and the context's vectors; $b_w$ and $b_c$ are their biases",
            r"x_{\max}": "the count from which a pair has full weight",
        },
    )


def unseen_pairs() -> None:
    usual = cached(usual_weight)
    weight = st.slider(
        "Weight of unseen pairs", 0.0, 1.0, usual, 0.01, width=420, **in_url("floor")
    )
    outcomes = {
        "Textbook GloVe": cached(toy_outcome, 0.0),
        f"Unseen pairs at weight {weight:g}": cached(toy_outcome, weight),
    }
    for panel, (name, outcome) in zip(two_columns(), outcomes.items(), strict=True):
        with panel:
            st.markdown(f"**{name}: {outcome.right} of {len(TOY_ANALOGIES)} analogies**")
            chart(pairs_figure(outcome.arrows), alt=f"{name}: the arrows from male to female.")
            st.caption(describe_arrows(outcome.arrows))
            st.markdown(
                "  \n".join(
                    f"{'✓' if answer == TOY_ANALOGIES[question] else '✗'} {question} = {answer}"
                    for question, answer in outcome.answers.items()
                )
            )
    how_to_read(
        "This is always the toy, whatever the sidebar holds. Textbook GloVe gives a "
        "count of 0 no weight. But in the toy, what tells king from queen is that king *never* "
        "meets *she*, and so that goes unlearned. A little weight for unseen pairs brings it "
        f"back, which is why the lab gives them {usual:g} in so small a vocabulary."
    )
