"""Lesson 5: vectors from counts, by PPMI and SVD or by GloVe."""

from functools import partial

import streamlit as st

from w2vlab.analysis.analogies.offsets import describe_arrows
from w2vlab.course.counting import (
    TOY_ANALOGIES,
    Block,
    corpus_block,
    four_figures,
    glove_fit,
    rebuild,
    strongest_cell,
    toy_outcome,
    usual_weight,
    weighting_curve,
    worked_block,
)
from w2vlab.figures.analogies import pairs_figure
from w2vlab.figures.course.agreement import fit_figure
from w2vlab.figures.course.counting import clickable, patterns_figure
from w2vlab.figures.parts.curves import curves_figure
from w2vlab.figures.parts.heatmap import heatmap_figure, outlined
from w2vlab.openers.words import example_contexts, example_words
from w2vlab.training.glove import GloveSettings
from w2vlab.training.methods import settings_for
from w2vlab.ui.state import controls
from w2vlab.ui.state.background import in_background
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.link import set_value
from w2vlab.ui.state.model import current_model, current_run
from w2vlab.ui.widgets.display import chart, how_to_read, literal, section
from w2vlab.ui.widgets.layout import panels, toolbar, two_columns
from w2vlab.ui.widgets.lesson import (
    Question,
    begin,
    finish,
    formula,
    lesson_run,
    parts,
    text_on_screen,
)
from w2vlab.ui.widgets.words import word_list


def _show_fit() -> None:
    if (corpus := text_on_screen()) is None:
        return
    settings = current_run().settings
    if not isinstance(settings, GloveSettings):
        settings = cached(settings_for, corpus, "glove")
    if not (run := lesson_run(corpus, settings)):
        return
    if fit := in_background("Counting pairs", glove_fit, corpus, run):
        figure = cached(fit_figure, fit, "True log count", "Fitted log count", 360)
        chart(figure, alt="GloVe's fitted log counts against the true ones.")
        st.caption(f"Correlation {fit.correlation:.2f}, over {fit.pairs:,} seen pairs.")


def glove() -> None:
    weights, fitted = two_columns()
    with weights:
        st.markdown("**How much each pair matters**")
        picture = st.container()
        x_max = controls.slider("Full weight from", "full_at", 1, 50, int(GloveSettings.x_max))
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
    weight = controls.slider(
        "Weight of unseen pairs", "floor", 0.0, 1.0, usual, step=0.01, width=420
    )
    weights = {"Textbook GloVe": 0.0, f"Unseen pairs at weight {weight:g}": weight}
    for panel, (name, unseen) in zip(two_columns(), weights.items(), strict=True):
        with panel:
            if (outcome := in_background("Training GloVe", toy_outcome, unseen)) is None:
                continue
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


STAGES = {
    "Counts": "Each cell counts how often two words stand within a window of each other. Words "
    "that mean alike have rows that look alike, but a common word gets big numbers everywhere.",
    "PMI": "*Pointwise mutual information* sets each count against what chance would give, on a "
    "log scale: above 0 is more often than chance. A pair that never met is blank, since log 0 "
    "is minus infinity.",
    "PPMI": "*Positive* PMI sets everything below 0 to 0, since it takes a great deal of text to "
    "show that two words avoid each other. Each row is now a long vector for its word.",
}


def _block() -> Block | None:
    sources = ["The current corpus", "Two words, two contexts"]
    if controls.segmented("Count in", "table", sources) == sources[1]:
        return worked_block()
    if (corpus := text_on_screen()) is None:
        return None
    window = current_run().settings.window
    with st.popover("Choose the words", icon=":material/edit:"):
        usual = cached(example_words, current_model().embedding)
        words = word_list("Words", "words", usual, corpus, width=480)
        contexts = word_list(
            "Contexts", "near", cached(example_contexts, corpus, words, window), corpus
        )
    return cached(corpus_block, corpus, words, contexts, window)


def _take_click(block: Block) -> None:
    for point in st.session_state["table-of-counts"].selection.points[:1]:
        row, column = divmod(point["point_index"], len(block.contexts))
        set_value("row", block.words[row])
        set_value("column", block.contexts[column])


def _picked(name: str, among: tuple[str, ...], default: int) -> int:
    typed = controls.text(name.title(), name, among[default], width=200)
    if typed not in among:
        st.caption(f"“{literal(typed)}” is not a {name} of this table.", width="content")
    return among.index(typed) if typed in among else default


