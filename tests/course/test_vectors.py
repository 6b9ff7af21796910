import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.spatial.distance import cosine as cosine_distance

from w2vlab.course.vectors import MADE_UP, angle_between, plain_sum, plane_along

vectors = arrays(float, 4, elements=st.integers(-30, 30)).filter(np.any)


def test_the_opening_vectors():
    found = angle_between((2, 1), (1, 2))
    assert (found.dot, found.cosine, found.degrees) == pytest.approx((4, 0.8, 36.87), abs=0.01)


def test_halving_a_vector_changes_only_the_dot_product():
    whole, half = angle_between((2, 1), (1, 2)), angle_between((1, 0.5), (1, 2))
    assert (half.dot, half.cosine) == pytest.approx((whole.dot / 2, whole.cosine))


def test_a_zero_vector_has_no_angle():
    found = angle_between((0, 0), (1, 2))
    assert (found.dot, found.cosine, found.degrees) == (0, None, None)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(vectors, vectors)
def test_the_cosine_is_scipys(a, b):
    assert angle_between(a, b).cosine == pytest.approx(1 - cosine_distance(a, b), abs=1e-9)


def test_the_made_up_analogy():
    found = plain_sum(MADE_UP, "king", "man", "woman")
    assert found.total.tolist() == [3, 1]
    assert found.exactly == found.ranking.word[0] == "queen"
    assert plain_sum(MADE_UP, "man", "queen", "man").exactly is None


def test_two_dimensions_cannot_tell_man_from_king():
    assert angle_between(*MADE_UP.vectors[[MADE_UP.rows["man"], MADE_UP.rows["king"]]]).cosine == 1


def test_a_plane_holds_its_direction_and_the_widest_spread_across_it():
    points = np.random.default_rng(0).normal(size=(200, 3)) * (9, 1, 4)
    plane = plane_along(np.array([2.0, 0, 0]), points)
    np.testing.assert_allclose(np.abs(plane), [(1, 0, 0), (0, 0, 1)], atol=0.05)
