"""Threads that share tables and still give the same result every time.

Each worker computes on its own copy of a few rows, and touches the tables only during its turn.
Turns go round in a fixed order, so timing never decides what a worker reads. For the same reason
one thread can play every worker, with the same result, and it does when the machine is busy.
"""

from collections import deque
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
FEWEST_CORES = 1.2
"""Threads that get less processor time than this spend more on waiting than they gain."""
ALONE_SECONDS = 1.0
"""How long one thread then goes on alone, before threads are tried again."""
FINISHED = "finished"


def take_turns(workers: list[Worker], watch: Callable[[], None]) -> None:
    """Run workers that take equally many turns. `watch` is called meanwhile; it may raise."""
    with torch_threads(1), torch.inference_mode():
        order = deque(workers)
        for worker in order:
            next(worker)
        while order:
            if len(order) > 1:
                _in_threads(order, watch)
            _alone(order, watch)


def _alone(order: deque[Worker], watch: Callable[[], None]) -> None:
    """Play the workers in this thread for a while. The first in `order` has the turn."""
    started = watched = perf_counter()
    while order and watched - started < ALONE_SECONDS:
        worker = order.popleft()
        next(worker)
        if next(worker, FINISHED) is not FINISHED:
            order.append(worker)
        if perf_counter() - watched > LOOK_SECONDS:
            watch()
            watched = perf_counter()


def _in_threads(order: deque[Worker], watch: Callable[[], None]) -> None:
    """Give each worker a thread for as long as that pays, and leave the unfinished in `order`."""
    workers, stop = list(order), Event()
    turns: list[SimpleQueue[None]] = [SimpleQueue() for _ in workers]
    turns[0].put(None)

    def halt() -> None:
        stop.set()
        for turn in turns:
            turn.put(None)

    def run(number: int) -> bool:
        """Whether the worker finished."""
        try:
            with torch_threads(1), torch.inference_mode():
                while True:
                    turns[number].get()
                    if stop.is_set():
                        return False
                    next(workers[number])
                    order.rotate(-1)
                    turns[(number + 1) % len(turns)].put(None)
                    if next(workers[number], FINISHED) is FINISHED:
                        return True
        except BaseException:
            halt()
            raise

    with ThreadPoolExecutor(len(workers)) as pool:
        futures = [pool.submit(run, number) for number in range(len(workers))]
        try:
            starved = 0
            while starved < 2:
                started, used = perf_counter(), process_time()
                if not wait(futures, timeout=LOOK_SECONDS).not_done:
                    break
                watch()
                cores = (process_time() - used) / (perf_counter() - started)
                starved = starved + 1 if cores < FEWEST_CORES else 0
        finally:
            halt()
    for worker, future in zip(workers, futures, strict=True):
        if future.result():
            order.remove(worker)
