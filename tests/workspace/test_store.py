import errno
import gc
import io
import json
import os
import shlex
import subprocess
import sys
import weakref
from dataclasses import asdict
from zipfile import ZipFile

import numpy as np
import pyarrow as pa
import pytest

from w2vlab.cache import Cache
from w2vlab.errors import LabError
from w2vlab.text.corpus import sentences_of
from w2vlab.text.reading import Source, read_corpus
from w2vlab.text.settings import ReadSettings
from w2vlab.training.methods import METHODS, settings_for, train
from w2vlab.vectors.formats.reading import read_vectors
from w2vlab.workspace import models, store, texts
from w2vlab.workspace.models import open_stored, save_run, save_vectors, train_model
from w2vlab.workspace.record import record_of
from w2vlab.workspace.slow_results import store_reruns
from w2vlab.workspace.store import Store, delete_text, rename_run, rename_text
from w2vlab.workspace.texts import Reading, add_corpus, add_text, open_reading

LINES = [f"The Zebra {verb} the {thing} today." for verb in ("sees", "eats") for thing in "abcde"]
TABLE = ("text,team\n" + "".join(f"{line},red\n" for line in LINES * 3)).encode()


@pytest.fixture
def restart(monkeypatch):
    """Forget everything that is only in memory."""

    def restart():
        memory = Cache(100, 1 << 30)
        for module in (store, texts, models):
            monkeypatch.setattr(module, "LOADED", memory)

    return restart


@pytest.fixture
def mine(tmp_path, restart):
    restart()
    return Store(tmp_path / "home")


@pytest.fixture
def upload(mine):
    return add_text(mine, [("my notes.csv", TABLE)])


def quick(mine, reading, kept=False, **chosen):
    corpus = open_reading(mine, reading)
    return train_model(mine, reading, settings_for(corpus, "ppmi-svd", **chosen), kept=kept)


def assert_same(first, second):
    if hasattr(first, "__dataclass_fields__"):
        assert type(first) is type(second)
        for name in first.__dataclass_fields__:
            assert_same(getattr(first, name), getattr(second, name))
    elif isinstance(first, np.ndarray):
        np.testing.assert_array_equal(first, second, strict=True)
    elif isinstance(first, pa.Array | pa.ChunkedArray):
        assert first.to_pylist() == second.to_pylist()
    else:
        assert first == second


@pytest.mark.parametrize("method", METHODS)
def test_a_run_and_its_corpus_come_back_whole(mine, restart, method):
    corpus = read_corpus(Source("t.csv", TABLE), Source("bad.pdf", b"%PDF-"), stop_words=("a",))
    short = {"epochs": 2} if hasattr(METHODS[method].settings, "epochs") else {}
    run = train(corpus, method, **short)
    key = save_run(mine, corpus, run)
    restart()
    model = open_stored(mine, key)
    assert_same(model.run, run)
    assert_same(model.corpus, corpus)


def test_an_upload_can_be_read_another_way_after_a_restart(mine, restart, upload):
    assert "zebra" in open_reading(mine, Reading(upload)).words
    restart()
    assert "Zebra" in open_reading(mine, Reading(upload, ReadSettings(keep_case=True))).words


def test_what_was_trained_is_neither_read_nor_trained_again(mine, restart, upload, monkeypatch):
    first = quick(mine, Reading(upload))
    restart()
    monkeypatch.delattr(models, "fit")
    monkeypatch.delattr(texts, "read_corpus")
    assert_same(quick(mine, Reading(upload)).run, first.run)


def test_the_same_words_with_other_metadata_are_another_corpus(mine, restart):
    red, blue = (read_corpus(Source("t.csv", TABLE.replace(b"red", x))) for x in (b"red", b"blue"))
    assert red.digest == blue.digest
    readings = [add_corpus(mine, corpus) for corpus in (red, blue, red)]
    restart()
    teams = [open_reading(mine, reading).metadata["team"][0] for reading in readings]
    assert teams == ["red", "blue", "red"]
    assert len(mine.texts.entries()) == 2


def test_deleting_a_corpus_leaves_none_of_its_words_on_disk(mine, upload):
    quick(mine, Reading(upload), kept=True)
    quick(mine, Reading(upload, ReadSettings(keep_case=True)))
    other = quick(mine, Reading("toy"))

    def traces():
        files = [path for path in mine.folder.rglob("*") if path.is_file()]
        return [path for path in files if b"zebra" in path.read_bytes().lower()]

    assert len(traces()) == 5
    delete_text(mine, upload)
    assert traces() == []
    assert [entry.key for entry in mine.runs.entries()] == [other.key]


