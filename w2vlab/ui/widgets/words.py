"""Boxes for a word, a list of words and pairs. They say which words the model has not learned."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from w2vlab.analysis.analogies.sums import MOST_PAIRS, Pair, parse_pairs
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


@dataclass
class _Notes:
    """What there is to say about the words in one or more boxes."""

    embedding: Embedding | None = None
    left_out: dict[str, UnknownWordError] = field(default_factory=dict)
    guessed: list[str] = field(default_factory=list)
    perhaps_rare: list[str] = field(default_factory=list)


_GATHERING: ContextVar[_Notes | None] = ContextVar("notes", default=None)


@contextmanager
def notes_below() -> Iterator[_Notes]:
    """Gather the notes of all the boxes inside, and give each kind once, after them."""
    if outer := _GATHERING.get():
        yield outer
        return
    token = _GATHERING.set(notes := _Notes())
    try:
        yield notes
    finally:
        _GATHERING.reset(token)
    _show_notes(notes)


def _show_notes(notes: _Notes) -> None:
    if errors := list(notes.left_out.values()):
        note = " ".join(map(str, errors[:_EXPLAINED]))
        if more := ", ".join(error.word for error in errors[_EXPLAINED:]):
            note += f" Also {shortened(more, 200)}."
        st.caption(f":orange[:material/info: **Left out:**] {literal(note)}")
    words = dict.fromkeys(notes.perhaps_rare)
    if notes.embedding and (notice := rare_notice(notes.embedding, words)):
        st.caption(f":orange[:material/help:] {literal(notice)}")
    if named := shortened(", ".join(dict.fromkeys(notes.guessed)), 200):
        st.caption(
            f":orange[:material/spellcheck: **From spelling alone:**] {literal(named)}. "
            "Such a vector shows what the word looks like, not how the text uses it."
        )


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
    return words if known is None else known_words(words, known, flag_rare=typed != example)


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
    example = _written(default)
    hint = "Write pairs as he-she, with commas between."
    typed = controls.text(label, key, example, **{"help": hint, **options})
    if typed == example:
        return list(default)
    pairs = parse_pairs(embedding, typed)
    known = known_words([word for pair in pairs for word in pair], embedding)
    return [pair for pair in pairs if set(pair) <= set(known)] or pairs


def axis_box(
    label: str, key: str, default: Sequence[Pair], embedding: Embedding, **options: Any
) -> list[Pair]:
    """A `pair_list` that two stored lists can fill, one for each end of the axis."""
    hint = "Write pairs as he-she, with commas between, or store a word list for each end."
    pairs = pair_list(label, key, default, embedding, help=hint, **options)
    if len(lists := stored_lists(my_store())) > 1:
        names = {stored: each.name for stored, each in lists.items()}
        with st.popover("My lists", type="tertiary", key=numbered("lists")):
            start = controls.select("From", f"{key}_from", names)
            del names[start]
            end = controls.select("To", f"{key}_to", names)
            axis = _paired(lists[start].words, lists[end].words, embedding)
            fill = setter(**{key: _written(axis)})
            st.button("Make the axis", f"{key}-make", on_click=fill, disabled=not axis)
            if not axis:
                st.caption("Each list needs a word of its own that this model knows.")
    return pairs


def _paired(first: Sequence[str], second: Sequence[str], embedding: Embedding) -> list[Pair]:
    """The known words that only one list holds, in pairs; the shorter list is gone over again."""
    starts, ends = (
        [word for word in own if word not in other and has_vector(embedding, word)]
        for own, other in ((first, second), (second, first))
    )
    size = min(max(len(starts), len(ends)), MOST_PAIRS) if starts and ends else 0
    return [(starts[i % len(starts)], ends[i % len(ends)]) for i in range(size)]


def _written(pairs: Sequence[Pair]) -> str:
    return ", ".join((" - " if "-" in "".join(pair) else "-").join(pair) for pair in pairs)


def known_words(
    words: Sequence[str], known: Embedding | Corpus, flag_rare: bool = True
) -> list[str]:
    """The words that have a vector, or are in the text, with a note on the rest."""
    kept, errors = [], {}
    for word in dict.fromkeys(words):
        try:
            vector_of(known, word) if isinstance(known, Embedding) else id_of(known, word)
            kept.append(word)
        except UnknownWordError as error:
            errors[word] = error
    if errors and not kept:
        raise errors[words[0]]
    with notes_below() as notes:
        notes.left_out |= errors
        if isinstance(known, Embedding):
            flag_guessed(kept, known, flag_rare)
    return kept


def flag_guessed(words: Iterable[str], embedding: Embedding, flag_rare: bool = True) -> None:
    """Say which of the words are too rare to trust, or have a vector from spelling alone."""
    with notes_below() as notes:
        notes.embedding = embedding
        for word in words:
            if word not in embedding and has_vector(embedding, word):
                notes.guessed.append(word)
            elif flag_rare:
                notes.perhaps_rare.append(word)
