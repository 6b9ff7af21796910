"""What is said about a period or a text rests on that period or text alone."""

import numpy as np
import pandas as pd

import w2vlab
from w2vlab.analysis.borrowing import text_alone
from w2vlab.analysis.word_filter import EVERY_WORD


def dated_text():
    random, pools = np.random.default_rng(0), {1900: "abcde", 2000: "defgh"}
    rows = [
        (year, " ".join(["pivot", *(letter * 3 for letter in random.choice(list(pool), 4))]))
        for year, pool in pools.items()
        for _ in range(60)
    ]
    return w2vlab.from_texts(pd.DataFrame(rows, columns=["year", "text"]), text_column="text")


def test_a_period_has_no_neighbour_that_only_another_period_uses():
    corpus = dated_text()
    noise = w2vlab.Embedding(corpus.words, np.random.default_rng(0).normal(size=(9, 6)))
    found = w2vlab.trajectory(noise, corpus, "pivot", word_filter=EVERY_WORD)
    early, late = (set(each.split(", ")) for each in found.periods.neighbours if each)
    assert early == {"aaa", "bbb", "ccc", "ddd", "eee"}
    assert late == {"ddd", "eee", "fff", "ggg", "hhh"}


def test_borrowed_vectors_play_no_part(toy):
    noise = w2vlab.Embedding(toy.words, np.random.default_rng(0).normal(size=(len(toy.words), 16)))
    blend, placed = w2vlab.train(toy, start=noise).embedding, w2vlab.with_positions(toy)
    for call in (
        lambda vectors: w2vlab.find_senses(vectors, toy, "bank").uses,
        lambda vectors: w2vlab.trajectory(vectors, placed, "bank", "position").table,
        lambda vectors: w2vlab.difference(vectors, placed, "bank", "position").table,
    ):
        pd.testing.assert_frame_equal(call(blend), call(text_alone(blend)))


def test_each_of_a_few_books_runs_from_start_to_end():
    books = w2vlab.from_texts(["One line here. " * 1000, "Another, longer line. " * 3000])
    assert w2vlab.with_positions(books).metadata["position"] == tuple(map(str, range(100))) * 2
