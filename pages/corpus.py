"""What was read, and how."""

import math
from functools import partial

import streamlit as st

from w2vlab.figures.corpus import frequency_figure
from w2vlab.prose import counted
from w2vlab.text import summary
from w2vlab.text.corpus import Corpus
from w2vlab.text.examples import EXAMPLES
from w2vlab.text.report import SYSTEM_FILE
from w2vlab.text.tokenise.sentences import LONGEST
from w2vlab.ui.state import controls
from w2vlab.ui.state.background import in_background
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.loading import load_state
from w2vlab.ui.state.model import chosen_corpus
from w2vlab.ui.widgets.display import chart, how_to_read, literal, table

NAMED_FILES = 3
ROW_LETTERS = 150
NUMBER = st.column_config.NumberColumn(format="localized")


def show_size(corpus: Corpus, kept: summary.Coverage) -> None:
    sizes = {
        "Words": len(corpus.ids),
        "Different words": len(corpus.words),
        "Vocabulary kept": kept.vocabulary,
        "Sentences": corpus.sentence_count,
        "Documents": corpus.document_count,
    }
    with st.container(horizontal=True, gap="small"):
        for name, size in sizes.items():
            st.metric(name, f"{size:,}", border=True)


def show_reading(corpus: Corpus) -> None:
    st.caption(
        f":material/translate: {summary.language_note(corpus)} "
        "The settings are in the sidebar, under **How the text is read**."
    )
    for doubt in corpus.report.doubts:
        st.warning(literal(doubt), icon=":material/troubleshoot:")
    notes = sum(len(file.notes) for file in corpus.report.files) + bool(corpus.report.web_addresses)
    if notes:
        st.caption(
            f":material/build: **Files**, below, has {counted(notes, 'note')} on the reading."
        )


def show_skipped(corpus: Corpus) -> None:
    skipped = [file for file in corpus.report.files if file.skipped not in ("", SYSTEM_FILE)]
    if skipped:
        lines = [
            f"- {literal(file.name)}: {literal(file.skipped)}" for file in skipped[:NAMED_FILES]
        ]
        more = ", all listed under Files" if len(skipped) > NAMED_FILES else ""
        heading = f"**Skipped {counted(len(skipped), 'file')}**{more}. The rest were read."
        st.warning("\n".join([heading, *lines]), icon=":material/unknown_document:")


def show_frequencies(corpus: Corpus, kept: summary.Coverage) -> None:
    figure = cached(frequency_figure, corpus, kept.min_count)
    chart(figure, "How often each word is used, against its rank", key="frequencies")
    dropped = len(corpus.words) - kept.vocabulary
    share = math.floor(1000 * kept.tokens / len(corpus.ids)) / 1000
    effect = f"drops {counted(dropped, 'rare word')} and keeps {share:.1%} of the text"
    once = f"{counted(kept.seen_once, 'word')} {'is' if kept.seen_once == 1 else 'are'}"
    how_to_read(
        "Each point is a word. Natural text falls near the dashed line: a few words are everywhere "
        f"and most are rare. Here half of the text is made of {counted(kept.half, 'word')}, and "
        f"{once if kept.seen_once else 'no word is'} used only once. "
        "A word needs several uses to get a good vector; the minimum count of "
        f"{kept.min_count} {effect if dropped else 'drops nothing'}."
    )


def show_sentences(corpus: Corpus, kept: summary.Coverage) -> None:
    start = controls.number(
        "From sentence", "from", 1, corpus.sentence_count, 1, step=50, width=200
    )
    wide = st.column_config.TextColumn(width="large")
    widths = {"sentence": NUMBER, "as read": wide, "as written": wide}
    sentences = summary.preview(corpus, start - 1, longest=ROW_LETTERS)
    tall = {"row_height": 72, "height": 560} if sentences["as read"].str.len().max() > 60 else {}
    whole = partial(summary.preview, corpus, 0, corpus.sentence_count, None)
    table(sentences, "Sentences as read", whole, column_config=widths, **tall)
    st.caption(f"The CSV holds all {counted(corpus.sentence_count, 'sentence')}, uncut.")
    if long := corpus.report.long_sentences:
        st.caption(
            f"In {counted(long, 'place')} the text runs on for over {LONGEST:,} words with no "
            "sentence end. All of it was read, as several sentences."
        )


