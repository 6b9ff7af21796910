import numpy as np
import pytest
import torch

from w2vlab.errors import LabError
from w2vlab.text.cooccurrence import both_sides, contexts_at
from w2vlab.text.corpus import from_sentences
from w2vlab.text.stream import stream_of
from w2vlab.training.methods import settings_for, train
from w2vlab.training.softmax.networks import CbowNetwork, NGramNetwork, initialise, trace
from w2vlab.training.softmax.step_cost import sampled_loss, softmax_loss, step_costs

both = pytest.mark.parametrize("method", ["ngram-lm", "softmax-cbow"])


def weights_of(network):
    initialise(network, torch.full((5,), 0.2), torch.Generator().manual_seed(0))
    return [each.detach().numpy() for each in network.parameters()]


def softmax(scores):
    return np.exp(scores) / np.exp(scores).sum()


def test_the_ngram_network_is_the_formula():
    network = NGramNetwork(words=5, dim=3, width=2)
    table, hidden, hidden_bias, output, bias = weights_of(network)
    assert hidden.shape == (128, 6)
    units = np.maximum(0, hidden @ np.concatenate([table[4], table[1]]) + hidden_bias)
    np.testing.assert_allclose(
        trace(network, np.array([4, 1]))[2], softmax(output @ units + bias), 1e-5
    )


def test_cbow_averages_over_the_words_that_are_there():
    network = CbowNetwork(words=5, dim=3)
    table, output, bias = weights_of(network)
    _, mean, chances = trace(network, np.array([5, 4, 1, 5]))
    np.testing.assert_allclose(mean, (table[4] + table[1]) / 2, 1e-5)
    np.testing.assert_allclose(chances, softmax(output @ mean + bias), 1e-5)


def test_contexts_stop_at_the_ends_of_their_sentence():
    stream = stream_of(from_sentences([["a", "b", "c"], ["d", "e"]]), 1)
    found = contexts_at(stream, np.array([0, 2, 3, 4]), both_sides(2), len(stream.counts))
    assert found.tolist() == [[5, 5, 1, 2], [0, 1, 5, 5], [5, 5, 4, 5], [5, 3, 5, 5]]


@both
def test_a_seed_alone_decides_the_vectors(toy, method):
    first, again, other = (train(toy, method, epochs=1, seed=seed) for seed in (1, 1, 2))
    assert (first.embedding.vectors == again.embedding.vectors).all()
    assert not np.allclose(first.embedding.vectors, other.embedding.vectors)


@both
def test_held_out_sentences_are_guessed_better_than_by_frequency(toy, method):
    history = train(toy, method).history
    assert history.baseline_loss == pytest.approx(np.log(45), abs=0.1)
    assert history.held_out_losses[-1] < history.baseline_loss - 1


@both
def test_the_highest_rate_stays_finite(toy, method):
    run = train(toy, method, rate=1.0, window=20, epochs=3)
    assert np.isfinite([*run.history.losses, run.context_vectors.sum()]).all()


def test_the_caps_hold(toy):
    run = train(toy, "softmax-cbow", max_vocabulary=20, max_words=500, epochs=2, dim=4)
    assert 4 <= len(run.embedding) <= 20
    assert max(run.embedding.rare.values()) < run.settings.min_count
    assert run.words_per_second * run.seconds == pytest.approx(1000)
    with pytest.raises(LabError, match="largest vocabulary"):
        settings_for(toy, "ngram-lm", max_vocabulary=10)


def test_negative_sampling_touches_only_its_candidates_and_a_softmax_every_word():
    outputs = torch.zeros(50, 4, requires_grad=True)
    mean, candidates = torch.ones(1, 4), torch.tensor([[3, 7, 9]])
    for loss, value, rows in ((softmax_loss, np.log(50), 50), (sampled_loss, 3 * np.log(2), 3)):
        found = loss(mean, outputs, candidates)
        [gradient] = torch.autograd.grad(found, outputs)
        assert found.item() == pytest.approx(value)
        assert gradient.to_dense().any(dim=1).sum() == rows


def test_both_steps_are_timed_at_each_size():
    costs = step_costs([10, 20])
    assert list(costs.index) == [10, 20]
    assert (costs[["Full softmax", "Negative sampling"]] > 0).all(axis=None)
