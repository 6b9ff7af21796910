"""A word's nearest words, whether they would be there again, and the text that put them there."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from w2vlab.analysis.borrowing import borrowed_neighbours, borrowed_words
from w2vlab.analysis.evidence import carrying_pieces, narrow_sources, passages_near, why_close
from w2vlab.analysis.neighbours import neighbours
from w2vlab.figures.parts.bars import bars_figure
from w2vlab.figures.ranges import reliability_figure
from w2vlab.openers.words import example_word
from w2vlab.prose import counted
from w2vlab.text.concordance import find_id
from w2vlab.trust.ranges import similarity_range
from w2vlab.trust.stability import Stability, reliable_neighbours, stability_text
from w2vlab.ui.state import controls
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.link import setter
from w2vlab.ui.state.model import Model, current_corpus, current_model, current_run
from w2vlab.ui.widgets.display import chart, how_to_read, literal, section, show_passages, table
from w2vlab.ui.widgets.exports import add_to_report
from w2vlab.ui.widgets.layout import lazy_expander, two_columns
from w2vlab.ui.widgets.trust import found_reruns, reruns_or_offer, verdict_on
from w2vlab.ui.widgets.words import filter_control, flag_guessed
from w2vlab.vectors.embedding import Embedding, find_row, row_of

number = st.column_config.NumberColumn


def show_list(found: pd.DataFrame, judged: Stability | None) -> None:
    columns = {
        "cosine": st.column_config.ProgressColumn(format="%.3f", min_value=0, max_value=1),
        "count": number(format="localized", help="How often the word occurs in the text."),
    }
    shown = stability_text(judged) if judged else found.dropna(axis="columns", how="all")
    height = "content" if len(shown) <= 20 else 520
    table(shown, "neighbours", column_config=columns, height=height)


def show_contexts(title: str, contexts: pd.DataFrame, **options: Any) -> None:
    st.markdown(f"**{title}**")
    if contexts.empty:
        st.caption("None stands out.")
    else:
        table(contexts, title.lower(), **options)


def show_pieces(model: Model, word: str) -> None:
    st.subheader("Which pieces carried it?")
    pieces = cached(carrying_pieces, model.embedding, word)
    st.markdown(
        f"{literal(word)} has no vector of its own, so it gets the sum of the {len(pieces)} "
        "pieces of its spelling that training met in other words. `<` and `>` mark a word's ends."
    )
    left, right = two_columns()
    with left:
        figure = bars_figure(
            list(pieces.piece[:10]),
            {"share": pieces.share[:10]},
            value_title="Share of the word's vector",
            horizontal=True,
            number_format=".0%",
        )
        chart(figure, "The pieces that add most to the word's vector")
    with right:
        columns = {"share": number(format="percent"), "learned_from": "learned from"}
        table(pieces, "pieces", column_config=columns)


def show_reliability(judged: Stability, figure: object) -> None:
    st.markdown(literal(judged.summary))
    alt = "Each neighbour's range of cosines, and in how many runs it was near"
    chart(figure, alt, key="reliability")
    if judged.contenders:
        others = (f"{literal(each)} ({times})" for each, times in judged.contenders.items())
        st.markdown(f"Not listed, yet near in half the runs or more: {', '.join(others)}.")
    how_to_read(
        "The mark is the cosine in this model, and the band its range over the resampled runs. "
        "Marks tend to sit high, since a top ten picks out the lucky. **Reliable** means near in "
        "at least 8 runs of 10. Every document sits out exactly 4, so what rests on one document "
        "never passes. **Seed noise** comes and goes even on the same text; **corpus noise** "
        "survives a new seed but not a new sample."
    )


def show_evidence(word: str, found: pd.DataFrame) -> None:
    corpus, window = current_corpus(), current_run().settings.window
    used = [each for each in found.word if find_id(corpus, each) is not None] or list(found.word)
    left, right = st.columns(2)
    with left:
        hint = "Pick a neighbour or type any word."
        other = controls.select("Other word", "other", used, accept_new_options=True, help=hint)
    evidence = cached(why_close, corpus, word, str(other), window)
    first, second = evidence.words
    with right:
        shared, hint = list(evidence.shared.context), "The top shared contexts"
        context = controls.select("Passages near", "near", shared, None, placeholder=hint)
    warn_of_one_source(second)
    cosine = None
    with section():
        if reruns := found_reruns():
            cosine = cached(similarity_range, reruns, first, second)
            st.markdown(literal(cosine.summary))
    names = {
        f"{column}_{side}": number(f"{title} {each}", format=style)
        for column, title, style in (("ppmi", "PPMI", "%.2f"), ("count", "near", "localized"))
        for side, each in enumerate(evidence.words, 1)
    }
    left, right = two_columns()
    with left:
        config = names | {"ppmi": number("PPMI", format="%.2f", help="The lower of the two.")}
        order = ["context", "ppmi", "count_1", "count_2"]
        show_contexts(
            "Contexts they share", evidence.shared, column_config=config, column_order=order
        )
    with right:
        config = names | {"word": st.column_config.TextColumn("typical of")}
        order = ["context", "word", "count_1", "count_2"]
        apart = evidence.apart.groupby("word", sort=False).head(5)
        show_contexts(
            "Contexts that tell them apart", apart, column_config=config, column_order=order
        )
    passages = evidence.passages
    if context is not None:
        passages = cached(passages_near, corpus, (first, second), context, window)
    for column, each, uses, shown in zip(
        two_columns(), evidence.words, evidence.uses, passages, strict=True
    ):
        with column:
            st.markdown(f"**{literal(each)}**, used {uses:,} times")
            show_passages(shown)
    how_to_read(
        "A text makes words close by giving them the same contexts, not by having them meet. "
        f"A context is a word within {window} places. Its PPMI is the log of how much more often "
        "than chance it stands there: 0.7 is twice as often, and 2.3 ten times."
    )
    title = f"The contexts of “{first}” and “{second}”"
    add_to_report(title, [evidence, cosine], says=cosine.summary if cosine else "")


def show_origins(embedding: Embedding, word: str, top: int) -> None:
    assert embedding.borrowed is not None
    source = embedding.borrowed.source
    st.subheader("What came from where?")
    share = embedding.borrowed.shares[row_of(embedding, word)]
    origin = f"{share:.0%} of the vector of “{word}” is this text's; the rest is from {source}."
    st.markdown(literal(origin if share < 1 else f"“{word}” is not in {source}."))
    lists = cached(borrowed_neighbours, embedding, word, top)
    names = {"blend": "This model", "text": "The text alone", "source": "The source alone"}
    filled = [name for name in names if lists[name].any()]
    table(lists, "neighbours by origin", column_config=names, column_order=filled)
    st.caption("All draw on this model's words. Only *the text alone* is evidence about the text.")
    add_to_report(f"Where the neighbours of “{word}” come from", lists)
    lazy_expander(
        "The words that this text uses most differently", partial(show_borrowed_words, embedding)
    )


def show_borrowed_words(embedding: Embedding) -> None:
    words = cached(borrowed_words, embedding)
    columns = {
        "text_share": number("the text's share", format="percent", step=0.01),
        "agreement": number(
            format="%.2f", help="The cosine of the text's vector and the source's."
        ),
        "usual": number(format="%.2f", help="The agreement of words of like frequency."),
    }
    st.markdown(f"{counted(words.different.sum(), 'word')} with under half the usual agreement.")
    table(words, "borrowed words", column_config=columns)
    add_to_report("The words that this text uses most differently", words)


def warn_of_one_source(word: str) -> None:
    corpus = current_model().corpus
    if corpus and find_id(corpus, word) is not None:
        for warning in filter(None, cached(narrow_sources, corpus, [word])):
            st.warning(literal(warning), icon=":material/description:")


st.title("Which words are nearest?")
model = current_model()
left, right, last = st.columns([4, 2, 1], vertical_alignment="bottom")
with left:
    example = cached(example_word, model.embedding)
    word = controls.text("Word", "word", example, on_change=setter(other=None, near=None))
with right:
    top = controls.slider("Neighbours", "top", 3, 50, 10)
with last:
    word_filter = filter_control(model.embedding)
flag_guessed([word], model.embedding)
found = cached(neighbours, model.embedding, word, top, word_filter=word_filter)
row = find_row(model.embedding, word)
in_text = find_id(model.corpus, word) if model.corpus else None
if (judgement := verdict_on(model)).kind != "sound":
    st.warning(
        f"**{judgement.kind.capitalize()}.** {literal(judgement.reason)}", icon=":material/warning:"
    )
warn_of_one_source(word)
if row is not None and model.embedding.counts is not None:
    spelling, count = model.embedding.words[row], model.embedding.counts[row]
    where = ""
    if model.corpus and model.embedding.borrowed:
        # A continued run counts the earlier text too.
        here = 0 if in_text is None else model.corpus.counts[in_text]
        where = f" in all, and {counted(here, 'time')} in this text" * bool(here != count)
    st.caption(
        f"**{literal(spelling)}** occurs {count:,} times{where}. Nearness is the cosine, at most 1."
    )
listing, judged, figure = st.container(), None, None

if row is None:
    with section():
        show_pieces(model, word)
elif model.corpus is None:
    st.caption(
        "Checking reliability and showing why two words are close both need the text, and these "
        "vectors come without it. Choose a corpus in the sidebar, or upload your text."
    )
elif in_text is not None:
    st.subheader("Would they be there again?")
    with section():
        if reruns := reruns_or_offer():
            judged = cached(reliable_neighbours, reruns, word, top, word_filter=word_filter)
            figure = cached(reliability_figure, judged.table, judged.runs)
            show_reliability(judged, figure)
with listing:
    show_list(found, judged)
    says = judged.summary if judged else "This list describes one model, and was not checked."
    add_to_report(f"The words nearest to “{word}”", [found, judged], figure, says=says)
if row is not None and model.embedding.borrowed:
    with section():
        show_origins(model.embedding, word, top)
if row is not None and in_text is not None:
    st.subheader("Why are these two close?")
    with section():
        show_evidence(word, found)
