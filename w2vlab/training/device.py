"""Where PyTorch runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

import torch

from w2vlab.errors import LabError


def torch_device(choice: str) -> torch.device:
    """Only "cuda" is the GPU here; word2vec/gpu.py decides what "auto" stands for."""
    if choice == "cuda" and not torch.cuda.is_available():
        raise LabError("The device is set to cuda, but PyTorch finds no GPU. Choose cpu or auto.")
    return torch.device("cuda" if choice == "cuda" else "cpu")


_holders: list[int] = []
"""One entry for each open `torch_threads`, all with the count from before the first."""
_holding = Lock()


@contextmanager
def torch_threads(count: int) -> Iterator[None]:
    """Fix how many threads share this thread's products, since that decides their rounding.

    PyTorch also hands the count to threads that start meanwhile, so what such a thread finds is not
    what it must put back.
    """
    with _holding:
        own = torch.get_num_threads()  # settles this thread's count, so that a new one lasts
        _holders.append(_holders[0] if _holders else own)
        torch.set_num_threads(count)
    try:
        yield
    finally:
        with _holding:
            torch.set_num_threads(_holders.pop())
