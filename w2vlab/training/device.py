"""Where PyTorch runs."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch

from w2vlab.errors import LabError


def torch_device(choice: str) -> torch.device:
    if choice == "cuda" and not torch.cuda.is_available():
        raise LabError("The device is set to cuda, but PyTorch finds no GPU. Choose cpu or auto.")
    return torch.device("cuda" if choice != "cpu" and torch.cuda.is_available() else "cpu")


@contextmanager
def torch_threads(count: int) -> Iterator[None]:
    """Fix how many threads share this thread's products, since that decides their rounding."""
    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(before)
