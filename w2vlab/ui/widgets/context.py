"""Controls that the pages on words in context share."""

import streamlit as st

from w2vlab.analysis.context.senses import MOST_SENSES
from w2vlab.openers.context import SensesExample, senses_example
from w2vlab.text.corpus import Corpus
from w2vlab.ui.shell.visitor import my_store
from w2vlab.ui.state import controls
from w2vlab.ui.state.background import in_background
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.model import Model, stored_corpora
from w2vlab.ui.widgets.display import NotReadyError
from w2vlab.ui.widgets.words import notes_below, word_list
from w2vlab.vectors.embedding import find_row
from w2vlab.workspace.texts import last_reading, open_reading


def usual_word(model: Model) -> str:
    return cached(senses_example, model.embedding, model.corpus)[0].word


def example_inputs(model: Model, word: str) -> tuple[SensesExample, str]:
    """Two sentences and two sets of probes, and until they are edited a note on their origin."""
    embedding = model.embedding
    example, note = cached(senses_example, embedding, model.corpus)
    if find_row(embedding, word) != find_row(embedding, example.word):
        example, note = cached(senses_example, embedding, model.corpus, word)
    sentences, probes = [], []
    with notes_below():
        for i, (column, place) in enumerate(zip(st.columns(2), ("first", "second"), strict=True)):
            with column:
                label = f"A sentence in the {place} sense"
                sentences.append(controls.text(label, f"sentence_{i + 1}", example.sentences[i]))
                label, key = f"Probe words for the {place} sense", f"probes_{i + 1}"
                probes.append(tuple(word_list(label, key, example.probes[i], embedding)))
    chosen = SensesExample(word, tuple(sentences), tuple(probes))
    if chosen.sentences == (example.word,) * 2:
        note += " Write a sentence for each sense to try it."
    return chosen, note if chosen.sentences == example.sentences else ""


def sense_count() -> int | None:
    """How many senses to look for, or None to let the text decide."""
    counts = range(1, MOST_SENSES + 1)
    return controls.select(
        "Senses", "senses", counts, None, placeholder="As the text supports", width=220
    )


def text_for(model: Model) -> Corpus:
    """The model's own text or, since imported vectors have none, a stored one that is picked."""
    if model.corpus is not None:
        return model.corpus
    label = "These vectors come without a text. Use them on"
    key = controls.select(label, "text", dict(reversed(stored_corpora().items())), width=360)
    store = my_store()
    corpus = in_background("Reading the text", open_reading, store, last_reading(store, key))
    if corpus is None:
        raise NotReadyError("This page fills in once the text has been read.")
    return corpus
