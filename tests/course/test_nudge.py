import numpy as np
import pytest

from w2vlab.course.nudge import (
    ROLES,
    WORKED_COUNTS,
    cbow_contexts,
    flat_path,
    gradient_decimals,
    gradient_table,
    noise_shares,
    real_pair,
    score_table,
    skipgram_pairs,
    thinning,
)
from w2vlab.errors import LabError
from w2vlab.figures.course.nudge import noise_figure
from w2vlab.openers.lessons import example_sentence
from w2vlab.text.cooccurrence import count_cooccurrences
from w2vlab.text.corpus import from_sentences
from w2vlab.text.examples import PEOPLE, POOLS
from w2vlab.text.stream import stream_of
from w2vlab.training.methods import train
from w2vlab.training.nudge import WORKED_EXAMPLE, descend
from w2vlab.training.word2vec.sampling import window_weights
from w2vlab.vectors.embedding import Embedding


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


def test_the_worked_example_as_tables():
    before, after = descend(WORKED_EXAMPLE, 0.1, 1)
    gradients = gradient_table(before, after, ROLES)
    assert list(gradients["after"]) == ["(1, 0.1)", "(0.05, 1)", "(-0.05, -1)"]
    assert list(gradients["gradient by hand"]) == ["(0, -1)", "(-0.5, 0)", "(0.5, 0)"]
    assert list(gradients["numerical gradient"]) == list(gradients["gradient by hand"])
    assert gradient_decimals(before) >= 8
    scores = score_table(before, after, ROLES)
    assert list(scores.score) == pytest.approx([0, 0.15, 0, -0.15])
    assert list(scores.loss) == pytest.approx([0.693, 0.621] * 2, abs=5e-4)


def test_a_real_context_stood_near_its_word_and_the_vectors_are_the_runs(toy, toy_run):
    contexts = {word for value in PEOPLE["king"] for word in POOLS[value]}
    pairs = [real_pair(toy, toy_run, "King", draw) for draw in range(30)]
    assert 5 < len({pair.words[1] for pair in pairs}) <= len(contexts)
    for pair in pairs:
        centre, *others = (toy_run.embedding.rows[word] for word in pair.words)
        assert pair.words[0] == "king"
        assert pair.words[1] in contexts
        assert (pair.vectors[0] == toy_run.word_vectors[centre]).all()
        assert (pair.vectors[1:] == toy_run.context_vectors[others]).all()


def test_a_word_that_always_stands_alone_has_no_pair():
    corpus = from_sentences([["a", "b", "c", "d"], ["alone"]] * 5)
    with pytest.raises(LabError, match="never stands near"):
        real_pair(corpus, train(corpus, epochs=1), "alone")


def test_the_flat_view_keeps_the_starting_scores():
    path = descend(np.random.default_rng(0).normal(size=(3, 16)), 0.1, 3)
    start = flat_path(path)[0]
    np.testing.assert_allclose(start[1:] @ start[0], path[0].scores)


@pytest.mark.parametrize(("power", "rare"), [(0.75, 1 / 9), (1, 1 / 17), (0, 1 / 2)])
def test_counts_of_one_and_sixteen(power, rare):
    shares = noise_shares(WORKED_COUNTS, power)
    assert list(shares.noise) == pytest.approx([rare, 1 - rare])
    assert list(shares.text) == pytest.approx([1 / 17, 16 / 17])


def test_a_large_vocabulary_is_shown_from_end_to_end_in_few_points():
    ranks = noise_figure(noise_shares(100_000 // np.arange(1, 50_001), 0.75)).data[0].x
    assert len(ranks) <= 400
    assert list(ranks[[0, -1]]) == [1, 50_000]


def test_thinning_follows_the_formula():
    embedding = Embedding(("the", "rare"), np.eye(2), np.array([9999, 1]))
    found = thinning(embedding, 0.01, ["the", "rare", "unknown"] * 1000)
    assert list(found.commonest.kept) == pytest.approx([1100, 1], rel=1e-3)
    assert (found.removed, found.touched) == pytest.approx((0.89, 1), rel=1e-3)
    assert np.reshape(found.kept, (-1, 3)).mean(axis=0) == pytest.approx([0.11, 1, 0], abs=0.03)
    assert thinning(embedding, 0, ["the"]).removed == 0


def test_every_word_of_the_toy_counts_as_common_so_it_is_left_whole(toy_run):
    assert thinning(toy_run.embedding, 1e-3, []).touched == 45
    assert toy_run.settings.subsample == 0