def show_vocabulary(corpus: Corpus, kept: summary.Coverage) -> None:
    letters = controls.text("Words containing", "containing", placeholder="any letters", width=300)
    words = cached(summary.vocabulary, corpus, kept.min_count, letters)
    whole = partial(summary.vocabulary, corpus, kept.min_count, letters, None)
    numbers = dict.fromkeys(("rank", "count", "per million"), NUMBER)
    table(words, "Vocabulary", whole, column_config=numbers)
    st.caption(
        f"Showing {len(words):,} of {counted(len(corpus.words), 'word')}, commonest first. "
        f"The CSV holds {'all that contain these letters' if letters.strip() else 'them all'}."
    )


def show_files(corpus: Corpus, kept: summary.Coverage) -> None:
    if corpus.report.files:
        st.markdown("**Files read**")
        table(cached(summary.files, corpus), "Files read", column_config={"documents": NUMBER})
        if not (notes := cached(summary.notes, corpus)).empty:
            st.markdown("**Skipped, repaired or doubtful**")
            table(notes, "Notes on files")
        st.caption(
            "If the format, text column, header row, separator or encoding is wrong, set it in "
            "the sidebar, under **How the text is read**."
        )
    st.markdown("**Kept and dropped**")
    totals = cached(summary.kept_and_dropped, corpus, kept.min_count)
    table(totals, "Kept and dropped", column_config={"count": NUMBER})


def show_repeats(corpus: Corpus, kept: summary.Coverage) -> None:
    repeats = in_background("Looking for repeats", summary.repeats, corpus)
    if repeats is None:
        return
    if repeats.documents:
        st.markdown(
            f"Found {counted(repeats.documents, 'duplicate document')}. "
            "**Drop duplicate documents**, in the sidebar, keeps the first of each."
        )
    elif dropped := corpus.report.duplicate_documents:
        st.markdown(f"Dropped {counted(dropped, 'duplicate document')}.")
    else:
        st.markdown("No two documents are the same.")
    if repeats.sentences.empty:
        st.markdown("No sentence comes twice.")
        return
    st.markdown(
        f"Repeated sentences make up {repeats.share:.1%} of the text. A signature or a licence "
        "that comes again and again makes its words look like close neighbours. "
        "**Drop repeated lines**, in the sidebar, drops those that many documents share."
    )
    table(repeats.sentences, "Most repeated sentences", column_config={"times": NUMBER})


def show_metadata(corpus: Corpus, kept: summary.Coverage) -> None:
    if not corpus.metadata:
        st.markdown(
            "This text has no metadata, which comes from a table's other columns "
            "or from the names of several files."
        )
        return
    table(cached(summary.columns, corpus), "Metadata columns")
    column = controls.select("Amount of text by", "by", list(corpus.metadata), width=300)
    numbers = dict.fromkeys(("documents", "words"), NUMBER)
    table(cached(summary.words_by, corpus, column), "Amount of text", column_config=numbers)
    st.caption(
        "To train on a part, set a filter in the sidebar, such as `year<1900` or `party=Whig`."
    )


TABS = {
    "Sentences": show_sentences,
    "Vocabulary": show_vocabulary,
    "Files": show_files,
    "Repeats": show_repeats,
    "Metadata": show_metadata,
}

st.title("What did the lab read?")
corpus = chosen_corpus()
now = load_state()
min_count = now.settings.min_count if now.settings else now.choice.training.get("min_count")
kept = cached(summary.coverage, corpus, min_count or 1)
if example := EXAMPLES.get(now.choice.source):
    st.caption(f"{example.label}. {example.credit}")
show_size(corpus, kept)
show_reading(corpus)
show_skipped(corpus)
show_frequencies(corpus, kept)
controls.tabs({name: partial(show, corpus, kept) for name, show in TABS.items()})
