"""Building on other vectors. The source is a model of later addresses than the text."""

from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner
from sklearn.svm import LinearSVC

import w2vlab
from w2vlab.cli import commands
from w2vlab.text.corpus import select_documents, select_sentences
from w2vlab.trust.rarity import rare_notice
from w2vlab.words.rules import WordRules
from w2vlab.workspace.models import open_stored, run_entry, save_run
from w2vlab.workspace.record import record_of
from w2vlab.workspace.store import Store, delete_run


@pytest.fixture(scope="module")
def text(sotu):
    return select_documents(sotu, np.arange(40))


@pytest.fixture(scope="module")
def source(sotu):
    trained = w2vlab.train(select_documents(sotu, np.arange(40, 125))).embedding
    rows = [row for row, word in enumerate(trained.words) if word != "navy"]
    return w2vlab.Embedding([trained.words[row] for row in rows], trained.vectors[rows])


@pytest.fixture(scope="module")
def run(text, source):
    return w2vlab.train(text, start=source)


def nearest(model, word):
    return set(w2vlab.neighbours(model, word).word)


def test_a_rare_word_is_the_sources_and_a_frequent_one_the_texts(run, source):
    table = w2vlab.borrowed_words(run).set_index("word")
    assert run.embedding.dim == run.settings.dim == source.dim
    known = table[table.agreement.notna()]
    assert np.allclose(known.text_share, known["count"] / (known["count"] + 50))
    rare = known.index[known["count"] == 5]
    cosines = np.vecdot(run.embedding[rare], source.units[[source.rows[w] for w in rare]])
    assert cosines.min() > 0.95
    assert "comes from given vectors" in rare_notice(run.embedding, rare[:1])


def test_a_word_that_the_source_lacks_is_placed_by_the_text(run, text):
    assert w2vlab.borrowed_words(run).set_index("word").text_share["navy"] == 1
    lists = w2vlab.borrowed_neighbours(run, "navy")
    assert len(set(lists.blend) & nearest(w2vlab.train(text), "navy")) >= 5
    assert set(lists.source) == {""}


def test_two_swapped_words_take_each_others_neighbours_and_are_reported(text, source, run):
    swapped = w2vlab.train(w2vlab.swap_words(text, "war", "treasury"), start=source)
    for word, other in (("war", "treasury"), ("treasury", "war")):
        assert len(nearest(swapped, word) & nearest(run, other)) >= 5
        assert len(nearest(swapped, word) & nearest(run, word)) <= 1
    found = w2vlab.borrowed_words(swapped).head(2)
    assert (set(found.word), found.different.all()) == ({"war", "treasury"}, True)


def test_the_sources_knowledge_is_no_evidence_about_a_shuffled_text(sotu, source):
    text = select_documents(sotu, np.arange(22))
    noise = replace(text, ids=np.random.default_rng(0).permutation(text.ids))
    run = w2vlab.train(noise, start=source)
    assert not w2vlab.borrowed_words(run).different.any()
    assert w2vlab.verdict(run, noise).kind != "sound"
    assert "Neighbours hold" not in w2vlab.verdict(run).reason
    reruns = w2vlab.rerun(noise, run, runs=5, seeds=1)
    tables = [w2vlab.reliable_neighbours(reruns, word).table for word in noise.words[200:600:20]]
    assert np.mean([table.reliability == "reliable" for table in tables]) < 0.02


@pytest.mark.parametrize("with_the_old_text", [True, False])
def test_an_update_adds_words_and_keeps_a_classifier_working(sotu, with_the_old_text):
    order = np.random.default_rng(0).permutation(sotu.sentence_count)
    old, new, tested = np.split(order[:15_000], [10_000, 12_000])
    before = w2vlab.train(select_sentences(sotu, np.sort(old)))
    more = np.append(old, new) if with_the_old_text else new
    after = w2vlab.train(select_sentences(sotu, np.sort(more)), start=before)
    assert set(after.embedding) > set(before.embedding)

    def accuracy(fitted, used):
        def features(run, rows):
            texts = sotu.passages.take(rows).to_pylist()
            return w2vlab.embed_texts(w2vlab.Embedder(run.embedding), texts)

        late = np.arange(sotu.sentence_count) > sotu.sentence_count / 2
        model = LinearSVC().fit(features(fitted, old[:3000]), late[old[:3000]])
        return model.score(features(used, tested), late[tested])

    assert accuracy(before, after) > accuracy(before, before) - 0.02 > 0.7


