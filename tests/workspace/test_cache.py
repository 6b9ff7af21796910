import gc
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from w2vlab.workspace.cache import Cache, key_of, size_of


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


def test_a_function_defined_again_has_the_same_key_unless_it_captures_something_else():
    def adding(number):
        return lambda x: x + number

    assert key_of(adding(1)) == key_of(adding(1)) != key_of(adding(2))


def test_a_key_tells_corpora_with_one_digest_apart_and_keeps_neither_alive(toy):
    other = replace(toy, metadata={"team": ("red",)})
    key, reference = key_of(other), weakref.ref(other)
    assert key == key_of(other) != key_of(toy)
    assert size_of(other) >= other.ids.nbytes + other.passages.nbytes
    del other
    gc.collect()
    assert reference() is None
    assert key != key_of(replace(toy))
