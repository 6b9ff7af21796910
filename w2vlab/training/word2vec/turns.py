"""Threads that share tables and still give the same result every time.

Each thread computes on its own copy of a few rows, and touches the tables only during its turn.
Turns go round in a fixed order, so timing never decides what a thread reads.
"""

from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, wait
from queue import SimpleQueue
from threading import Event

import torch

from w2vlab.training.device import torch_threads

Worker = Generator[None, None, None]
"""Yields to wait for its turn, and yields again to end that turn."""


def take_turns(workers: list[Worker], watch: Callable[[], None]) -> None:
    """Run workers that take equally many turns. `watch` is called meanwhile; it may raise."""
    turns: list[SimpleQueue[None]] = [SimpleQueue() for _ in workers]
    turns[0].put(None)
    stop = Event()

    def halt() -> None:
        stop.set()
        for turn in turns:
            turn.put(None)

    def run(number: int) -> None:
        torch.get_num_threads()  # settles this thread's own count, so that the next line lasts
        torch.set_num_threads(1)
        try:
            with torch.inference_mode():
                for _ in workers[number]:
                    turns[number].get()
                    if stop.is_set():
                        return
                    next(workers[number])
                    turns[(number + 1) % len(turns)].put(None)
        except BaseException:
            halt()
            raise

    with torch_threads(1), ThreadPoolExecutor(len(workers)) as pool:
        try:
            for future in [pool.submit(run, number) for number in range(len(workers))]:
                while not wait([future], timeout=0.1).done:
                    watch()
                future.result()
        finally:
            halt()
