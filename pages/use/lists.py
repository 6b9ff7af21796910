"""A word list grown from a few seeds, one answer at a time, and documents scored by it."""

from collections.abc import Sequence
from functools import partial

import pandas as pd
import streamlit as st

from w2vlab.analysis.documents.word_lists import expand, score_documents, solr_synonyms, typical_use
from w2vlab.analysis.neighbours import spelling_of
from w2vlab.analysis.word_filter import filter_for
from w2vlab.files.spreadsheets import csv_bytes
from w2vlab.openers.words import example_groups
from w2vlab.prose import counted
from w2vlab.ui.shell.visitor import my_store
from w2vlab.ui.state import controls
from w2vlab.ui.state.background import in_background
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.link import chosen, set_value, setter
from w2vlab.ui.state.model import current_model
from w2vlab.ui.widgets.display import file_name, how_to_read, literal, section, show_passages
from w2vlab.ui.widgets.documents import current_index, download
from w2vlab.ui.widgets.exports import add_to_report
from w2vlab.ui.widgets.layout import toolbar, two_columns
from w2vlab.ui.widgets.words import filter_control, known_words
from w2vlab.words.lists import join_words, parse_words
from w2vlab.workspace.lists import delete_list, save_list, stored_lists

CANDIDATES = 6
SCORES_SHOWN = 200


def keep(words: Sequence[str], rejected: Sequence[str]) -> None:
    """A named list is stored at each answer. One with no name yet is kept in the link."""
    if stored:
        save_list(my_store(), stored.name, words, rejected, stored.key)
    else:
        setter(words=words, rejected=rejected)()


def answer(yes: Sequence[str], no: Sequence[str]) -> None:
    history.append((words, rejected))
    keep(yes, no)


def word_area(label: str, key: str, example: Sequence[str], height: int) -> list[str]:
    """The `words` or the `rejected`, which may also be edited by hand."""
    if stored is None:
        return parse_words(controls.text_area(label, key, join_words(example), height=height))

    def write(typed: str) -> None:
        edited = {"words": words, "rejected": rejected} | {key: parse_words(typed)}
        answer(*edited.values())

    held = getattr(stored, key)
    controls.text_area(label, key, join_words(held), height=height, write=write)
    return list(held)


def name_list(name: str) -> None:
    set_value("list", save_list(my_store(), name, words, rejected, stored.key if stored else ""))
    if not stored:
        setter(words=None, rejected=None)()


def delete(key: str) -> None:
    delete_list(my_store(), key)
    set_value("list", None)


def show_candidate(word: str, count: int, first: bool) -> None:
    with st.container(border=first, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            uses = "" if pd.isna(count) else f" :gray[{counted(count, 'use')}]"
            st.markdown(f"**{literal(word)}**{uses}", width="stretch")
            # The word is in the key, so a key pressed early cannot answer for the next one.
            for label, key, lists in (
                ("Accept", "Y", ([*words, word], rejected)),
                ("Reject", "N", (words, [*rejected, word])),
            ):
                st.button(
                    label,
                    f"{label}-{word.encode().hex()}",
                    on_click=partial(answer, *lists),
                    shortcut=key if first else None,
                    type="primary" if first and key == "Y" else "secondary",
                )
        if model.corpus is not None:
            show_passages(cached(typical_use, model.corpus, word))


def show_candidates() -> None:
    known = known_words(words, embedding, flag_rare=False)
    members = [spelling_of(embedding, word) for word in known]
    with toolbar():
        word_filter = filter_control(embedding, filter_for(embedding, members))
        st.button("Undo", on_click=lambda: keep(*history.pop()), disabled=not history, shortcut="U")
    # A word typed into the list overrules an earlier rejection.
    others = [word for word in rejected if spelling_of(embedding, word) not in members]
    found = cached(expand, embedding, members, others, CANDIDATES, word_filter=word_filter)
    if found.empty:
        st.caption("Every word has been answered.")
    for place, (word, count) in enumerate(zip(found.word, found["count"], strict=True)):
        show_candidate(word, count, first=place == 0)
    says = f"The list holds {', '.join(words)}. These are its next candidates."
    add_to_report(f"Word list: {stored.name if stored else words[0]}", found, says=says)
    how_to_read(
        "Press Y or N for the first word, or click any. Words near a member move up, and words "
        "nearer to a rejected one move down. Opposites have similar vectors, so expect to reject "
        "some. The passage is one use of the word, not proof that it belongs."
    )


def show_scores() -> None:
    index = current_index()
    if index and (rows := in_background("Scoring", score_documents, index, words)) is not None:
        st.markdown(
            f"**{(rows.uses > 0).sum():,} of {counted(len(index.vectors), index.by)} use a word of "
            f"the list.** These are the nearest to it in meaning."
        )
        st.dataframe(
            rows.nlargest(SCORES_SHOWN, "cosine"),
            hide_index=True,
            column_order=["uses", "per_1000", "cosine", "text", "source"],
            alt="The texts nearest to the list",
        )
        download("Every row, as CSV", f"{name}-scores.csv", partial(csv_bytes, rows))
        how_to_read(
            "*Uses* counts the list's words, and *per_1000* divides that by the text's length. "
            "*Cosine* compares the text's vector with the list's, so it also finds texts that say "
            "the same in other words."
        )


st.title("Which other words belong in this list?")
model, lists = current_model(), stored_lists(my_store())
embedding = model.embedding
main, side = two_columns([5, 3])
with side:
    names = {"new": "A new list"} | {key: each.name for key, each in lists.items()}
    stored = lists.get(controls.select("List", "list", names))
    name = file_name(stored.name if stored else "list")
    history = st.session_state.setdefault(f"lists.history.{stored and stored.key}", [])
    example = [word for group in cached(example_groups, embedding, 1, 3) for word in group]
    words = word_area("In the list", "words", example, 150)
    rejected = word_area("Rejected", "rejected", [], 100)
    if stored:
        st.caption(f"{counted(len(words), 'word')}. Each answer is saved.")
    else:
        st.caption(
            "Name the list to store it and use it on other pages."
            if chosen("words")
            else "These seeds are an example. Type a few of your own over them."
        )
        controls.form("Name", "name", "Save", name_list)
    with st.container(horizontal=True):
        download("CSV", f"{name}.csv", partial(csv_bytes, pd.DataFrame({"word": words})))
        download("Solr synonyms", f"{name}-synonyms.txt", partial(solr_synonyms, words))
        if stored:
            with st.popover("Rename or delete"):
                controls.form("New name", "name", "Rename", name_list)
                st.button("Delete this list for good", on_click=delete, args=[stored.key])
with main, section():
    controls.tabs({"Grow": show_candidates, "Score documents": show_scores})