def test_fewer_dimensions_can_be_borrowed_but_a_run_continues_in_its_own(toy, toy_run):
    assert w2vlab.train(toy, start=toy_run.embedding, dim=8).embedding.dim == 8
    with pytest.raises(w2vlab.LabError, match="choose 16 dimensions, not 8"):
        w2vlab.train(toy, start=toy_run, dim=8)


def test_subwords_come_along(toy, toy_run):
    run = w2vlab.train(toy, "fasttext", start=toy_run)
    assert "princess" in w2vlab.neighbours(run, "princesss", 3).word.tolist()


@pytest.mark.parametrize(
    ("start", "cause"),
    [("englsh", "nothing called 'englsh'"), (w2vlab.Embedding(["x"], [[1, 2]]), "shares only 0")],
)
def test_a_start_that_cannot_be_used_is_refused(toy, start, cause):
    with pytest.raises(w2vlab.LabError, match=cause):
        w2vlab.train(toy, start=start)


def test_the_record_names_the_start_and_the_run_outlives_it(toy, toy_run, tmp_path, monkeypatch):
    monkeypatch.setenv("W2VLAB_HOME", str(tmp_path))
    store = Store()
    first = save_run(store, toy, toy_run, example="toy", name="First")
    out = str(tmp_path / "out.vec")
    done = CliRunner().invoke(
        commands, ["train", "--example", "toy", "-o", out, "--start", "First"]
    )
    assert "builds on First" in done.output
    [key] = {entry.key for entry in store.runs.entries()} - {first}
    assert f"--start {first}" in record_of(store, run_entry(store, key)).command
    delete_run(store, first)
    assert 'the space of "First"' in record_of(store, run_entry(store, key)).paragraph
    assert (
        "queen" in w2vlab.borrowed_neighbours(open_stored(store, key).run, "king").source.tolist()
    )


@pytest.fixture(scope="module")
def continued(sotu, text):
    """A run that goes on with a short text, which lacks many of the earlier words."""
    new = select_documents(sotu, np.arange(200, 206))
    return new, w2vlab.train(new, start=w2vlab.train(text))


def test_a_continued_run_credits_the_new_text_with_its_own_uses_only(continued):
    new, run = continued
    counts = w2vlab.borrowed_words(run).set_index("word")["count"]
    assert (counts["the"], counts["militia"]) == (new.counts[new.words.index("the")], 0)
    alone = w2vlab.train(new)
    assert w2vlab.verdict(run, new).reason.endswith(w2vlab.verdict(alone, new).reason)


def test_reliability_says_which_neighbours_came_from_the_source(continued):
    new, run = continued
    reruns = w2vlab.rerun(new, run, runs=3, seeds=1)
    found = w2vlab.reliable_neighbours(reruns, "militia")
    assert set(found.table.note) == {"from the source, not this text"}
    assert "give 10 of them" in found.summary
    assert "with nothing borrowed" in w2vlab.similarity_range(reruns, "war", "peace").summary


def test_comparisons_take_every_kind_of_start(toy, toy_run, tmp_path):
    w2vlab.write_vectors(toy_run, path := tmp_path / "toy.vec")
    starts = [toy_run, toy_run.embedding, path, w2vlab.read_vectors(path)]
    for start in starts:
        expected = w2vlab.train(toy, start=start, epochs=1, window=2).embedding.vectors
        swept = w2vlab.sweep(toy, "window", [2], start=start, epochs=1).runs[2]
        compared = w2vlab.compare_methods(toy, ["sgns"], start=start, epochs=1, window=2)
        assert np.array_equal(swept.embedding.vectors, expected)
        assert np.array_equal(compared.runs["sgns"].embedding.vectors, expected)
    runs = w2vlab.sweep(toy, "start", ["random", "counts", *starts[:3]]).runs
    assert len(runs) == 5
    assert runs["random"].settings == w2vlab.train(toy, start="random").settings


def test_vectors_for_another_language_are_refused(text, source):
    words = ["der", "die", "das", *source.words[300:340]]
    vectors = w2vlab.Embedding(words, source.vectors[: len(words)], rules=WordRules(language="de"))
    with pytest.raises(w2vlab.LabError, match="in English, and given vectors in German"):
        w2vlab.train(text, start=vectors)


def test_a_run_is_continued_only_on_text_with_the_same_case(toy_run):
    with pytest.raises(w2vlab.LabError, match="keep_case off"):
        w2vlab.train(w2vlab.example_corpus("toy", keep_case=True), start=toy_run)
