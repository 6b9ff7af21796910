import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors

from w2vlab.analysis.analogies.answers import (
    analogy,
    caveats,
    check_analogy,
    describe_answer,
    odd_one_out,
)
from w2vlab.analysis.analogies.offsets import describe_arrows, pair_arrows, sum_path
from w2vlab.analysis.neighbours import neighbours
from w2vlab.analysis.weat import weat
from w2vlab.errors import LabError
from w2vlab.openers.presets import CLASSIC_PAIRS
from w2vlab.training.methods import train
from w2vlab.vectors.embedding import Embedding

RANDOM = Embedding([f"w{i}" for i in range(200)], np.random.default_rng(1).normal(size=(200, 10)))
PEER = KeyedVectors(10)
PEER.add_vectors(list(RANDOM.words), RANDOM.vectors)
# The offset is small, so the sum stays nearest to king, whose own neighbour is queen anyway.
FLATTERED = Embedding(
    ["king", "queen", "man", "woman", "tree"],
    [[1, 0, 0], [1, 0.6, 0], [0, 0, 1], [0, 0.1, 1], [-1, 0, 0.5]],
)


@pytest.mark.filterwarnings("ignore:Call to deprecated `init_sims`")
@pytest.mark.parametrize(
    ("rule", "ask"), [("3CosAdd", PEER.most_similar), ("3cosmul", PEER.most_similar_cosmul)]
)
@pytest.mark.parametrize(
    ("typed", "added", "subtracted"),
    [
        ("w1-w2+w3", ["w1", "w3"], ["w2"]),
        ("w9 + w8 - w7 - w6 + w5", ["w9", "w8", "w5"], ["w7", "w6"]),
    ],
)
def test_both_rules_equal_gensims(rule, ask, typed, added, subtracted):
    words, scores = zip(*ask(added, subtracted, topn=15), strict=True)
    found = analogy(RANDOM, typed, 15, rule=rule)
    assert tuple(found.word) == words
    assert list(found.score) == pytest.approx(scores, rel=1e-4)


def test_every_way_of_asking_gives_its_own_ranking_and_rank():
    check = check_analogy(RANDOM, "w1 - w2 + w3", "w50", top=200)
    assert len(check.summary) == 6
    for way, answer, _, rank in check.summary.itertuples(index=False):
        words = list(check.answers[way].word)
        assert (answer, rank) == (words[0], words.index("w50") + 1)
        assert ("w1" in words) == way.endswith("allowed")
    alone = [word for word in neighbours(RANDOM, "w3", 200).word if word not in ("w1", "w2")]
    assert list(check.answers[check.baselines["w3"]].word) == alone


def test_a_flattered_analogy_is_shown_up():
    assert analogy(FLATTERED, "king - man + woman", keep_inputs=True).word[0] == "king"
    check = check_analogy(FLATTERED, "king - man + woman", "tree")
    assert describe_answer(check) == "king − man + woman is nearest to “queen”, and “tree” ranks 2."
    assert "its own word “king”" in caveats(check)[0]
    assert "already the nearest to “king”" in caveats(check)[1]


def test_an_expected_input_word_has_a_rank_only_where_it_may_answer():
    ranks = check_analogy(FLATTERED, "king - man + woman", "king").summary.expected_rank
    assert pd.isna(ranks[0])
    assert ranks[1] == 1


def test_sums_with_no_answer():
    with pytest.raises(LabError, match="comes to zero"):
        analogy(RANDOM, "w1 - w1", rule="3CosMul")
    with pytest.raises(LabError, match="3CosAdd, 3CosMul"):
        analogy(RANDOM, "w1", rule="best")
    check = check_analogy(Embedding(["a", "b"], np.eye(2)), "a + b")
    assert "none is left" in describe_answer(check)


def test_odd_one_out_equals_gensims():
    for start in range(0, 100, 5):
        words = list(RANDOM.words[start : start + 5])
        assert odd_one_out(RANDOM, words).word[0] == PEER.doesnt_match(words)
    with pytest.raises(LabError, match="different words, not 2"):
        odd_one_out(RANDOM, ["w1", "W1", "w2"])


def test_unseen_words_work_through_subwords(toy):
    embedding = train(toy, "fasttext", epochs=3).embedding
    assert len(analogy(embedding, "princesss-girl+boy")) == 10
    assert len(odd_one_out(embedding, ["river", "waterr", "king"])) == 3
    assert pair_arrows(embedding, "prince-princesss, boy-girl").parallelism is not None
    result = weat(embedding, ["riverr", "fish"], ["cash", "loan", "ẞẞẞ"], ["boat"], ["money"])
    assert (result.guessed, result.missing["Y"]) == (("riverr",), ("ẞẞẞ",))


def test_parallelism_is_measured_in_the_full_space():
    square = Embedding(list("abcde"), [[1, 0, 0], [0, 1, 0], [0, -1, 0], [-1, 0, 0], [0, 0, 1]])
    assert pair_arrows(square, "a-b, c-d").parallelism == pytest.approx(1)
    assert pair_arrows(square, "a-b, d-c").parallelism == pytest.approx(-1)
    three = pair_arrows(square, "a-b, c-d, a-e")
    assert list(three.table.cosine) == pytest.approx([0.75, 0.75, 0.5])
    assert "0.67" in describe_arrows(three)
    assert pair_arrows(square, "a-b").parallelism is None
    with pytest.raises(LabError, match="no arrow"):
        pair_arrows(square, "a-A")


def test_the_toys_arrows_are_drawn_alike_whatever_the_seed(toy):
    for seed in range(4):
        arrows = pair_arrows(train(toy, seed=seed).embedding, CLASSIC_PAIRS)
        assert arrows.parallelism > 0.9
        across, up = (arrows.points[:, 1] - arrows.points[:, 0]).T
        assert (across > 4 * abs(up)).all()
        assert arrows.points[:, :, 1].mean(axis=1).argmax() == 0


@pytest.mark.parametrize("typed", ["w1 - w2 + w3", "w1 + w2", "-w1", "w1 - w2 - w3 + w4 + w5 + w6"])
def test_the_drawn_walk_ends_at_the_drawn_sum(typed):
    walk = sum_path(RANDOM, typed)
    signs = [-1 if f"-{word}" in typed.replace(" ", "") else 1 for word in walk.words]
    total = sum(s * (at - walk.origin) for s, at in zip(signs, walk.words.values(), strict=True))
    assert walk.path[-1] - walk.origin == pytest.approx(total, abs=1e-6)
    assert list(walk.answers) == [analogy(RANDOM, typed).word[0]]


def test_a_tie_is_not_reported_as_a_ranking():
    embedding = Embedding(list("abcde"), [[1, 0], [0, 1], [1, 1], [2, 0], [3, 0]])
    assert "ties with other words" in describe_answer(check_analogy(embedding, "a - b + c", "e"))
