"""A store written by release 0.1.0 (commit 05bf825) opens whole.

format-1.zip holds a run of every method on a small table, a filtered reading, a text without its
files, a run on the toy, imported vectors, a reliability check and a saved embedder. Its
expected.json has what that release gave for each.
"""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest

import w2vlab
from w2vlab.workspace.models import open_stored, run_entry
from w2vlab.workspace.record import record_of
from w2vlab.workspace.reruns import stored_reruns
from w2vlab.workspace.store import Store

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
