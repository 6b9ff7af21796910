import tracemalloc

import numpy as np
import pytest
from gensim.models import KeyedVectors

from w2vlab.analysis.analogies.answers import check_analogy
from w2vlab.analysis.neighbours import best_rows, nearest, neighbour_rows, neighbours, similarity
from w2vlab.errors import LabError, UnknownWordError
from w2vlab.vectors.embedding import Embedding


def random_embedding(size, dim):
    return Embedding(
        [f"w{i}" for i in range(size)], np.random.default_rng(0).normal(size=(size, dim))
    )


def test_neighbours_and_similarity_equal_gensims():
    embedding = random_embedding(300, 12)
    peer = KeyedVectors(12)
    peer.add_vectors(list(embedding.words), embedding.vectors)
    words, cosines = zip(*peer.most_similar("w7", topn=20), strict=True)
    found = neighbours(embedding, "W7", 20)
    assert tuple(found.word) == words
    assert list(found.cosine) == pytest.approx(cosines, abs=1e-6)
    assert found["count"].isna().all()
    assert similarity(embedding, "w1", "w2") == pytest.approx(peer.similarity("w1", "w2"), abs=1e-6)


def test_counts_come_along_and_a_small_vocabulary_gives_what_it_has():
    embedding = Embedding(["a", "b", "c"], [[1, 0], [0, 1], [1, 1]], counts=[9, 5, 2])
    found = neighbours(embedding, "a")
    assert list(zip(found.word, found["count"], strict=True)) == [("c", 2), ("b", 5)]
    assert list(nearest(embedding, [0, 2], exclude=["B", "absent"]).word) == ["c", "a"]


def test_ties_go_to_the_more_frequent_word():
    assert best_rows(np.array([1.0, 2, 1, 1, 1]), 3, exclude=[0]).tolist() == [1, 2, 3]


def test_bad_queries_say_why():
    embedding = Embedding(["a", "pad"], [[1, 0], [0, 0]])
    with pytest.raises(UnknownWordError, match="not in the vocabulary"):
        neighbours(embedding, "b")
    with pytest.raises(LabError, match="vector of zeros"):
        neighbours(embedding, "pad")
    with pytest.raises(LabError, match="at least 1"):
        neighbours(embedding, "a", 0)
    for vector in ([1, 2, 3], [1, np.nan]):
        with pytest.raises(LabError, match="2 finite numbers"):
            nearest(embedding, vector)


def test_batched_neighbours_equal_single_ones():
    embedding = random_embedding(50, 6)
    for row, near in enumerate(neighbour_rows(embedding.units, np.arange(50), 4)):
        assert {f"w{i}" for i in near} == set(neighbours(embedding, f"w{row}", 4).word)


def test_a_query_never_copies_the_table():
    embedding = random_embedding(5000, 300)
    neighbours(embedding, "w0")
    tracemalloc.start()
    nearest(embedding, np.ones(300, np.float64))
    check_analogy(embedding, "w1 - w2 + w3", "w4")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < embedding.vectors.nbytes / 4
