import numpy as np
import pytest
from scipy.stats import permutation_test

from w2vlab.analysis.axes import axis_ends, place_on_axes
from w2vlab.analysis.neighbours import similarity
from w2vlab.analysis.weat import describe_weat, weat
from w2vlab.errors import LabError
from w2vlab.vectors.embedding import Embedding

COMPASS = Embedding(
    ["west", "east", "south", "north", "ne", "sw"],
    [[-1, 0], [2, 0], [0, -1], [0, 1], [3, 4], [-4, -3]],
)


def planted(size, lean, seed=0):
    """X and A lean one way along the first dimension, Y and B the other."""
    sets = [[f"{name}{i}" for i in range(size)] for name in "xyab"]
    vectors = np.random.default_rng(seed).normal(size=(4 * size, 10))
    vectors[:, 0] += np.repeat([lean, -lean, 3, -3], size)
    return Embedding([word for each in sets for word in each], vectors), sets


def test_a_place_is_the_cosine_to_the_axis():
    placed = place_on_axes(COMPASS, ["ne", "sw"], "west-east", [("south", "north")])
    assert list(placed.columns) == ["west → east", "south → north"]
    assert placed.to_numpy() == pytest.approx(np.array([[0.6, 0.8], [-0.8, -0.6]]))
    assert place_on_axes(COMPASS, ["ne"], "west-east", "west-east").columns.is_unique


def test_the_ends_leave_out_the_axis_own_words():
    ends = axis_ends(COMPASS, "west-east")
    assert list(zip(ends.towards, ends.word, strict=True)) == [("west", "sw"), ("east", "ne")]
    with pytest.raises(LabError, match="cancel out"):
        axis_ends(COMPASS, "west-east, east-west")


@pytest.mark.parametrize(("size", "exact"), [(6, True), (12, False)])
def test_weat_equals_the_papers_formula_and_scipys_permutation_test(size, exact):
    embedding, (x, y, a, b) = planted(size, lean=0.3)
    x = x[:-1]
    first, second = (
        np.array(
            [
                np.mean(
                    [
                        similarity(embedding, w, i) - similarity(embedding, w, j)
                        for i, j in zip(a, b, strict=True)
                    ]
                )
                for w in words
            ]
        )
        for words in (x, y)
    )
    result = weat(embedding, x, y, a, b)
    effect = (first.mean() - second.mean()) / np.std([*first, *second], ddof=1)
    assert result.effect_size == pytest.approx(effect, abs=1e-5)
    peer = permutation_test(
        (first, second),
        lambda p, q, axis: p.mean(axis) - q.mean(axis),
        alternative="greater",
        rng=0,
    )
    assert result.exact == exact
    assert result.published_p_value == pytest.approx(peer.pvalue, abs=1e-9 if exact else 0.015)
    assert result.attribute_p_value == weat(embedding, a, b, x, y).published_p_value
    assert result.p_value == max(result.published_p_value, result.attribute_p_value)


def test_a_planted_lean_is_found_and_chance_is_not():
    embedding, (x, y, a, b) = planted(12, lean=3)
    found = weat(embedding, x, y, a, b)
    assert found.effect_size > 1.5
    assert found.p_value == 1 / found.splits
    assert "other way" in describe_weat(weat(embedding, x, y, b, a))
    assert "only 6 ways" in describe_weat(weat(embedding, x[:2], y[:2], a, b))
    nulls = (planted(5, lean=0, seed=seed) for seed in range(100))
    assert sum(weat(each, *sets).p_value < 0.05 for each, sets in nulls) <= 10


def test_random_attributes_pass_the_published_test_often_and_this_one_seldom():
    results = []
    for seed in range(200):
        embedding, (x, y, a, b) = planted(5, lean=4, seed=seed)
        attributes = np.random.default_rng(seed).permutation(a + b).tolist()
        results.append(weat(embedding, x, y, attributes[:5], attributes[5:]))
    assert np.mean([each.published_p_value < 0.05 for each in results]) > 0.25
    assert 0.02 <= np.mean([each.p_value < 0.05 for each in results]) <= 0.08
    assert "Add attribute words" in describe_weat(weat(embedding, x, y, a[:2], b[:2]))


def test_missing_words_are_named_and_change_nothing():
    embedding, (x, y, a, b) = planted(4, lean=1)
    result = weat(embedding, [*x, "ghost", "X0"], y, a, [*b, "spook"])
    assert result.missing == {"X": ("ghost",), "Y": (), "A": (), "B": ("spook",)}
    assert result.effect_size == weat(embedding, x, y, a, b).effect_size
    with pytest.raises(LabError, match=r"Set A needs 1 .* Missing: ghost"):
        weat(embedding, x, y, ["ghost"], b)
    with pytest.raises(LabError, match="both X and Y"):
        weat(embedding, x, [*y, "x1"], a, b)
