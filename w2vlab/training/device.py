"""Where PyTorch runs."""

import torch

from w2vlab.errors import LabError


def torch_device(choice: str) -> torch.device:
    if choice == "cuda" and not torch.cuda.is_available():
        raise LabError("The device is set to cuda, but PyTorch finds no GPU. Choose cpu or auto.")
    return torch.device("cuda" if choice != "cpu" and torch.cuda.is_available() else "cpu")
