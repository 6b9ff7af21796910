import pytest

from w2vlab.course.windows import cbow_contexts, example_sentence, skipgram_pairs
from w2vlab.text.cooccurrence import count_cooccurrences
from w2vlab.text.corpus import from_sentences
from w2vlab.text.stream import stream_of
from w2vlab.training.sampling import window_weights


def test_a_three_word_sentence():
    pairs = skipgram_pairs(["a", "b", "c"], 2)
    assert list(pairs.centre + pairs.context) == ["ab", "ac", "ba", "bc", "ca", "cb"]
    assert list(pairs.weight) == [1, 0.5, 1, 1, 0.5, 1]
    assert list(cbow_contexts(["a", "b", "c"], 1).context) == ["b", "a c", "b"]


@pytest.mark.parametrize("window", [1, 2, 5])
def test_the_pairs_are_those_that_the_trainers_count(window):
    words = list("abacabdda")
    corpus = from_sentences([words])
    counted = count_cooccurrences(stream_of(corpus, 1), window_weights(window)).toarray()
    listed = skipgram_pairs(words, window).groupby(["centre", "context"]).weight.sum()
    assert listed.sum() == pytest.approx(counted.sum())
    for (centre, context), weight in listed.items():
        cell = corpus.words.index(centre), corpus.words.index(context)
        assert weight == pytest.approx(counted[cell])


def test_the_example_comes_from_the_text_and_is_never_long(toy):
    assert "king" in example_sentence(toy)
    assert example_sentence(from_sentences([["я", "ты"] * 500]), 3) == ["я", "ты"] * 3
