import errno
import json
import subprocess
import sys

import pytest

from w2vlab.errors import LabError
from w2vlab.workspace.shelf import Shelf

A, B = "a" * 16, "b" * 16


def holding(data):
    return {"data": lambda file: file.write(data)}


@pytest.fixture
def shelf(tmp_path):
    shelf = Shelf(tmp_path / "shelf")
    shelf.put(A, {"name": "first"}, holding(b"one"))
    return shelf


def in_process(shelf, code):
    opening = "import os, sys, pathlib; from w2vlab.workspace.shelf import Shelf\n"
    opening += "shelf = Shelf(pathlib.Path(sys.argv[1]))\n"
    return subprocess.Popen([sys.executable, "-c", opening + code, shelf.folder])


def contents(shelf):
    return {entry.name: (entry.folder / "data").read_bytes() for entry in shelf.entries()}


@pytest.mark.parametrize("key", [A, B])
def test_a_full_disk_changes_nothing(shelf, key):
    def fill(file):
        file.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(LabError, match="No space left"):
        shelf.put(key, {"name": "second"}, {"data": fill})
    assert contents(shelf) == {"first": b"one"}
    assert not list(shelf.folder.glob(".scratch*"))


def test_a_kill_during_a_save_changes_nothing_and_its_remains_are_swept(shelf):
    dying = "lambda file: (file.write(b'half'), file.flush(), os._exit(9))"
    assert in_process(shelf, f"shelf.put('{A}', {{'name': 'x'}}, {{'data': {dying}}})").wait() == 9
    assert contents(shelf) == {"first": b"one"}
    assert list(shelf.folder.glob(".scratch*"))
    shelf.sweep()
    assert not list(shelf.folder.glob(".scratch*"))


def test_two_processes_can_write_the_same_entries_at_once(shelf):
    code = f"""
for i in range(25):
    shelf.put(f'{{i % 5:016x}}', {{'name': str(i % 5)}}, {{'data': lambda f: f.write(b'x' * 9999)}})
    shelf.update('{A}', **{{f'{{os.getpid()}}-{{i}}': True}})
"""
    assert [process.wait() for process in [in_process(shelf, code) for _ in range(2)]] == [0, 0]
    assert contents(shelf) == {"first": b"one"} | {str(i): b"x" * 9999 for i in range(5)}
    assert sum(value is True for value in shelf.find(A).facts.values()) == 50


@pytest.mark.parametrize("damage", ["", "{", "[]", "7", '{"format": 1}', '{"format": "x"}'])
def test_a_damaged_entry_hides_no_other_and_can_be_deleted(shelf, damage):
    shelf.put(B, {"name": "second"}, holding(b"two"))
    (shelf.folder / B / "entry.json").write_text(damage)
    assert {entry.key: bool(entry.damage) for entry in shelf.entries()} == {A: False, B: True}
    shelf.delete(B)
    assert contents(shelf) == {"first": b"one"}


def test_an_entry_from_a_newer_release_is_named_as_such_and_never_overwritten(shelf):
    (shelf.folder / A / "entry.json").write_text(json.dumps({"format": 2}))
    assert "newer" in shelf.find(A).damage
    with pytest.raises(LabError, match="newer"):
        shelf.put(A, {"name": "second"}, holding(b"two"))
    assert (shelf.folder / A / "data").read_bytes() == b"one"


@pytest.mark.parametrize("key", ["", ".", "..", f"../shelf/{A}", A + "\n", "\0", "x" * 5000])
def test_only_a_well_formed_key_finds_anything(shelf, key):
    assert shelf.find(key) is None
    shelf.delete(key)
    assert contents(shelf) == {"first": b"one"}


def test_a_save_under_way_is_not_swept(shelf):
    def write(file):
        shelf.sweep()
        assert in_process(shelf, "shelf.sweep()").wait() == 0
        file.write(b"two")

    shelf.put(B, {"name": "second"}, {"data": write})
    assert contents(shelf) == {"first": b"one", "second": b"two"}
