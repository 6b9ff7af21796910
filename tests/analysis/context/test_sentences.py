import numpy as np
import pytest

from w2vlab.analysis.context.sentences import describe, in_context, largest_gap
from w2vlab.errors import LabError
from w2vlab.openers.context import bank_bars, context_example
from w2vlab.text.examples import toy_corpus
from w2vlab.training.methods import train
from w2vlab.vectors.embedding import Embedding

PLANE = Embedding(
    ("river", "bank", "money", "well-known", "water"), [[2, 0], [1, 1], [0, 5], [3, 0], [1, 0]]
)
PROBES = [["water"], ["money"]]


@pytest.fixture(scope="module", params=range(10))
def toy_vectors(request):
    return train(toy_corpus(request.param), seed=request.param).embedding


def test_bank_is_midway_until_it_has_a_context(toy_vectors):
    result = bank_bars(toy_vectors)
    assert list(result.cosines.index[1:]) == ["in “river bank fish”", "in “bank loan cash”"]
    assert list(result.cosines) == ["water, shore, boat", "money, deposit, account"]
    assert describe(result).count("it is nearest to") == 2
    static, river, money = result.cosines.to_numpy()
    assert static == pytest.approx([0.5, 0.5], abs=0.12)
    assert abs(static[0] - static[1]) < 0.1
    for own, other in (river, money[::-1]):
        assert own >= 0.75
        assert own - other >= 0.2


def test_the_lessons_claims(toy_vectors):
    example = context_example(toy_vectors)
    average, textbook, sharp = (in_context(toy_vectors, *example, s) for s in (0, 1, 20))
    assert largest_gap(textbook, average) < 0.03
    assert sharp.readings[0].own_weight > 0.8
    assert (sharp.cosines - sharp.cosines.iloc[0]).abs().max(axis=None) < 0.12
    orders = in_context(toy_vectors, "bank", ["river bank fish", "fish bank river"], example.probes)
    np.testing.assert_allclose(*(each.vector for each in orders.readings), atol=1e-6)


def test_a_plain_average_by_hand():
    result = in_context(PLANE, "Bank", ["The RIVER, a bank!"], PROBES, sharpness=0)
    # Halfway between 0 and 45 degrees.
    expected = [[0.5**0.5] * 2, [np.cos(np.pi / 8), np.sin(np.pi / 8)]]
    np.testing.assert_allclose(result.cosines, expected, atol=1e-6)
    assert result.readings[0].words == ("river", "bank")
    assert result.readings[0].unknown == ("the", "a")
    assert "leans to water (0.92), as it often would" in describe(result)
    assert result.readings[0].chance == pytest.approx(
        2 / 3, abs=0.07
    )  # river or well-known, not bank


def test_no_sense_is_claimed_for_a_tie():
    assert "about as near" in describe(in_context(PLANE, "bank", ["river bank money"], PROBES))


def test_a_word_that_the_vocabulary_holds_whole_is_not_split():
    assert "well-known" in in_context(PLANE, "bank", ["well-known bank"], PROBES).readings[0].words


@pytest.mark.parametrize(
    ("word", "sentences", "probes", "message"),
    [
        ("banc", ["banc"], PROBES, "Near spellings: bank"),
        ("bank", ["river water"], PROBES, "does not occur"),
        ("bank", ["bank"], [["water"], ["gold"]], '"gold" is not in'),
        ("bank", ["bank"], [["water"], []], "at least one probe"),
        ("bank", "river bank", PROBES, "a list"),
        ("bank", ["bank " * 101], PROBES, "100 words"),
    ],
)
def test_refusals(word, sentences, probes, message):
    with pytest.raises(LabError, match=message):
        in_context(PLANE, word, sentences, probes)
