import gc
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from w2vlab.cache import Cache, key_of, size_of
from w2vlab.vectors.embedding import Embedding


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 9), st.integers(1, 1500)), min_size=1))
def test_memory_stays_within_its_bounds_and_keeps_the_newest(puts):
    memory = Cache(most_results=4, most_bytes=1000)
    for key, size in puts:
        memory.put(key, np.zeros(size, np.uint8))
        held = [result for i in range(10) if (result := memory.get(i)) is not None]
        assert len(memory.get(key)) == size
        assert len(held) <= 4
        assert sum(map(len, held)) <= 1000 or len(held) == 1
        del held, result


def test_a_result_still_in_use_keeps_its_identity_after_eviction():
    memory = Cache(1, 1000)
    used = memory.put("used", np.zeros(1))
    memory.put("other", 1)
    assert memory.get("used") is used
    memory.forget("used")
    assert memory.get("used") is None


def test_callers_that_ask_at_once_share_one_computation():
    memory, calls = Cache(4, 1000), []
    with ThreadPoolExecutor(8) as pool:
        for _ in range(8):
            pool.submit(memory.recall, "key", lambda: (time.sleep(0.02), calls.append(1)))
    assert calls == [1]


def test_one_changed_cell_of_a_large_array_or_table_changes_the_key():
    first, second = np.zeros((2, 600_000))
    second[123_457] = 1
    assert key_of(first) == key_of(first.copy()) != key_of(second)
    assert key_of(pd.DataFrame(first)) == key_of(pd.DataFrame(first)) != key_of(pd.Series(second))


def test_a_closure_is_refused():
    with pytest.raises(TypeError, match="pass its inputs as arguments"):
        key_of([lambda: 1])


def test_a_key_covers_all_of_a_corpus_and_keeps_none_alive(toy):
    passages = toy.passages.to_pylist()
    chunks = pa.chunked_array([passages[:7], [], passages[7:]], pa.large_string())
    assert key_of(replace(toy, passages=chunks)) == key_of(toy)
    others = [
        replace(toy, metadata={"team": ("red",)}),
        replace(toy, name="renamed"),
        replace(toy, passages=pa.array([*passages[:-1], "Other."], pa.large_string())),
    ]
    assert {each.digest for each in others} == {toy.digest}
    assert len({key_of(each) for each in [toy, *others]}) == 4
    assert size_of(toy) >= toy.ids.nbytes + toy.passages.nbytes
    reference = weakref.ref(others.pop())
    gc.collect()
    assert reference() is None


def test_a_key_covers_all_of_an_embedding():
    one = Embedding(["a", "b"], np.eye(2))
    changes = [
        {"words": ["a", "c"]},
        {"vectors": -np.eye(2)},
        {"rare": {"z": 1}},
        {"counts": [2, 1]},
    ]
    assert key_of(one) == key_of(replace(one))
    assert len({key_of(replace(one, **change)) for change in [{}, *changes]}) == 5


def test_values_that_print_alike_have_different_keys():
    values = [
        1,
        "1",
        True,
        [1],
        [[1]],
        {1},
        {1: 1},
        {"1": 1},
        b"1",
        np.ones(1),
        np.ones((1, 1)),
        None,
    ]
    assert len(set(map(key_of, values))) == len(values)
