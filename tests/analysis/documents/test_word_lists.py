import numpy as np
import pandas as pd
import pytest

import w2vlab
from w2vlab import Embedding, LabError, expand
from w2vlab.analysis.documents.word_lists import solr_synonyms
from w2vlab.workspace.lists import delete_list, save_list, stored_lists
from w2vlab.workspace.store import Store


def found_in_30(embedding, members):
    accepted, rejected = members[:3], []
    for _ in range(30):
        [word] = expand(embedding, accepted, rejected, top=1).word
        (accepted if word in members else rejected).append(word)
    return len(accepted) - 3


def test_answers_follow_a_category_that_a_fixed_ranking_loses():
    # The members lie along an arc, and a crowd of other words lies beside its first three.
    random, angles = np.random.default_rng(0), np.linspace(0, 2.5, 40)
    arc = np.pad(np.c_[np.cos(angles), np.sin(angles)], [(0, 0), (0, 18)])
    crowd = arc[1] + 0.5 * np.eye(20)[2] + random.normal(0, 0.03, (60, 20))
    words = [f"w{i}x" for i in range(400)]
    vectors = np.vstack([arc, crowd, random.normal(size=(300, 20))])
    embedding = Embedding(words, vectors, np.full(400, 9))
    fixed = w2vlab.nearest(embedding, arc[:3].mean(axis=0), 30, words[:3]).word.isin(words[:40])
    assert found_in_30(embedding, words[:40]) >= 1.5 * fixed.sum() > 0

    noise = Embedding(words, random.normal(size=(400, 20)), np.full(400, 9))
    assert found_in_30(noise, words[:40]) <= 7  # Chance gives 3.


def test_a_rejection_pushes_its_like_down():
    vectors = {"rise": (1, 0, 0), "fall": (1, 0.5, 0), "drop": (1, 0.55, 0), "climb": (1, 0, 0.7)}
    embedding = Embedding([*vectors, "far"], [*vectors.values(), (-1, -1, -1)], [9] * 5)
    assert expand(embedding, ["Rise"]).word.tolist()[:3] == ["fall", "drop", "climb"]
    assert expand(embedding, ["rise"], ["fall"]).word.tolist()[:2] == ["climb", "drop"]


def test_function_words_are_offered_only_to_a_list_that_has_one(toy_run):
    assert "she" not in set(expand(toy_run, ["queen", "zebra"], top=99).word)
    assert "she" in set(expand(toy_run, ["her"], top=99).word)


@pytest.mark.parametrize(
    ("seeds", "rejected", "message"),
    [
        ([], [], "at least one"),
        (["kign"], [], "king"),
        (["king"], ["KING"], "both"),
        ("a", [], "list"),
    ],
)
def test_refusals(toy_run, seeds, rejected, message):
    with pytest.raises(LabError, match=message):
        expand(toy_run, seeds, rejected)


def test_documents_are_scored_by_use_and_by_meaning(toy_run):
    texts = pd.DataFrame({"text": ["River, river and e42", "boat shore", "loan cash"]})
    corpus = w2vlab.read_corpus(
        w2vlab.Source("a.csv", texts.to_csv(index=False).encode()), text_column="text"
    )
    scores = w2vlab.score_documents(w2vlab.index_documents(toy_run, corpus), ["river", "E42"])
    assert (list(scores.uses), list(scores.per_1000)) == ([3, 0, 0], [750, 0, 0])
    assert scores.cosine.is_monotonic_decreasing
    assert list(scores.text) == list(texts.text)


def test_solr_syntax_in_a_word_stays_part_of_it():
    line = solr_synonyms(["#tag", "1,000", "a=>b", "new_york"])
    assert line == "\\#tag, 1\\,000, a\\=>b, new_york, new york\n"


def test_lists_are_stored_and_none_overwrites_another(tmp_path):
    store = Store(tmp_path)
    key = save_list(store, "Up", ["rise"], ["fall"])
    with pytest.raises(LabError, match="already a list"):
        save_list(store, " Up ", ["other"])
    save_list(store, "Rising", ["rise", "gain"], ["fall"], key)
    stored = stored_lists(Store(tmp_path))[key]
    assert (stored.name, stored.words, stored.rejected) == ("Rising", ("rise", "gain"), ("fall",))
    delete_list(store, key)
    assert not stored_lists(store)
