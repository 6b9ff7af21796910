"""Threads that share tables and still give the same result every time.

Each worker computes on its own copy of a few rows, and touches the tables only during its turn.
Turns go round in a fixed order, so timing never decides what a worker reads. For the same reason
one thread can play every worker, with the same result, and it does when the machine is busy.
"""

from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, wait
from queue import SimpleQueue
from threading import Event
from time import perf_counter, process_time

import torch

from w2vlab.training.device import torch_threads

Worker = Generator[None, None, None]
"""Yields to wait for its turn, and yields again to end that turn."""

LOOK_SECONDS = 0.05
FEWEST_CORES = 1.25
"""Threads that get less processor time than this spend more on waiting than they gain."""


def take_turns(workers: list[Worker], watch: Callable[[], None]) -> None:
    """Run workers that take equally many turns. `watch` is called meanwhile; it may raise."""
    with torch_threads(1), torch.inference_mode():
        turn = _in_threads(workers, watch)
        watched = perf_counter()
        while next(worker := workers[turn % len(workers)], "finished") is None:
            next(worker, None)
            turn += 1
            if perf_counter() - watched > LOOK_SECONDS:
                watch()
                watched = perf_counter()


def _in_threads(workers: list[Worker], watch: Callable[[], None]) -> int:
    """Give each worker a thread for as long as that pays, and return how many turns were taken.

    Every worker is then either finished or waiting for its turn.
    """
    if len(workers) == 1:
        next(workers[0])
        return 0
    turns: list[SimpleQueue[None]] = [SimpleQueue() for _ in workers]
    turns[0].put(None)
    stop, taken = Event(), 0

    def halt() -> None:
        stop.set()
        for turn in turns:
            turn.put(None)

    def run(number: int) -> None:
        nonlocal taken
        try:
            with torch_threads(1), torch.inference_mode():
                for _ in workers[number]:
                    turns[number].get()
                    if stop.is_set():
                        return
                    next(workers[number])
                    taken += 1
                    turns[(number + 1) % len(turns)].put(None)
        except BaseException:
            halt()
            raise

    with ThreadPoolExecutor(len(workers)) as pool:
        futures = [pool.submit(run, number) for number in range(len(workers))]
        try:
            started, used = perf_counter(), process_time()
            while wait(futures, timeout=LOOK_SECONDS).not_done:
                watch()
                if process_time() - used < FEWEST_CORES * (perf_counter() - started):
                    break
        finally:
            halt()
    for future in futures:
        future.result()
    return taken
