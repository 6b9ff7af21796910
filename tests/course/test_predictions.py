import numpy as np
import pytest

from w2vlab.course.predictions import BEYOND, PASSAGE, passage_corpus, predict, train_predictor
from w2vlab.errors import LabError
from w2vlab.openers.lessons import example_prompt
from w2vlab.training.methods import fit, settings_for


def predictor_of(method, window=2):
    corpus = passage_corpus(PASSAGE)
    return train_predictor(corpus, settings_for(corpus, method, window=window, min_count=1))


@pytest.fixture(scope="module")
def ngram():
    return predictor_of("ngram-lm")


@pytest.fixture(scope="module")
def cbow():
    return predictor_of("softmax-cbow")


def chances(predictor, text):
    return predict(predictor, text, top=1000).guesses.set_index("word").probability.sort_index()


def test_the_next_word_follows_the_passages_own_proportions(ngram):
    assert chances(ngram, "He walks TO THE")["market"] > 0.95
    sold = chances(ngram, "sells the")
    assert [sold["bread"], sold["fish"]] == pytest.approx([0.5, 0.5], abs=0.15)
    assert sold.sum() == pytest.approx(1)


def test_it_must_see_six_words_back_to_know_that_cats_steal(ngram):
    cat, child = (f"a {who} runs to the market and" for who in ("cat", "child"))
    assert chances(ngram, cat).equals(chances(ngram, child))
    far = predictor_of("ngram-lm", 6)
    assert (chances(far, cat).idxmax(), chances(far, child).idxmax()) == ("steals", "buys")


def test_the_gap_is_filled_from_the_mean_of_the_words_around_it(cbow):
    found = predict(cbow, "at noon the _ walks to the market")
    assert found.context == ["noon", "the", "walks", "to"]
    assert set(found.guesses.word[:2]) == {"baker", "fisher"}
    np.testing.assert_allclose(found.summary, found.vectors.mean(axis=0), atol=1e-6)


def test_order_counts_for_the_ngram_model_and_not_for_cbow(ngram, cbow):
    np.testing.assert_allclose(chances(cbow, "to the _"), chances(cbow, "the to _"), atol=1e-6)
    assert np.abs(chances(ngram, "to the") - chances(ngram, "the to")).max() > 0.3


def test_unknown_words_are_passed_over_and_named(ngram):
    found = predict(ngram, "the zebra")
    assert (found.context, found.unknown) == ([BEYOND, "the"], ["zebra"])
    assert predict(ngram, "").guesses.word[0] == "the"


@pytest.mark.parametrize("text", ["no gap", "_ two _", "snake_case"])
def test_cbow_needs_exactly_one_gap(cbow, text):
    with pytest.raises(LabError, match="underscore"):
        predict(cbow, text)


def test_the_vectors_are_those_that_the_explore_pages_open(cbow):
    run = fit(passage_corpus(PASSAGE), cbow.settings)
    assert (run.embedding.vectors == cbow.embedding.vectors).all()


def test_example_prompts_come_from_any_text():
    corpus = passage_corpus("Кошка спит на тёплой печи.")
    assert example_prompt(corpus, gap=False) == "кошка спит"
    assert example_prompt(corpus, gap=True) == "кошка спит _ тёплой печи"
