"""A store written by release 0.1.0 (commit 05bf825) opens whole.

format-1.zip holds a run of every method on a small table, a filtered reading, a text without its
files, a run on the toy, imported vectors, a reliability check and a saved embedder. Its
expected.json has what that release gave for each. format-1-words.zip likewise holds runs on text
that today's rules read differently, and one on sotu with a filter that compared strings.
"""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest

import w2vlab
from w2vlab.text.concordance import find_uses, passages_of
from w2vlab.text.settings import ReadSettings
from w2vlab.workspace.models import open_stored, run_entry
from w2vlab.workspace.record import record_of
from w2vlab.workspace.slow_results import stored_reruns
from w2vlab.workspace.store import Store
from w2vlab.workspace.texts import Reading, add_text, open_reading

ARCHIVE = Path(__file__).with_name("format-1.zip")
with ZipFile(ARCHIVE) as archive:
    EXPECTED = json.loads(archive.read("expected.json"))


@pytest.fixture
def store(tmp_path):
    with ZipFile(ARCHIVE) as archive:
        archive.extractall(tmp_path)
    return Store(tmp_path)


@pytest.mark.parametrize("name", EXPECTED)
def test_each_run_opens_with_its_vectors_settings_and_text(store, name):
    expected = EXPECTED[name]
    model = open_stored(store, expected["key"])
    assert (model.name, list(model.embedding.words)) == (name, expected["words"])
    assert model.embedding.vectors[0].tolist() == expected["first"]
    if "digest" in expected:
        assert model.corpus.digest == expected["digest"]
        assert model.corpus.passages[-1].as_py() == expected["last passage"]
        assert vars(model.run.settings).items() >= expected["settings"].items()
        assert "w2vlab 0.1.0" in record_of(store, run_entry(store, model.key)).paragraph


def test_the_reliability_check_opens(store):
    reruns = stored_reruns(store, open_stored(store, EXPECTED["sgns"]["key"]))
    found = w2vlab.reliable_neighbours(reruns, "river")
    assert (found.runs, found.seeds, len(found.table)) == (10, 3, 10)


def test_subwords_open(store):
    embedding = open_stored(store, EXPECTED["fasttext"]["key"]).embedding
    assert "princes" not in embedding
    assert embedding["princes"].any()


def test_the_embedder_opens(store):
    embedder = w2vlab.load_embedder(store.folder / "embedder.npz")
    assert list(embedder.embedding.words) == EXPECTED["imported"]["words"]
    assert w2vlab.embed_texts(embedder, ["river bank"]).any()


@pytest.fixture(scope="module")
def other_words(tmp_path_factory):
    """A store whose texts would now give other words, and what 0.1.0 gave."""
    folder = tmp_path_factory.mktemp("other-words")
    with ZipFile(ARCHIVE.with_name("format-1-words.zip")) as archive:
        archive.extractall(folder)
    return Store(folder), json.loads((folder / "expected.json").read_bytes())


@pytest.mark.parametrize("name", ["lake", "piped lake", "addresses"])
def test_a_run_keeps_its_own_words_and_each_is_found(other_words, name):
    store, expected = other_words[0], other_words[1][name]
    model = open_stored(store, expected["key"])
    assert model.corpus.digest == expected["digest"]
    assert model.corpus.passages[-1].as_py() == expected["last passage"]
    for row, word in enumerate(expected["words"]):
        assert model.embedding[f" {word}"].tolist() == model.embedding.vectors[row].tolist()
        first = find_uses(model.corpus, f" {word}").sentences[:1]
        assert passages_of(model.corpus, first, [word])[0].marks


def test_a_query_follows_the_old_rules(other_words):
    store, expected = other_words
    embedding = open_stored(store, expected["lake"]["key"]).embedding
    assert all(word in embedding for word in ("L’eau!", "كَتَبَ", "https"))
    assert "eau" not in embedding


def test_an_old_embedder_splits_text_as_it_did(other_words):
    store, expected = other_words
    embedder = w2vlab.load_embedder(store.folder / "lake.npz")
    vector = w2vlab.embed_texts(embedder, ["l'eau كَتَبَ https://example.org/lac"])[0]
    assert vector.tolist() == pytest.approx(expected["lake"]["embedded"], abs=1e-6)


def test_the_same_file_is_now_read_by_todays_rules(other_words):
    store, expected = other_words
    key = add_text(store, [("lac.txt", (store.folder / "lac.txt").read_bytes())])
    assert key == run_entry(store, expected["lake"]["key"]).facts["text"]
    words = set(open_reading(store, Reading(key)).words)
    assert {"eau", "café", "jardin", "كتب"} <= words
    assert not {"l'eau", "https"} & words
    old = w2vlab.read_corpus(store.folder / "lac.txt", old_rules=True)
    assert old.digest == expected["lake"]["digest"]
    assert open_reading(store, Reading(key, ReadSettings(old_rules=True))).digest == old.digest
