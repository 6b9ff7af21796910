"""Threads for array work, which NumPy and SciPy do outside the interpreter lock."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache
from threading import Lock
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

from w2vlab.progress import Progress, silent
from w2vlab.system import usable_cores

Item = TypeVar("Item")
Result = TypeVar("Result")


@cache
def default_threads() -> int:
    """The cores this process may use, up to the four beyond which training gains little."""
    return min(usable_cores(), 4)


def in_threads(
    work: Callable[[Item], Result], items: Iterable[Item], threads: int, progress: Progress = silent
) -> list[Result]:
    """Map over the items, in order. Progress is called while waiting, so Cancel never lags.

    No threads at all suits work that is over before one could start.
    """
    if threads == 0:
        return list(map(work, items))
    pool = ThreadPoolExecutor(threads)
    try:
        futures = [pool.submit(work, item) for item in items]
        while waiting := wait(futures, timeout=0.1).not_done:
            progress(1 - len(waiting) / len(futures), None)
        progress(1, None)
        return [future.result() for future in futures]
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def cancellable(work: Callable[[], Result], progress: Progress) -> Result:
    """Do one long piece of work on another thread, so that it too can be cancelled at once."""
    return in_threads(lambda _: work(), [None], 1, progress)[0]


_blas_limits: list[Any] = []
"""One entry for each open `one_blas_thread`, all the first's limit."""
_blas_lock = Lock()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Keep NumPy's products to their caller's thread, until the last such block ends.

    BLAS threads spin while they wait for each other, which is ruinous on a busy machine.
    """
    with _blas_lock:
        _blas_limits.append(_blas_limits[0] if _blas_limits else _libraries().limit(limits=1))
    try:
        yield
    finally:
        with _blas_lock:
            limit = _blas_limits.pop()
            if not _blas_limits:
                limit.restore_original_limits()


@cache
def _libraries() -> Any:
    return ThreadpoolController().select(user_api="blas")
