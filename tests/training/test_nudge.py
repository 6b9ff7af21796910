import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from w2vlab.training.nudge import WORKED_EXAMPLE, assess, descend, numerical_gradient

tables = arrays(float, st.tuples(st.integers(3, 6), st.integers(1, 5)), elements=st.floats(-3, 3))


def test_the_worked_example():
    before, after = descend(WORKED_EXAMPLE, rate=0.1, steps=1)
    assert before.sigmoids.tolist() == [0.5, 0.5]
    assert (before.loss, after.loss) == pytest.approx((1.386, 1.242), abs=5e-4)
    np.testing.assert_allclose(after.vectors, [(1, 0.1), (0.05, 1), (-0.05, -1)])


@settings(derandomize=True, deadline=None, max_examples=25)
@given(tables)
def test_the_gradient_agrees_with_autograd_and_with_differences(vectors):
    table = torch.tensor(vectors, requires_grad=True)
    log_sigmoid = torch.nn.functional.logsigmoid
    loss = -log_sigmoid(table[1] @ table[0]) - log_sigmoid(-table[2:] @ table[0]).sum()
    loss.backward()
    position = assess(vectors)
    assert position.loss == pytest.approx(loss.item())
    np.testing.assert_allclose(position.gradient, table.grad, atol=1e-8)
    np.testing.assert_allclose(position.gradient, numerical_gradient(vectors), atol=1e-6)


def test_steps_shrink_as_the_loss_falls_towards_zero():
    path = descend(WORKED_EXAMPLE, rate=0.1, steps=50)
    losses = [position.loss for position in path]
    assert (np.diff(losses) < 0).all()
    assert 0 < losses[-1] < 0.1
    assert np.linalg.norm(path[-1].gradient) < np.linalg.norm(path[0].gradient) / 4


def test_huge_scores_stay_finite():
    position = assess([(100, 0), (-100, 0), (100, 0)])
    assert position.loss == pytest.approx(20_000)
    assert np.isfinite(position.gradient).all()


def test_zero_vectors_never_move():
    assert not descend(np.zeros((3, 2)), rate=1, steps=3)[-1].vectors.any()


def test_pull_and_push_cancel_when_noise_equals_the_context():
    gradient = assess([(1, 0), (0, 1), (0, 1)]).gradient
    assert gradient.tolist() == [[0, 0], [-0.5, 0], [0.5, 0]]
