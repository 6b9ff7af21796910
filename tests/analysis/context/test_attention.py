import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from w2vlab.analysis.context.attention import attend
from w2vlab.arrays import unit
from w2vlab.errors import LabError

sizes = st.integers(1, 7)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(sizes, sizes, sizes, sizes, st.sampled_from([None, 0.0, 3.0, 500.0]), st.booleans())
def test_equals_torch(n, m, dim, out, scale, masked):
    random = np.random.default_rng([n, m, dim, out])
    q, k, v = (random.normal(size=(2, *shape)) for shape in ((n, dim), (m, dim), (m, out)))
    bias = np.where(random.random((2, n, m)) < 0.4 * masked, -np.inf, random.normal(size=m))
    expected = torch.nn.functional.scaled_dot_product_attention(
        *map(torch.from_numpy, (q, k, v, bias)), scale=scale
    )
    np.testing.assert_allclose(attend(q, k, v, scale, bias).output, expected, atol=1e-9)


def test_every_step_of_a_worked_example():
    step = attend([[2, 0, 0, 0]], [[0, 5, 0, 0], [np.log(3), 0, 0, 0]], [[4, 0], [0, 4]])
    np.testing.assert_allclose(step.scores, [[0, 2 * np.log(3)]])
    assert step.scale == 0.5
    np.testing.assert_allclose(step.scaled, [[0, np.log(3)]])
    np.testing.assert_allclose(step.weights, [[0.25, 0.75]])
    np.testing.assert_allclose(step.output, [[1, 3]])


def test_the_lessons_blend_takes_the_cosine_from_071_to_089():
    vectors = np.array([[1, 0], [1, 1], [1, 0]])
    step = attend(vectors, vectors, vectors, scale=np.log(2))
    np.testing.assert_allclose(step.weights[1], [0.25, 0.5, 0.25])
    assert unit(vectors)[1, 0] == pytest.approx(0.71, abs=0.005)
    assert unit(step.output)[1, 0] == pytest.approx(0.89, abs=0.005)


@pytest.mark.parametrize(
    "shapes", [((2, 3), (2, 4), (2, 4)), ((2, 3), (2, 3), (5, 3)), ((2, 3), (0, 3), (0, 3))]
)
def test_shapes_that_do_not_fit_are_quoted(shapes):
    with pytest.raises(LabError, match=r"\(2, 3\)"):
        attend(*map(np.ones, shapes))
