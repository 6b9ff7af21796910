import numpy as np
import pytest

from w2vlab.analysis.analogies.answers import check_analogy
from w2vlab.analysis.neighbours import neighbours
from w2vlab.course import limits
from w2vlab.errors import CancelledError, LabError
from w2vlab.openers.lessons import example_near_frequent, example_order, example_typo
from w2vlab.text.corpus import from_sentences, sentences_of
from w2vlab.vectors.embedding import Embedding


def test_a_typo_has_neighbours_only_with_subwords(toy):
    embedding = limits.with_subwords(toy)
    typo = example_typo(embedding)
    assert neighbours(embedding, typo).word[0] == typo[:-1]
    assert typo not in embedding


def test_the_same_words_in_another_order_take_another_path_to_the_same_sum(toy_run):
    words = example_order(toy_run.embedding)
    found = limits.walks(toy_run.embedding, words, words[::-1])
    assert found.cosine == pytest.approx(1)
    np.testing.assert_allclose(found.corners[0][-1], found.corners[1][-1], atol=1e-6)
    assert np.linalg.norm(found.corners[0][1] - found.corners[1][1]) > 0.5
    assert limits.walks(toy_run.embedding, words, ["river", "fish"]).cosine < 0.7


def test_subsampling_takes_a_planted_frequent_word_off_the_menu(toy):
    corpus = from_sentences(["the", a, "the", b, "the", c, d] for a, b, c, d in sentences_of(toy))
    plain, thinned = limits.with_and_without_subsampling(corpus, 0.01)
    contexts = limits.context_shares(plain, thinned, "king")
    assert contexts.word[0] == "the"
    assert contexts.plain[0] > 0.4 > 0.25 > contexts.thinned[0]
    assert (
        limits.context_shares(
            plain, thinned, example_near_frequent(plain.embedding, plain.pairs)
        ).word[0]
        == "the"
    )
    assert thinned.total < plain.total
    assert thinned.common_share < plain.common_share


def test_samples_agree_more_with_more_text(toy):
    found = limits.sample_pairs(toy)
    assert found[-1].words == len(toy.ids) / 2
    assert found[0].overlap + 0.2 < found[-1].overlap
    assert len(limits.neighbours_by_size(found, "king")) == len(found)


def test_samples_can_be_cancelled_and_need_some_text(toy):
    def cancel(done, loss):
        raise CancelledError("Cancelled.")

    with pytest.raises(CancelledError):
        limits.sample_pairs(toy, cancel)
    with pytest.raises(LabError, match="too short"):
        limits.sample_pairs(from_sentences([["a", "b", "c"]]))


def test_a_long_text_is_sampled_down_to_the_cap(toy, monkeypatch):
    assert limits.sample_of(toy) is toy
    monkeypatch.setattr(limits, "MOST_WORDS", 1000)
    assert len(limits.sample_of(toy).ids) == pytest.approx(1000, abs=4)


def test_the_state_of_the_union_has_too_few_queens(sotu, sotu_run):
    check = check_analogy(sotu_run.embedding, "king - man + woman", "queen")
    assert check.summary.expected_rank[0] > 1
    assert sotu.counts[sotu.words.index("queen")] < 30


def test_agreement_counts_the_lists_as_they_are_shown():
    """The models agree among the words that they share, but each has nearer words of its own."""
    shared = np.random.default_rng(0).normal(size=(8, 20))
    words = [f"w{i}" for i in range(8)]
    first, second = (
        Embedding(words + [f"{mark}{i}" for i in range(32)], np.vstack([shared] * 5))
        for mark in "ab"
    )
    assert limits.shared_neighbours(first, first, words) == 1
    assert limits.shared_neighbours(first, first, [*words[:3], "missing"]) == 0.75
    assert limits.shared_neighbours(first, second, words) <= 1 / 5
    assert limits.shared_neighbours(first, second, ["missing"]) == 0
