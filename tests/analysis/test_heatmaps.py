from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from w2vlab.analysis.heatmaps import (
    cosine_table,
    count_table,
    describe_cosines,
    describe_ppmi,
    ppmi_table,
    vector_table,
)
from w2vlab.errors import LabError
from w2vlab.openers.words import example_contexts
from w2vlab.text.corpus import from_sentences
from w2vlab.text.examples import PEOPLE, POOLS
from w2vlab.vectors.embedding import Embedding


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.lists(st.text("abcde", min_size=1, max_size=9), min_size=1, max_size=6), st.integers(1, 5)
)
def test_counts_and_ppmi_equal_those_of_a_plain_loop(sentences, window):
    corpus = from_sentences(map(list, sentences))
    pairs = Counter(
        (word, other)
        for sentence in sentences
        for i, word in enumerate(sentence)
        for j, other in enumerate(sentence)
        if 0 < abs(i - j) <= window
    )
    counts = np.array([[pairs[a, b] for b in corpus.words] for a in corpus.words])
    with np.errstate(all="ignore"):
        pmi = np.log(counts * counts.sum() / np.outer(counts.sum(1), counts.sum(0)))
    asked = corpus, corpus.words[-2:], corpus.words, window
    assert count_table(*asked).to_numpy().tolist() == counts[-2:].tolist()
    assert ppmi_table(*asked).to_numpy() == pytest.approx(np.where(pmi > 0, pmi, 0)[-2:])
    assert np.isfinite(ppmi_table(corpus, corpus.words, window=window)).all(axis=None)


def test_the_toys_blocks_are_exactly_its_attributes(toy):
    table = ppmi_table(toy, list(PEOPLE), example_contexts(toy, list(PEOPLE), 4), window=4)
    assert table.shape == (8, 24)
    for person, values in PEOPLE.items():
        own = [word for value in values for word in POOLS[value]]
        assert table.loc[person, own].min() > 0.5
        assert table.loc[person].drop(own).max() == 0


def test_chosen_contexts_are_the_telling_ones(toy):
    assert {"loan", "cash", "deposit"} <= set(ppmi_table(toy, ["money", "king"]).columns)


def test_the_sentences_quote_the_tables():
    table = ppmi_table(from_sentences(["a b", "c d"]), ["a"], ["b", "d"])
    assert describe_ppmi(table).startswith("“b” stands near “a” 4.0 times")
    embedding = Embedding(list("abc"), [[3, 4], [-1, 0], [0, 2]])
    assert describe_cosines(cosine_table(embedding, list("abc"))).endswith(
        "“c”, with a cosine of 0.80."
    )
    assert vector_table(embedding, ["a"]).to_dict("list") == {"1": [3], "2": [4]}
    with pytest.raises(LabError, match="list of"):
        cosine_table(embedding, "abc")
