import numpy as np
import pytest
import torch
from scipy.sparse import triu
from scipy.stats import ortho_group
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE
from sklearn.metrics import adjusted_rand_score

from w2vlab.analysis.map.layout import (
    focus_on,
    kept_share,
    map_clusters,
    map_table,
    with_word,
    word_map,
)
from w2vlab.analysis.map.tsne import gradient, joint_affinities
from w2vlab.analysis.projection import fit_projection, project
from w2vlab.errors import CancelledError, LabError
from w2vlab.vectors.embedding import Embedding

TRUE_CLUSTERS = np.arange(300) % 5


@pytest.fixture(scope="module")
def planted():
    random = np.random.default_rng(0)
    vectors = 3 * random.normal(size=(5, 20))[TRUE_CLUSTERS] + random.normal(size=(300, 20))
    return Embedding([f"w{i}" for i in range(300)], vectors)


@pytest.mark.parametrize("size", [8, 300])
def test_pca_equals_scikit_learns_and_ignores_how_the_space_is_turned(planted, size):
    vectors = planted.vectors[:size].astype(float)
    projection, peer = fit_projection(vectors, 3), PCA(3).fit(vectors)
    assert projection.explained == pytest.approx(peer.explained_variance_ratio_)
    points = project(projection, vectors)
    assert abs(points) == pytest.approx(abs(peer.transform(vectors)))
    turned = vectors @ ortho_group.rvs(20, random_state=1)
    assert project(fit_projection(turned, 3), turned) == pytest.approx(points)


def test_pca_of_too_few_dimensions_is_padded():
    assert fit_projection([[1], [3]], 2).explained.tolist() == [1, 0]
    assert not fit_projection(np.ones((3, 4))).axes.any()


def test_the_tsne_gradient_equals_autograds(planted):
    affinities = joint_affinities(planted.units, 20)
    assert affinities.sum() == pytest.approx(1, abs=1e-5)
    points = torch.tensor(np.random.default_rng(0).normal(size=(300, 3)), requires_grad=True)
    kernel = 1 / (1 + ((points[:, None] - points) ** 2).sum(dim=2))
    loss = -(torch.tensor(affinities.toarray()) * (kernel / (kernel.sum() - 300)).log()).sum()
    loss.backward()
    ours = gradient(points.detach().numpy(), triu(affinities).tocoo())
    assert ours == pytest.approx(points.grad.numpy(), abs=1e-7)


def test_tsne_keeps_as_many_neighbours_as_scikit_learns_and_repeats(planted):
    layout = word_map(planted)
    peer = TSNE(random_state=0, max_iter=500).fit_transform(planted.units)
    assert layout.kept > kept_share(planted.units, peer, 10) - 0.03
    assert layout.kept > word_map(planted, method="PCA").kept + 0.1
    assert np.array_equal(layout.points, word_map(planted).points)


def test_kept_share_on_a_worked_example():
    angles = np.radians([0, 10, 50, 60])
    units = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    assert kept_share(units, units, 1) == 1
    assert kept_share(units, np.array([[0, 0], [1, 0], [1.5, 0], [9, 0]]), 1) == 0.5


def test_planted_clusters_are_found_and_named_after_their_own_words(planted):
    layout = word_map(planted, method="PCA", dimensions=3)
    table = map_table(layout, map_clusters(layout, 5))
    assert list(table.columns) == ["word", "x", "y", "z", "cluster"]
    assert adjusted_rand_score(TRUE_CLUSTERS, table.cluster) == 1
    for name, members in table.groupby("cluster"):
        assert set(name.split(", ")) <= set(members.word)


def test_a_word_off_the_map_still_finds_its_region(planted):
    focus = focus_on(planted, word_map(planted, top=100, method="PCA"), "w203")
    assert focus.row is None
    assert set(TRUE_CLUSTERS[list(focus.near)]) == {3}


@pytest.mark.parametrize("method", ["t-SNE", "PCA"])
def test_a_word_is_added_among_its_own_and_moves_no_other(planted, method):
    layout = word_map(planted, top=100, method=method)
    larger, clusters = with_word(planted, layout, map_clusters(layout, 5), "w203")
    assert np.array_equal(larger.points[:-1], layout.points)
    assert TRUE_CLUSTERS[np.linalg.norm(layout.points - larger.points[-1], axis=1).argmin()] == 3
    assert (larger.words[-1], clusters[-1]) == ("w203", clusters[3])


@pytest.mark.parametrize("dimensions", [2, 3])
@pytest.mark.parametrize(
    "vectors",
    [
        np.eye(3),
        np.eye(5),
        np.ones((6, 2)),
        np.zeros((6, 2)),
        [[1], [-1], [2], [-3], [1]],
        np.eye(4)[np.arange(40) % 4],
    ],
)
def test_degenerate_vectors_give_a_finite_map(vectors, dimensions):
    embedding = Embedding([f"w{i}" for i in range(len(vectors))], vectors)
    layout = word_map(embedding, dimensions=dimensions)
    assert np.isfinite(layout.points).all()
    assert len(map_clusters(layout)) == len(vectors)


def test_tsne_can_be_cancelled_and_bad_requests_are_refused(planted):
    def cancel(done, loss):
        if done > 0.01:
            raise CancelledError("Stopped.")

    with pytest.raises(CancelledError):
        word_map(planted, progress=cancel)
    with pytest.raises(LabError, match="not 2"):
        word_map(planted, ["w1", "W1", "w2"])
    with pytest.raises(LabError, match="not umap"):
        word_map(planted, method="umap")
