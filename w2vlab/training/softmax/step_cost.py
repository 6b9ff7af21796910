"""What one training step costs as the vocabulary grows, timed on this machine.

Both steps are the same CBOW model, with the same batch and plain gradient descent. They differ
only in which words they score: all of them, or the right one and a few drawn as noise.
"""

from collections.abc import Callable, Sequence
from time import perf_counter

import pandas as pd
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, embedding, logsigmoid

from w2vlab.progress import Progress, silent
from w2vlab.training.device import torch_threads

VOCABULARIES = (500, 1_000, 2_000, 5_000, 10_000, 20_000, 35_000, 50_000)
BATCH, DIM, WIDTH, NEGATIVES = 64, 50, 4, 5
REPEATS = 5


def softmax_loss(mean: Tensor, outputs: Tensor, candidates: Tensor) -> Tensor:
    """Score every row of `outputs`. The first column of `candidates` is the right word."""
    return cross_entropy(mean @ outputs.T, candidates[:, 0])


def sampled_loss(mean: Tensor, outputs: Tensor, candidates: Tensor) -> Tensor:
    """Score only the candidates: the right word, then the noise words."""
    scores = (embedding(candidates, outputs, sparse=True) * mean[:, None]).sum(dim=2)
    return -(logsigmoid(scores[:, 0]) + logsigmoid(-scores[:, 1:]).sum(dim=1)).mean()


LOSSES = {"Full softmax": softmax_loss, "Negative sampling": sampled_loss}


def step_costs(
    vocabularies: Sequence[int] = VOCABULARIES, progress: Progress = silent
) -> pd.DataFrame:
    """Milliseconds for a step, indexed by vocabulary size, with a column for each loss."""
    rows = []
    for done, words in enumerate(vocabularies):
        progress(done / len(vocabularies), None)
        with torch_threads(1):
            rows.append({name: 1000 * _fastest_step(loss, words) for name, loss in LOSSES.items()})
    return pd.DataFrame(rows, index=pd.Index(vocabularies, name="vocabulary"))


def _fastest_step(loss: Callable[..., Tensor], words: int) -> float:
    generator = torch.Generator().manual_seed(0)
    tables = [torch.rand(words, DIM, generator=generator).requires_grad_() for _ in range(2)]
    inputs, outputs = tables
    seconds = []
    for _ in range(REPEATS):
        contexts = torch.randint(words, (BATCH, WIDTH), generator=generator)
        candidates = torch.randint(words, (BATCH, 1 + NEGATIVES), generator=generator)
        started = perf_counter()
        mean = embedding(contexts, inputs, sparse=True).mean(dim=1)
        gradients = torch.autograd.grad(loss(mean, outputs, candidates), tables)
        with torch.no_grad():
            for table, gradient in zip(tables, gradients, strict=True):
                table.add_(gradient, alpha=-0.05)
        seconds.append(perf_counter() - started)
    return min(seconds)
