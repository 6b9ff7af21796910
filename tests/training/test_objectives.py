"""The hand-written gradients against autograd on the plain loss, pair by pair."""

import numpy as np
import pytest
import torch
from torch.nn.functional import logsigmoid

from w2vlab.training.word2vec.batches import Batch, band
from w2vlab.training.word2vec.objectives import cbow, product, skipgram
from w2vlab.training.word2vec.weights import SubwordWeights, Weights

WORDS, DIM, NEGATIVES, RATE = 7, 5, 3, 0.01
CPU = torch.device("cpu")


@pytest.fixture
def batch():
    random = np.random.default_rng(0)
    sentences = (random.random((4, 6)) < 0.3).cumsum(axis=1)
    pairs = (sentences[:, :, None] == sentences[:, None]) * band(3, 6)
    ids, noise = random.integers(WORDS, size=(4, 6)), random.integers(WORDS, size=(2, 4))
    return Batch(ids, noise, torch.from_numpy(pairs))


def plain_loss(words, contexts, batch, average):
    def pair(vector, context, noise):
        against = sum(logsigmoid(-vector @ contexts[n]) for n in noise) / len(noise)
        return -logsigmoid(vector @ contexts[context]) - NEGATIVES * against

    total = 0
    for block, ids in enumerate(batch.ids):
        noise = batch.noise[block // 2]
        for centre, weights in zip(ids, batch.pairs[block], strict=True):
            near = [(other, w) for other, w in zip(ids, weights, strict=True) if w]
            if not average:
                total += sum(w * pair(words[centre], other, noise) for other, w in near)
            elif near:
                mean = sum(w * words[other] for other, w in near) / weights.sum()
                total += pair(mean, centre, noise)
    return total


def step(tables, batch, objective):
    vectors = tables.read(batch)
    loss = objective(vectors, batch.pairs, NEGATIVES, True)
    for change in tables.changes(batch, vectors, RATE):
        change.apply()
    return loss.total


def randomise(table, seed):
    table.normal_(std=0.5, generator=torch.Generator().manual_seed(seed))
    return table.clone().requires_grad_()


@pytest.mark.parametrize("objective", [skipgram, cbow])
def test_a_step_is_gradient_descent_on_the_plain_loss(batch, objective):
    tables = Weights(np.ones(WORDS, np.float32), DIM, np.random.default_rng(0), CPU)
    before = randomise(tables.both, 0)
    expected = plain_loss(before[:, :DIM], before[:, DIM:], batch, average=objective is cbow)
    expected.backward()
    assert step(tables, batch, objective) == pytest.approx(expected.item(), rel=1e-5)
    assert torch.allclose((before - tables.both) / RATE, before.grad, atol=1e-4)


def test_a_word_with_pieces_is_their_sum_and_they_share_its_step(batch):
    hashed = [np.array([10 + word, 20 + word % 2, 30]) for word in range(WORDS)]
    undamped = np.ones(WORDS, np.float32)
    tables = SubwordWeights(hashed, (3, 6), undamped, DIM, np.random.default_rng(0), CPU)
    both, pieces = randomise(tables.both, 0), randomise(tables.pieces, 1)
    rows = np.searchsorted(tables.buckets, hashed)
    words = both[:, :DIM] + pieces[rows].sum(dim=1)
    assert np.allclose(tables.words(), words.detach(), atol=1e-6)
    plain_loss(words, both[:, DIM:], batch, average=False).backward()
    step(tables, batch, skipgram)
    moved = (both - tables.both) / RATE
    assert torch.allclose(moved[:, :DIM], both.grad[:, :DIM] / 4, atol=1e-4)
    assert torch.allclose(moved[:, DIM:], both.grad[:, DIM:], atol=1e-4)
    assert torch.allclose((pieces - tables.pieces) / RATE, pieces.grad / 4, atol=1e-4)


@pytest.mark.parametrize("objective", [skipgram, cbow])
def test_a_step_keeps_every_tensor_on_the_tables_device(batch, objective):
    """PyTorch's meta device computes shapes only, and refuses tensors left on the CPU."""
    meta = torch.device("meta")
    tables = Weights(np.ones(WORDS, np.float32), DIM, np.random.default_rng(0), meta)
    vectors = tables.read(batch)
    objective(vectors, batch.pairs.to(meta), NEGATIVES, False)
    for change in tables.changes(batch, vectors, RATE):
        change.apply()
        assert change.moves.is_meta
        assert change.moves.shape == (len(change.rows), change.table.shape[1])


@pytest.mark.parametrize(("rows", "inner", "columns"), [(4, 5, 6), (64, 40, 300), (40, 64, 300)])
def test_product_writes_into_a_strided_view(rows, inner, columns):
    left, right = torch.rand(3, inner, rows).mT, torch.rand(3, inner, columns)
    wide = torch.zeros(3, rows, 2, columns)
    product(left, right, out=wide[:, :, 1])
    assert torch.allclose(wide[:, :, 1], left @ right)
    assert not wide[:, :, 0].any()
