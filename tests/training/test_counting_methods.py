import numpy as np
import pytest
import torch
from scipy.sparse import csr_array, random_array

from w2vlab.analysis.analogies.answers import analogy
from w2vlab.text.cooccurrence import count_cooccurrences, ppmi
from w2vlab.text.stream import stream_of
from w2vlab.training.glove import GloveSettings, loss_and_gradients, shard_of
from w2vlab.training.methods import train
from w2vlab.training.svd import EXACT_UP_TO, truncated_svd
from w2vlab.training.word2vec.sampling import window_weights


@pytest.mark.parametrize("unseen_weight", [0.0, 0.1])
def test_gloves_gradient_is_autograds_on_the_dense_loss(unseen_weight):
    random = np.random.default_rng(0)
    dense = (random.exponential(6, (8, 8)) * (random.random((8, 8)) < 0.5)).astype(np.float32)
    counts = csr_array(dense)
    tables = random.standard_normal((2, 8, 5), np.float32)
    tables[0, :, -1] = tables[1, :, -2] = 1
    shard = shard_of(counts, np.arange(counts.nnz), GloveSettings(unseen_weight=unseen_weight), 1)
    loss, gradients = loss_and_gradients(tables, shard, threads=2)

    leaves, x = torch.tensor(tables, requires_grad=True), torch.tensor(dense)
    words, contexts = leaves
    scores = words[:, :3] @ contexts[:, :3].T + words[:, 3, None] + contexts[:, 4]
    targets = x.log1p() if unseen_weight else x.clamp(min=1e-9).log()
    expected = (((x / 10) ** 0.75).clamp(unseen_weight, 1) * (scores - targets) ** 2).sum()
    expected.backward()
    assert loss == pytest.approx(expected.item(), rel=1e-4)
    assert np.allclose(2 * np.stack(gradients), leaves.grad, atol=1e-3)


def test_textbook_glove_fails_on_the_toy_so_unseen_pairs_count_there(toy):
    runs = [train(toy, "glove", unseen_weight=0, seed=seed) for seed in range(5)]
    answers = [analogy(run.embedding, "king - man + woman").word[0] for run in runs]
    assert answers.count("queen") < 5
    assert train(toy, "glove").settings.unseen_weight > 0


def test_ppmi_vectors_rebuild_the_table_at_full_rank(toy):
    run = train(toy, "ppmi-svd", dim=45)
    table = ppmi(count_cooccurrences(stream_of(toy, 5), window_weights(4)), 0.75).toarray()
    assert np.allclose(run.word_vectors @ run.context_vectors.T, table, atol=1e-4)


def test_the_randomised_svd_is_nearly_as_close_as_the_exact_one(sotu):
    table = ppmi(count_cooccurrences(stream_of(sotu, 300), window_weights(5)))
    assert table.shape[0] > EXACT_UP_TO
    u, s, vt = truncated_svd(table, 30, threads=2)
    exact = np.linalg.svd(table.toarray(), compute_uv=False)
    assert s[:10] == pytest.approx(exact[:10], rel=0.01)
    assert np.allclose(u.T @ u, np.eye(30), atol=1e-3)
    assert np.linalg.norm(table.toarray() - (u * s) @ vt) < 1.01 * np.linalg.norm(exact[30:])


def test_a_large_table_of_low_rank_is_rebuilt():
    column = random_array((EXACT_UP_TO + 1, 3), density=0.2, dtype=np.float32, rng=0).tocsr()
    table = column @ column.T
    u, s, vt = truncated_svd(table, 10)
    assert np.allclose((u * s) @ vt, table.toarray(), atol=1e-3)
