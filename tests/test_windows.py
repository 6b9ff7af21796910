"""What Windows does differently, simulated."""

import errno
import os
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import click
import psutil
import pytest

from w2vlab import cli, system
from w2vlab.errors import LabError
from w2vlab.files import atomic
from w2vlab.text.corpus import from_sentences
from w2vlab.training.methods import train
from w2vlab.workspace import store as stores
from w2vlab.workspace.entries import ENTRY
from w2vlab.workspace.models import open_stored, save_run
from w2vlab.workspace.record import record_of
from w2vlab.workspace.store import DATA, Store

KEY = "0" * 16


@pytest.fixture
def windows(monkeypatch):
    """Nothing that is open, nor a folder that holds it, can be renamed or replaced."""

    def refusing(call):
        def checked(*paths, **how):
            for file in psutil.Process().open_files():
                if not how and any(Path(file.path).is_relative_to(path) for path in paths):
                    raise PermissionError(errno.EACCES, "Access is denied")
            return call(*paths, **how)

        return checked

    for name in ("rename", "replace"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    for module in (system, atomic, cli):
        monkeypatch.setattr(module, "WINDOWS", True)


@pytest.fixture
def folder(windows, tmp_path):
    folder = Store(tmp_path).inputs
    put(folder, b"old")
    return folder


def put(folder, content):
    folder.put(KEY, {"name": "a", "files": []}, {DATA: lambda file: file.write(content)})


def export(folder):
    with atomic.replacing(folder.folder / KEY / DATA) as file:
        file.write(b"new")


def state(folder):
    entry = folder.find(KEY)
    return entry and (entry.name, (entry.folder / DATA).read_bytes())


CHANGES = {
    "replace": (DATA, lambda folder: put(folder, b"new"), ("a", b"new")),
    "export": (DATA, export, ("a", b"new")),
    "rename": (ENTRY, lambda folder: folder.update(KEY, name="b"), ("b", b"old")),
    "delete": (DATA, lambda folder: folder.delete(KEY), None),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_waits_for_a_reader(folder, change):
    name, make, after = CHANGES[change]
    reader = (folder.folder / KEY / name).open("rb")
    threading.Timer(0.1, reader.close).start()
    make(folder)
    assert reader.closed
    assert state(folder) == after


@pytest.mark.parametrize("change", CHANGES)
def test_a_file_that_stays_open_is_named_as_the_cause_and_unharmed(folder, change, monkeypatch):
    name, make, _ = CHANGES[change]
    monkeypatch.setattr(atomic, "PATIENCE_SECONDS", 0.01)
    with (folder.folder / KEY / name).open("rb"), pytest.raises(LabError, match="open in another"):
        make(folder)
    assert state(folder) == ("a", b"old")
    assert {path.name for path in folder.folder.rglob("*")} <= {KEY, DATA, ENTRY, ".lock"}


def test_an_entry_that_is_being_replaced_is_not_taken_for_damaged(folder, monkeypatch):
    read, refusals = Path.read_bytes, [PermissionError(errno.EACCES, "Access is denied")]

    def busy(path):
        if refusals:
            raise refusals.pop()
        return read(path)

    monkeypatch.setattr(Path, "read_bytes", busy)
    assert not folder.find(KEY).damage


def test_the_lab_holds_no_file_of_an_open_run(windows, tmp_path):
    store, corpus = Store(tmp_path), from_sentences([["a", "b", "c", "d"]] * 9)
    run = train(corpus, "ppmi-svd")
    model = open_stored(store, key := save_run(store, corpus, run))
    assert save_run(store, corpus, run) == key
    stores.rename_run(store, key, "New")
    stores.delete_text(store, model.reading.text)
    assert not store.runs.entries() + store.corpora.entries() + store.texts.entries()


def test_a_draft_that_is_open_is_trimmed_later(windows, tmp_path, monkeypatch):
    store = Store(tmp_path)
    monkeypatch.setattr(atomic, "PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(stores, "MOST_DRAFTS", 0)
    store.runs.put(KEY, {"name": "a", "kept": False, "words": 1, "dim": 1}, {})
    with (store.runs.folder / KEY / ENTRY).open("rb"):
        stores.trim(store)
    assert store.runs.find(KEY)
    stores.trim(store)
    assert not store.runs.find(KEY)


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        (r"texts\café.txt", r"texts\café.txt"),
        ("my notes.csv", '"my notes.csv"'),
        ("year>1990", '"year>1990"'),
        ("a,it's", '"a,it\'s"'),
        ('name="A & B"', '"name=""A & B"""'),
        ("my texts\\", '"my texts\\\\"'),
        ("", '""'),
    ],
)
def test_a_command_is_quoted_for_windows_shells(windows, word, typed):
    assert system.shell_command(["w2vlab", word]) == f"w2vlab {typed}"


def test_wildcards_and_home_are_expanded_and_the_command_is_quoted(windows, tmp_path, monkeypatch):
    for name in ("my a.txt", "b.txt", "c.md"):
        (tmp_path / name).write_bytes(b"The cat sat on the mat. " * 9)
    for name in ("HOME", "USERPROFILE", "W2VLAB_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(cli, "gc", SimpleNamespace(set_threshold=id, freeze=tuple))
    typed = "w2vlab train *.txt -o ~/out.vec --method ppmi-svd --stop-words on,mat"
    monkeypatch.setattr(sys, "argv", typed.split())
    with pytest.raises(SystemExit, match=r"^0$"):
        cli.main()
    (run,) = Store().runs.entries()
    assert (tmp_path / "out.vec").exists()
    assert sorted(run.facts["paths"]) == ["b.txt", "my a.txt"]
    assert ' "my a.txt" ' in record_of(Store(), run).command


def test_a_closed_pipe_is_told_from_a_bad_file_name(windows):
    assert cli._is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))
    assert not cli._is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?.txt"))
