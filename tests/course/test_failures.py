import numpy as np
import pytest

from w2vlab.analysis.analogies.answers import check_analogy
from w2vlab.analysis.neighbours import neighbours
from w2vlab.course import failures
from w2vlab.errors import CancelledError, LabError, UnknownWordError
from w2vlab.text.corpus import from_sentences, sentences_of


def test_a_typo_has_neighbours_only_with_subwords(toy):
    embedding = failures.with_subwords(toy)
    typo = failures.example_typo(embedding)
    assert neighbours(embedding, typo).word[0] == typo[:-1]
    with pytest.raises(UnknownWordError):
        neighbours(failures.without_subwords(embedding), typo)


def test_the_same_words_in_another_order_take_another_path_to_the_same_sum(toy_run):
    words = failures.example_order(toy_run.embedding)
    found = failures.walks(toy_run.embedding, words, words[::-1])
    assert found.cosine == pytest.approx(1)
    np.testing.assert_allclose(found.corners[0][-1], found.corners[1][-1], atol=1e-6)
    assert np.linalg.norm(found.corners[0][1] - found.corners[1][1]) > 0.5
    assert failures.walks(toy_run.embedding, words, ["river", "fish"]).cosine < 0.7


def test_subsampling_takes_a_planted_frequent_word_off_the_menu(toy):
    corpus = from_sentences(["the", a, "the", b, "the", c, d] for a, b, c, d in sentences_of(toy))
    plain, thinned = failures.diets(corpus, 0.01)
    company = failures.company(plain, thinned, "king")
    assert company.word[0] == "the"
    assert company.plain[0] > 0.4 > 0.25 > company.thinned[0]
    assert failures.company(plain, thinned, failures.example_swamped(plain)).word[0] == "the"
    assert thinned.total < plain.total
    assert thinned.common_share < plain.common_share


def test_twins_agree_more_with_more_text(toy):
    found = failures.twins(toy)
    assert found[-1].words == len(toy.ids) / 2
    assert found[0].overlap + 0.2 < found[-1].overlap
    assert len(failures.twin_neighbours(found, "king")) == len(found)


def test_twins_can_be_cancelled_and_need_some_text(toy):
    def cancel(done, loss):
        raise CancelledError("Cancelled.")

    with pytest.raises(CancelledError):
        failures.twins(toy, cancel)
    with pytest.raises(LabError, match="too short"):
        failures.twins(from_sentences([["a", "b", "c"]]))


def test_a_long_text_is_sampled_down_to_the_cap(toy, monkeypatch):
    assert failures.sample_of(toy) is toy
    monkeypatch.setattr(failures, "MOST_WORDS", 1000)
    assert len(failures.sample_of(toy).ids) == pytest.approx(1000, abs=4)


def test_the_state_of_the_union_has_too_few_queens(sotu, sotu_run):
    check = check_analogy(sotu_run.embedding, "king - man + woman", "queen")
    assert check.summary.expected_rank[0] > 1
    assert sotu.counts[sotu.words.index("queen")] < 30
