import numpy as np
import pytest

from w2vlab.analysis.context.sentences import describe
from w2vlab.errors import LabError
from w2vlab.openers.context import bank_bars, context_example, senses_example
from w2vlab.text.corpus import from_sentences, sentences_of
from w2vlab.training.methods import train
from w2vlab.vectors.embedding import Embedding


@pytest.fixture(scope="module")
def foreign(toy):
    return from_sentences([f"{word[::-1]}я" for word in each] for each in sentences_of(toy))


def test_with_a_corpus_the_sentences_are_its_own_and_hold_no_probe(toy, toy_run):
    example = context_example(toy_run, toy)
    assert set(example.sentences) <= set(toy.passages.to_pylist())
    assert not {*example.probes[0], *example.probes[1]} & set(" ".join(example.sentences).split())
    assert describe(bank_bars(toy_run, toy)).count("it is nearest to") == 2


def test_the_planted_word_is_found_in_an_unknown_language_but_only_with_the_text(foreign):
    embedding = train(foreign).embedding
    result = bank_bars(embedding, foreign)
    assert result.word == "knabя"
    assert {each.sentence for each in result.readings} <= set(foreign.passages.to_pylist())
    assert list(result.cosines.to_numpy()[1:].argmax(axis=1)) == [0, 1]
    assert "split more clearly" in result.note
    assert "were not found" in senses_example(embedding, foreign, "reviRя")[1]
    assert "No word with two senses" in describe(bank_bars(embedding))


def test_shuffled_text_has_no_word_with_two_senses(foreign):
    words = np.random.default_rng(0).permutation(np.array(foreign.words)[foreign.ids])
    shuffled = from_sentences(words.reshape(-1, 4).tolist())
    said = describe(bank_bars(train(shuffled), shuffled))
    assert "No word with two senses was found in this text" in said
    assert "nearest" not in said


def test_sotu_opens_on_a_word_with_two_senses_there(sotu_run):
    result = bank_bars(sotu_run.embedding)
    assert result.word == "power"
    assert list(result.cosines.to_numpy()[1:].argmax(axis=1)) == [0, 1]


@pytest.mark.parametrize("size", [3, 4, 7, 12, 300])
@pytest.mark.parametrize("dim", [1, 5])
def test_any_vectors_have_an_example(size, dim):
    vectors = np.random.default_rng(size).normal(size=(size, dim)).round()
    words = ["=1+1", "<b>", "2020", *(f"W{i}" for i in range(size - 3))]
    assert np.isfinite(bank_bars(Embedding(words, vectors, keep_case=True)).cosines).all(axis=None)


def test_two_words_are_too_few():
    with pytest.raises(LabError, match="at least three words"):
        bank_bars(Embedding(("a", "b"), np.eye(2)))