def _show_arithmetic(block: Block, row: int, column: int) -> None:
    cell = row, column
    word, context = (f"“{literal(each)}”" for each in (block.words[row], block.contexts[column]))
    count, expected = block.counts[cell], four_figures(block.expected[cell])
    by_word, by_context = block.word_totals[row], block.context_totals[column]
    pmi = f"{block.pmi[cell]:.3f}" if count else "−∞"
    st.markdown(
        f"1. **Count.** {word} and {context} met **{count:,}** times.\n"
        f"2. **Chance.** Of all {block.total:,} pairs, {by_word:,} have {word} as the word and "
        f"{by_context:,} have {context} as the context. So chance would give {by_word:,} × "
        f"{by_context:,} / {block.total:,} = **{expected}**.\n"
        f"3. **PMI** = log({count:,} / {expected}) = **{pmi}**\n"
        f"4. **PPMI** = max(0, {pmi}) = **{block.ppmi[cell]:.3f}**"
    )


def counts() -> None:
    with toolbar():
        stage, block = controls.segmented("Stage", "stage", list(STAGES)), _block()
    if block is None:
        return
    picture = st.container()
    how_to_read(f"{STAGES[stage]} Click a cell, or name it below, to see its arithmetic.")
    first_row, first_column = strongest_cell(block)
    with toolbar():
        row = _picked("row", block.words, first_row)
        column = _picked("column", block.contexts, first_column)
    _show_arithmetic(block, row, column)
    figure = heatmap_figure(
        getattr(block, stage.lower()),
        block.words,
        block.contexts,
        measure=stage,
        number_format=",.0f" if stage == "Counts" else ".3f",
    )
    with picture:
        chart(
            outlined(
                clickable(figure, block.words, block.contexts), row, range(column, column + 1)
            ),
            alt=f"{stage} for each word and context, with the chosen cell outlined.",
            key="table-of-counts",
            on_select=partial(_take_click, block),
            selection_mode="points",
        )
    formula(
        r"\text{PMI}(w, c) = \log \frac{\#(w, c)}{\#(w)\,\#(c) \,/\, N} \qquad "
        r"\text{PPMI} = \max(0,\; \text{PMI})",
        symbols={
            r"\#(w, c)": "how often word $w$ has context $c$ in its window",
            r"\#(w), \#(c), N": "the totals of the whole row, the whole column and the whole table",
            r"\log": "the natural logarithm",
        },
    )


def svd() -> None:
    with toolbar():
        slider, block = st.container(width=300), _block()
    if block is None:
        return
    most = min(block.ppmi.shape)
    with slider:
        rank = controls.slider("Rank: numbers kept for each word", "rank", 1, most, 2)
    rebuilt = rebuild(block.ppmi, rank)
    limit = block.ppmi.max()
    tables = {"The PPMI table": block.ppmi, f"Rebuilt at rank {rank}": rebuilt.table}
    for panel, (name, values) in zip(panels(2, 440), tables.items(), strict=True):
        with panel:
            st.markdown(f"**{name}**")
            figure = heatmap_figure(values, block.words, block.contexts, limit=limit, height=340)
            chart(figure, alt=f"{name}, as a heatmap.")
    how_to_read(
        "The *singular value decomposition* (SVD) finds the few patterns that rebuild a table "
        f"best. Rank {rank} keeps **{rebuilt.kept:.0%}** of this one. How much each word has of "
        "each pattern, shown below, is its vector. The PPMI + SVD method does this to the whole "
        "table at once, with no nudging at all."
    )
    st.markdown(f"**Each word's vector at rank {rank}**")
    chart(patterns_figure(rebuilt.vectors, block.words, most), alt="Each word's short vector.")
    formula(
        r"M \approx U_r \, \Sigma_r \, V_r^{\top} \qquad \text{vectors} = U_r \sqrt{\Sigma_r}",
        symbols={
            "M": "the PPMI table",
            "U_r, V_r": "how much each word, and each context, has of the first $r$ patterns",
            r"\Sigma_r": "the patterns' strengths. Their squares add up to the share kept",
        },
    )


begin(
    __file__,
    "Can we get vectors just by counting?",
    "Yes, and people did for years before word2vec. Count which words co-occur, discount "
    "what chance would give, and squeeze the table.",
)
parts({"Counts to PPMI": counts, "SVD": svd, "GloVe": glove, "Pairs that never meet": unseen_pairs})
finish(
    __file__,
    try_this="On the toy, under *SVD*, raise the rank from 1, a step at a time. At what rank is "
    "the table as good as rebuilt, and why that number?",
    questions=[
        Question(
            "Why is rank 4 enough for the toy's eight people?",
            right="They share one pattern and differ in three ways",
            wrong=("Half of the rows are always enough", "The toy's sentences have four words"),
            why="They are male or female, royal or common, and adult or child. The SVD may mix "
            "those three, but it needs no more.",
        ),
        Question(
            "Of 4 pairs, 2 have *cat* and 2 have *purrs*. The two words met twice. What is their "
            "PMI?",
            right="log 2 = 0.693",
            wrong=("log 1 = 0", "log 4 = 1.386"),
            why="Chance gives 2 × 2 / 4 = 1 meeting, and they had twice as many. *Two words, two "
            "contexts* shows it.",
        ),
    ],
)