def test_deleting_a_run_frees_its_reruns_its_results_and_its_corpus(mine, upload):
    results, other = Cache(9, 1 << 30), quick(mine, Reading(upload), dim=2)
    model = quick(mine, Reading(upload), dim=3)
    reruns = results.put("a result", (store_reruns(mine, model),))[0]
    alive = [weakref.ref(each) for each in (model.embedding, reruns, model.corpus)]
    keys = model.key, other.key
    del model, reruns, other
    for key, expected in zip(keys, ([False, False, True], [False] * 3), strict=True):
        store.delete_run(mine, key)
        gc.collect()
        assert [each() is not None for each in alive] == expected


def test_a_training_that_outlives_its_corpus_stores_nothing(mine, upload):
    corpus = open_reading(mine, Reading(upload))
    delete_text(mine, upload)
    with pytest.raises(LabError, match="deleted"):
        train_model(mine, Reading(upload), settings_for(corpus, "ppmi-svd"), kept=True)
    assert mine.runs.entries() == []


def test_only_drafts_and_spare_readings_are_evicted(mine, upload, monkeypatch):
    monkeypatch.setattr(store, "MOST_DRAFTS", 2)
    monkeypatch.setattr(store, "MOST_SPARE_READINGS", 1)
    waited = quick(mine, Reading(upload), kept=True)
    named = quick(mine, Reading(upload), seed=1)
    rename_run(mine, named.key, "Mine")
    drafts = [quick(mine, Reading(upload), seed=seed) for seed in range(2, 7)]
    for word in "abc":
        open_reading(mine, Reading(upload, ReadSettings(stop_words=(word,))))
    stored = {entry.key for entry in mine.runs.entries()}
    assert stored == {model.key for model in (waited, named, *drafts[-2:])}
    assert len(mine.corpora.entries()) == 2
    assert (mine.texts.find(upload).folder / "file-0").read_bytes() == TABLE


def test_old_drafts_of_absent_visitors_go_and_named_runs_stay(restart, tmp_path, monkeypatch):
    monkeypatch.setenv("W2VLAB_HOME", str(tmp_path))
    visitor = store.visitor_store("secret")
    kept, _ = (quick(visitor, Reading("toy"), kept=not seed, seed=seed) for seed in (0, 1))
    for entry in visitor.runs.entries():
        os.utime(entry.folder / "entry.json", (0, 0))
    store.tidy_home()
    assert [entry.key for entry in visitor.runs.entries()] == [kept.key]


def test_names_survive_saving_the_same_thing_again(mine, upload, toy, toy_run):
    key, draft = save_run(mine, toy, toy_run, example="toy"), quick(mine, Reading(upload))
    rename_run(mine, key, "Best")
    rename_text(mine, upload, "Notes")
    assert save_run(mine, toy, toy_run, example="toy") == key
    assert add_text(mine, [("my notes.csv", TABLE)]) == upload
    assert open_stored(mine, key).name == "Best"
    assert open_stored(mine, draft.key).name.endswith(" on Notes")


def test_another_store_sees_nothing_even_with_the_keys(mine, upload, tmp_path):
    model, theirs = quick(mine, Reading(upload)), Store(tmp_path / "theirs")
    with pytest.raises(LabError, match="not stored here"):
        open_stored(theirs, model.key)
    with pytest.raises(LabError, match="not stored here"):
        open_reading(theirs, Reading(upload))


@pytest.mark.parametrize("place", [0.01, 0.3, 0.6, 0.9, None])
def test_damaged_data_is_noticed_and_made_again(mine, restart, upload, place):
    first = quick(mine, Reading(upload))
    for path in mine.folder.rglob("data.zip"):
        data = bytearray(path.read_bytes())
        start = int(len(data) * (place or 0.5))
        data[start : start + 200 if place else None] = b"\x07" * 200
        path.write_bytes(data)
    restart()
    assert_same(quick(mine, Reading(upload)).run.embedding, first.embedding)
    restart()
    assert_same(open_stored(mine, first.key).corpus, first.corpus)


