import json
from dataclasses import dataclass
from typing import Any
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest

import w2vlab
from w2vlab.files.serialiser import DamagedError, fields_of, is_record, pack, unpack


@dataclass
class Box:
    held: Any


def through(path, value, given=()):
    with path.open("wb") as file:
        pack(Box(value), file, given)
    return unpack(Box, path, given).held


def assert_same(first, second):
    if isinstance(first, pd.DataFrame):
        pd.testing.assert_frame_equal(first, second)
    elif isinstance(first, np.ndarray):
        np.testing.assert_array_equal(first, second, strict=True)
    elif is_record(type(first)):
        assert type(first) is type(second)
        assert_same(fields_of(first), fields_of(second))
    elif isinstance(first, dict):
        assert_same(list(first.items()), list(second.items()))
    elif isinstance(first, tuple | list):
        assert type(first) is type(second)
        for pair in zip(first, second, strict=True):
            assert_same(*pair)
    else:
        assert first == second or (first != first and second != second)


def test_any_result_comes_back_with_its_types(tmp_path, toy, toy_run):
    results = [
        w2vlab.check_analogy(toy_run, "king - man + woman"),
        w2vlab.why_close(toy, "king", "queen"),
        w2vlab.changes(*w2vlab.random_halves(toy)),
        w2vlab.find_senses(toy_run, toy, "bank"),
        w2vlab.word_map(toy_run, method="PCA"),
        w2vlab.cosine_table(toy_run, ["king", "queen"]),
        {1: ["array", "x"], ("a", 2.5): (None, float("nan"), b"\0"), "\ud800": []},
    ]
    assert_same(results, through(tmp_path / "box.zip", results))


def test_what_is_given_is_not_copied(tmp_path, toy):
    trials = w2vlab.sweep(toy, "dim", [4, 8], "ppmi-svd")
    again = through(path := tmp_path / "box.zip", trials, [toy])
    assert again.corpus is toy
    assert_same(trials.runs, again.runs)
    assert not any(name.endswith(".arrow") for name in ZipFile(path).namelist())


@pytest.mark.parametrize("named", ["pathlib:Path", "w2vlab.files.atomic:replacing", "this:s"])
def test_only_the_packages_own_values_are_made(tmp_path, named):
    with ZipFile(path := tmp_path / "box.zip", "w") as archive:
        archive.writestr("values.json", "{}")
        archive.writestr("held.json", json.dumps([named, []]))
    with pytest.raises(DamagedError):
        unpack(Box, path)
