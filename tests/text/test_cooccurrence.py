from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from w2vlab.text.cooccurrence import count_cooccurrences, pmi, ppmi
from w2vlab.text.corpus import from_sentences
from w2vlab.text.stream import stream_of

texts = st.lists(st.lists(st.sampled_from("abcdefg"), min_size=1, max_size=9), min_size=1)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(texts, st.integers(1, 6), st.integers(1, 3), st.sampled_from([6, 20, 1000]))
def test_counts_equal_a_plain_loop_however_the_text_is_chunked(sentences, window, least, at_once):
    corpus = from_sentences(sentences)
    stream = stream_of(corpus, least)
    rows = {word: row for row, word in enumerate(corpus.words[: len(stream.counts)])}
    expected = np.zeros((len(rows), len(rows)))
    for sentence in sentences:
        kept = [rows[word] for word in sentence if word in rows]
        for i, j in np.ndindex(len(kept), len(kept)):
            if 0 < abs(i - j) <= window:
                expected[kept[i], kept[j]] += 1 / abs(i - j)
    with patch("w2vlab.text.cooccurrence.PAIRS_AT_ONCE", at_once):
        counts = count_cooccurrences(stream, 1 / np.arange(1, window + 1))
    assert np.allclose(counts.toarray(), expected, atol=1e-4)


def test_pmi_on_worked_examples():
    apart, mixed = csr_array([[2.0, 0], [0, 2]]), csr_array([[3.0, 1], [1, 3]])
    assert ppmi(apart).toarray() == pytest.approx(np.log(2) * np.eye(2))
    assert pmi(mixed).toarray() == pytest.approx(np.log([[1.5, 0.5], [0.5, 1.5]]))
    assert ppmi(mixed).toarray() == pytest.approx(np.log(1.5) * np.eye(2))
    assert mixed.nnz == 4


def test_the_context_power_lowers_a_rare_contexts_score():
    counts = csr_array([[1.0, 0], [0, 16]])
    assert pmi(counts, 0.75).diagonal() == pytest.approx(np.log([9, 9 / 8]))
