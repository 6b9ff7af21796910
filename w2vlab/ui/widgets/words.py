"""Boxes for a word, a list of words and pairs. They say which words the model has not learned."""

from collections.abc import Iterable, Sequence
from typing import Any

import streamlit as st

from w2vlab.analysis.analogies.sums import Pair, parse_pairs
from w2vlab.analysis.neighbours import has_vector
from w2vlab.analysis.word_filter import EVERY_WORD, WordFilter
from w2vlab.errors import UnknownWordError
from w2vlab.options import options_of
from w2vlab.prose import counted, shortened
from w2vlab.text.concordance import id_of
from w2vlab.text.corpus import Corpus
from w2vlab.trust.rarity import rare_notice
from w2vlab.ui.shell.visitor import my_store
from w2vlab.ui.state import controls
from w2vlab.ui.state.link import setter
from w2vlab.ui.widgets.display import literal, numbered
from w2vlab.vectors.embedding import Embedding, vector_of
from w2vlab.words.lists import join_words, parse_words
from w2vlab.workspace.lists import stored_lists

_EXPLAINED = 3
"""Of the words that are left out, so many get a reason."""


def word_box(label: str, key: str, default: str, embedding: Embedding, **options: Any) -> str:
    word = controls.text(label, key, default, **options)
    flag_guessed([word], embedding)
    return word


def word_list(
    label: str, key: str, default: Sequence[str], known: Embedding | Corpus | None, **options: Any
) -> list[str]:
    """Distinct words, less those that `known` lacks. With None, all are returned unchecked."""
    example = join_words(default)
    hint = (
        "Commas keep an item whole, as in West Germany, South Korea. Without any, spaces separate."
    )
    typed = controls.text(label, key, example, **{"help": hint, **options})
    words = list(dict.fromkeys(default)) if typed == example else parse_words(typed)
    if isinstance(known, Embedding) and typed in known:
        words = [typed]
    _offer_stored_lists(key)
    return words if known is None else known_words(words, known)


def _offer_stored_lists(key: str) -> None:
    """Each list that the user has stored can fill the box."""
    if lists := stored_lists(my_store()):
        with st.popover("My lists", type="tertiary", key=numbered("lists")):
            for each in lists.values():
                label = f"{literal(each.name)} :gray[{counted(len(each.words), 'word')}]"
                st.button(label, f"{key}-{each.key}", on_click=setter(**{key: each.words}))


def filter_control(source: Embedding | Corpus, default: WordFilter = EVERY_WORD) -> WordFilter:
    """One popover for the words that a view leaves out."""
    chosen: dict[str, Any] = {}
    with st.popover("Leave out", icon=":material/filter_alt:", key=numbered("filter")):
        for each in options_of(WordFilter):
            label, key, value = each.label, each.name, getattr(default, each.name)
            if each.kind is bool:
                chosen[key] = controls.toggle(label, key, value, help=each.help)
            elif source.counts is not None:
                most = int(source.counts.max())
                chosen[key] = controls.number(label, key, 0, most, value, step=5, help=each.help)
    return WordFilter(**chosen)


def pair_list(
    label: str, key: str, default: Sequence[Pair], embedding: Embedding, **options: Any
) -> list[Pair]:
    """Pairs typed as he-she, less those with a word that has no vector."""
    example = ", ".join(f"{first}-{second}" for first, second in default)
    hint = "Write pairs as he-she, with commas between."
    typed = controls.text(label, key, example, help=hint, **options)
    if typed == example:
        return list(default)
    pairs = parse_pairs(embedding, typed)
    known = known_words([word for pair in pairs for word in pair], embedding)
    return [pair for pair in pairs if set(pair) <= set(known)] or pairs


def known_words(words: Sequence[str], known: Embedding | Corpus) -> list[str]:
    """The words that have a vector, or are in the text, with a note on the rest."""
    kept, errors = [], []
    for word in dict.fromkeys(words):
        try:
            vector_of(known, word) if isinstance(known, Embedding) else id_of(known, word)
            kept.append(word)
        except UnknownWordError as error:
            errors.append(error)
    if errors and not kept:
        raise errors[0]
    if errors:
        note = " ".join(map(str, errors[:_EXPLAINED]))
        if more := ", ".join(error.word for error in errors[_EXPLAINED:]):
            note += f" Also {shortened(more, 200)}."
        st.caption(f":orange[:material/info: **Left out:**] {literal(note)}")
    if isinstance(known, Embedding):
        flag_guessed(kept, known)
    return kept


def flag_guessed(words: Iterable[str], embedding: Embedding) -> None:
    """Say which of the words are too rare to trust, or have a vector from spelling alone."""
    words = list(words)
    if notice := rare_notice(embedding, words):
        st.caption(f":orange[:material/help:] {literal(notice)}")
    guessed = [word for word in words if word not in embedding and has_vector(embedding, word)]
    if named := shortened(", ".join(dict.fromkeys(guessed)), 200):
        st.caption(
            f":orange[:material/spellcheck: **From spelling alone:**] {literal(named)}. "
            "Such a vector shows what the word looks like, not how the text uses it."
        )
