import errno
import json
import subprocess
import sys

import pytest

from w2vlab.errors import LabError
from w2vlab.workspace.entries import FORMAT, EntryFolder

A, B = "a" * 16, "b" * 16


def holding(data):
    return {"data": lambda file: file.write(data)}


@pytest.fixture
def entries(tmp_path):
    entries = EntryFolder(tmp_path / "shelf")
    entries.put(A, {"name": "first"}, holding(b"one"))
    return entries


def in_process(entries, code):
    opening = "import os, sys, pathlib; from w2vlab.workspace.entries import EntryFolder\n"
    opening += "shelf = EntryFolder(pathlib.Path(sys.argv[1]))\n"
    return subprocess.Popen([sys.executable, "-c", opening + code, entries.folder])


def contents(entries):
    return {entry.name: (entry.folder / "data").read_bytes() for entry in entries.entries()}


@pytest.mark.parametrize("key", [A, B])
def test_a_full_disk_changes_nothing(entries, key):
    def fill(file):
        file.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(LabError, match="No space left"):
        entries.put(key, {"name": "second"}, {"data": fill})
    assert contents(entries) == {"first": b"one"}
    assert not list(entries.folder.glob(".scratch*"))


def test_a_kill_during_a_save_changes_nothing_and_its_remains_are_swept(entries):
    dying = "lambda file: (file.write(b'half'), file.flush(), os._exit(9))"
    assert (
        in_process(entries, f"shelf.put('{A}', {{'name': 'x'}}, {{'data': {dying}}})").wait() == 9
    )
    assert contents(entries) == {"first": b"one"}
    assert list(entries.folder.glob(".scratch*"))
    entries.sweep()
    assert not list(entries.folder.glob(".scratch*"))


def test_two_processes_can_write_the_same_entries_at_once(entries):
    code = f"""
for i in range(25):
    shelf.put(f'{{i % 5:016x}}', {{'name': str(i % 5)}}, {{'data': lambda f: f.write(b'x' * 9999)}})
    shelf.update('{A}', **{{f'{{os.getpid()}}-{{i}}': True}})
"""
    assert [process.wait() for process in [in_process(entries, code) for _ in range(2)]] == [0, 0]
    assert contents(entries) == {"first": b"one"} | {str(i): b"x" * 9999 for i in range(5)}
    assert sum(value is True for value in entries.find(A).facts.values()) == 50


@pytest.mark.parametrize("damage", ["", "{", "[]", "7", '{"format": 1}', '{"format": "x"}'])
def test_a_damaged_entry_hides_no_other_and_can_be_deleted(entries, damage):
    entries.put(B, {"name": "second"}, holding(b"two"))
    (entries.folder / B / "entry.json").write_text(damage)
    assert {entry.key: bool(entry.damage) for entry in entries.entries()} == {A: False, B: True}
    entries.delete(B)
    assert contents(entries) == {"first": b"one"}


def test_an_entry_from_a_newer_release_is_named_as_such_and_never_overwritten(entries):
    (entries.folder / A / "entry.json").write_text(json.dumps({"format": FORMAT + 1}))
    assert "newer" in entries.find(A).damage
    with pytest.raises(LabError, match="newer"):
        entries.put(A, {"name": "second"}, holding(b"two"))
    assert (entries.folder / A / "data").read_bytes() == b"one"


@pytest.mark.parametrize("key", ["", ".", "..", f"../shelf/{A}", A + "\n", "\0", "x" * 5000])
def test_only_a_well_formed_key_finds_anything(entries, key):
    assert entries.find(key) is None
    entries.delete(key)
    assert contents(entries) == {"first": b"one"}


def test_a_save_under_way_is_not_swept(entries):
    def write(file):
        entries.sweep()
        assert in_process(entries, "shelf.sweep()").wait() == 0
        file.write(b"two")

    entries.put(B, {"name": "second"}, {"data": write})
    assert contents(entries) == {"first": b"one", "second": b"two"}
