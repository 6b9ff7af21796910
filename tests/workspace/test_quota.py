import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from types import SimpleNamespace

import numpy as np
import pytest

from w2vlab.errors import LabError
from w2vlab.vectors.embedding import Embedding
from w2vlab.workspace import slow_results
from w2vlab.workspace.inputs import keep_input
from w2vlab.workspace.lists import save_list
from w2vlab.workspace.models import open_stored, save_run, save_vectors
from w2vlab.workspace.store import Store, delete_text, put_derived, rename_text, visitor_store
from w2vlab.workspace.texts import add_text

LARGE = b"x" * 1_100_000
WORDS = [f"word{i}" for i in range(100_000)]


@pytest.fixture
def ann(tmp_path, monkeypatch):
    monkeypatch.setenv("W2VLAB_HOME", str(tmp_path))
    monkeypatch.setenv("W2VLAB_VISITOR_MB", "1")
    return visitor_store("ann")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def stored(folder):
    return {path: data for path, data in contents(folder).items() if data}


def upload(store, size, name="a.txt"):
    return add_text(store, [(name, b"x" * size)])


def derived(folder):
    return lambda store: put_derived(
        store, getattr(store, folder), "0" * 16, [], {"name": "n"}, lambda file: file.write(LARGE)
    )


@pytest.mark.parametrize(
    "save",
    [
        lambda store: add_text(store, [("a", LARGE[:500_000]), ("b", LARGE[:500_000])]),
        lambda store: save_vectors(store, Embedding(WORDS[:3000], np.ones((3000, 100))), "v"),
        lambda store: keep_input(store, [("a", LARGE)]),
        lambda store: save_list(store, "new", WORDS),
        lambda store: save_list(store, "grown", WORDS, key=store.lists.entries()[0].key),
        derived("results"),
        derived("report"),
    ],
)
def test_every_kind_is_refused_beyond_the_quota_and_the_owner_has_none(ann, save):
    for store in (ann, Store()):
        upload(store, 100_000)
        save_list(store, "old", ["word"])
    before = stored(ann.folder)
    with pytest.raises(LabError, match=r"you have used 1\d\d kB of the 1.0 MB"):
        save(ann)
    assert stored(ann.folder) == before
    save(Store())


def test_a_run_is_refused_and_a_reliability_check_stays_in_memory(ann, toy, toy_run, monkeypatch):
    monkeypatch.setenv("W2VLAB_VISITOR_MB", "0")
    with pytest.raises(LabError, match="does not fit"):
        save_run(ann, toy, toy_run, example="toy")
    assert not ann.folder.exists()
    monkeypatch.setenv("W2VLAB_VISITOR_MB", "9")
    model = open_stored(ann, save_run(ann, toy, toy_run, example="toy"))
    made = slow_results.rerun(toy, toy_run, 3, 1)
    monkeypatch.setattr(slow_results, "rerun", lambda *_, **__: made)
    for quota, files in (("0", 0), ("9", 1)):
        monkeypatch.setenv("W2VLAB_VISITOR_MB", quota)
        assert slow_results.store_reruns(ann, model) is made
        assert len(list(ann.folder.rglob("reruns.zip"))) == files


def test_a_visitor_over_the_quota_can_still_rename_upload_the_same_and_delete(ann, monkeypatch):
    key = upload(ann, 900_000)
    monkeypatch.setenv("W2VLAB_VISITOR_MB", "0.5")
    rename_text(ann, key, "A longer name")
    assert upload(ann, 900_000) == key
    delete_text(ann, key)
    upload(ann, 400_000)
    assert len(ann.texts.entries()) == 1


def test_new_visitors_at_once_cannot_pass_the_class_limit_and_deleting_makes_room(ann, monkeypatch):
    monkeypatch.setenv("W2VLAB_CLASS_MB", "2")
    visitors = [visitor_store(str(number)) for number in range(12)]

    def attempt(store):
        with suppress(LabError):
            return store, upload(store, 600_000)

    with ThreadPoolExecutor(12) as pool:
        admitted = list(filter(None, pool.map(attempt, visitors)))
    assert len(admitted) == len(list(ann.folder.parent.iterdir())) == 3
    with pytest.raises(LabError, match=r"together have used 1.9 MB of their 2.0 MB"):
        upload(ann, 600_000)
    delete_text(*admitted[0])
    upload(ann, 600_000)


def test_many_tiny_entries_count_for_the_blocks_that_they_take(ann, monkeypatch):
    monkeypatch.setenv("W2VLAB_VISITOR_MB", "0.1")
    for number in range(20):
        with suppress(LabError):
            save_list(ann, f"list {number}", ["word"])
    assert len(ann.lists.entries()) == (100_000 - 2 * 4096) // (2 * 4096)


def test_visitors_leave_the_disk_a_reserve(ann, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1_000_300_000))
    upload(ann, 200_000)
    with pytest.raises(LabError, match="disk is nearly full"):
        upload(ann, 400_000)


@pytest.mark.parametrize("text", ["2GB", "-1", "nan", "inf"])
def test_a_mistyped_limit_is_named(ann, monkeypatch, text):
    monkeypatch.setenv("W2VLAB_CLASS_MB", text)
    with pytest.raises(LabError, match="W2VLAB_CLASS_MB must be a number"):
        upload(ann, 1)