def test_a_model_that_meets_a_full_disk_is_not_lost(mine, upload, monkeypatch):
    def refuse(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as full:
        full.setattr(os, "fsync", refuse)
        model = quick(mine, Reading(upload), kept=True)
    assert "No space left" in model.unsaved
    assert open_stored(mine, model.key) is model
    assert not models.store_model(mine, model, kept=True).unsaved
    assert [entry.key for entry in mine.runs.entries()] == [model.key]


def test_the_recorded_command_reproduces_the_vectors(mine, upload, tmp_path):
    settings = ReadSettings(keep_case=True, stop_words=("a", "today"), where="team=red")
    model = quick(mine, Reading(upload, settings), dim=3, seed=4)
    record = record_of(mine, mine.runs.find(model.key))
    assert model.corpus.digest == json.loads(record.as_json())["corpus_digest"]
    assert record.facts["settings"] == asdict(model.run.settings)
    for fact in ("3 dimensions", "seed 4", "2 stop words", "team=red", "their own case"):
        assert fact in record.paragraph
    (tmp_path / "my notes.csv").write_bytes(TABLE)
    launch = [sys.executable, "-c", "from w2vlab.cli import main; main()"]
    subprocess.run([*launch, *shlex.split(record.command)[1:]], cwd=tmp_path, check=True)
    again = read_vectors(tmp_path / "vectors.vec").embedding
    assert again.words == model.embedding.words
    np.testing.assert_array_equal(again.vectors, model.embedding.vectors)


def test_the_paragraph_names_a_column_only_if_one_was_read(mine, upload):
    plain = add_text(mine, [("notes.txt", "\n".join(LINES * 3).encode())])
    for text, named in ((upload, True), (plain, False)):
        model = quick(mine, Reading(text, ReadSettings(text_column="text")), dim=3)
        paragraph = record_of(mine, mine.runs.find(model.key)).paragraph
        assert ('the column "text"' in paragraph) == named
        assert "on each side" in paragraph


def test_the_paragraph_gives_the_ngram_model_its_context_on_one_side(mine, toy):
    key = save_run(mine, toy, train(toy, "ngram-lm", epochs=1, window=2), example="toy")
    assert "2 words of context before each word" in record_of(mine, mine.runs.find(key)).paragraph


def test_imported_vectors_come_back_with_their_repairs(mine, restart, toy_run):
    key = save_vectors(mine, toy_run.embedding, "toy.vec", ["One word came twice."])
    restart()
    assert_same(open_stored(mine, key).embedding, toy_run.embedding)
    assert mine.runs.find(key).facts["repairs"] == ["One word came twice."]


def write_entry(folder, facts, members=None):
    folder.mkdir(parents=True)
    facts = {"format": 1, "created": "2027-01-02T08:00:00+00:00", "name": "Old", **facts}
    (folder / "entry.json").write_text(json.dumps(facts))
    if members:
        with ZipFile(folder / "data.zip", "w") as archive:
            for name, value in members.items():
                file = io.BytesIO()
                if name.endswith(".npy"):
                    np.save(file, value)
                elif name.endswith(".same"):
                    file.write(value.encode())
                elif name.endswith(".arrow"):
                    with pa.ipc.new_stream(file, value.schema) as stream:
                        stream.write_table(value)
                archive.writestr(name, file.getvalue() or json.dumps(value))


def test_format_1_still_opens(mine):
    """Written as docs/storage.md describes, with none of the package's writing code."""
    text, corpus, run = "0123456789abcdef", "d1e22ff5bec334f9", "fedcba9876543210"
    origin, vectors = {"text": text, "reading": {"keep_case": True}}, np.eye(2, dtype="f4")
    write_entry(mine.folder / "texts" / text, {"files": [], **origin})
    corpus_members = {
        "values.json": {"name": "Old", "words": ["a", "B"], "sources": ["old.txt"], "metadata": {}},
        "counts.npy": np.array([2, 1]),
        "ids.npy": np.array([0, 1, 0], "i4"),
        "sentence_starts.npy": np.array([0, 3]),
        "document_starts.npy": np.array([0, 1]),
        "passages.arrow": pa.table({"passages": pa.array(["a B a."], pa.large_string())}),
        "settings/values.json": {"keep_case": True},
        "report/values.json": {"files": [{"name": "old.txt", "documents": 1}]},
    }
    write_entry(mine.folder / "corpora" / corpus, origin, corpus_members)
    digest = "57d35678117eea1ca3c42df4a4154142159dbc5d04e7311b0bb33cd86e90acdc"
    run_members = {
        "values.json": {"corpus_digest": digest, "seconds": 1.5, "words_per_second": 2.0},
        "word_vectors.same": "embedding/vectors.npy",
        "context_vectors.npy": -vectors,
        "settings/values.json": {"dim": 2, "window": 1, "min_count": 1, "seed": 0, "threads": 1},
        "history/values.json": {"losses": [2.0, 1.0]},
        "embedding/values.json": {"words": ["a", "B"], "keep_case": True},
        "embedding/vectors.npy": vectors,
    }
    facts = {"kept": True, "words": 2, "dim": 2, "method": "sgns", "corpus": corpus, **origin}
    write_entry(mine.folder / "runs" / run, facts, run_members)
    model = open_stored(mine, run)
    assert list(sentences_of(model.corpus)) == [["a", "B", "a"]]
    assert model.corpus.report.files[0].name == "old.txt"
    assert (model.run.settings.method, model.run.history.losses) == ("sgns", (2.0, 1.0))
    np.testing.assert_array_equal(model.embedding.vectors, vectors)
    np.testing.assert_array_equal(model.run.word_vectors, vectors)


def test_the_same_vectors_with_and_without_counts_are_kept_apart(tmp_path, monkeypatch, toy_run):
    monkeypatch.setenv("W2VLAB_HOME", str(tmp_path))
    counted = toy_run.embedding
    bare = type(counted)(counted.words, counted.vectors)
    keys = [save_vectors(Store(), each, "toy.vec") for each in (counted, bare)]
    assert [open_stored(Store(), key).embedding.counts is None for key in keys] == [False, True]
