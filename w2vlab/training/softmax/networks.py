"""Two small networks that predict a word with a softmax over all words, and their training.

Both take a batch of contexts, each a row of word ids, and return one score for every word. The id
one past the last word pads a context that runs off its sentence.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.optim.adam import adam

from w2vlab.progress import Progress
from w2vlab.text.cooccurrence import contexts_at
from w2vlab.text.corpus import Corpus
from w2vlab.text.stream import Stream, chunks, stream_of
from w2vlab.training.device import torch_threads
from w2vlab.training.held_out import hold_out
from w2vlab.training.method import Learned
from w2vlab.training.run import Snapshots
from w2vlab.training.softmax.settings import (
    HIDDEN_UNITS,
    NGramSettings,
    SoftmaxSettings,
    batch_size,
)


class NGramNetwork(nn.Module):
    """The previous words' vectors joined end to end, a ReLU layer, then the scores."""

    def __init__(self, words: int, dim: int, width: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words + 1, dim, padding_idx=words)
        self.hidden = nn.Linear(width * dim, HIDDEN_UNITS)
        self.output = nn.Linear(HIDDEN_UNITS, words)

    def summarise(self, contexts: Tensor) -> Tensor:  # (batch, width) -> (batch, hidden units)
        joined = self.embedding(contexts).flatten(start_dim=1)  # (batch, width * dim)
        return self.hidden(joined).relu()

    def forward(self, contexts: Tensor) -> Tensor:  # (batch, width) -> (batch, words)
        return self.output(self.summarise(contexts))


class CbowNetwork(nn.Module):
    """The mean of the surrounding words' vectors, then the scores."""

    def __init__(self, words: int, dim: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words + 1, dim, padding_idx=words)
        self.output = nn.Linear(dim, words)

    def summarise(self, contexts: Tensor) -> Tensor:  # (batch, width) -> (batch, dim)
        present = (contexts < self.output.out_features).sum(dim=1, keepdim=True)
        # Over the context words (axis 1), so the mean is still a vector.
        return self.embedding(contexts).sum(dim=1) / present.clamp(min=1)

    def forward(self, contexts: Tensor) -> Tensor:  # (batch, width) -> (batch, words)
        return self.output(self.summarise(contexts))


Network = NGramNetwork | CbowNetwork


@torch.no_grad()
def initialise(network: Network, frequencies: Tensor, generator: torch.Generator) -> None:
    """Start from small seeded weights, knowing only how frequent each word is."""
    for layer in network.children():
        if isinstance(layer, nn.Linear):
            layer.weight.normal_(std=layer.in_features**-0.5, generator=generator)
            layer.bias.zero_()
    network.embedding.weight.normal_(std=0.02, generator=generator)
    network.embedding.weight[-1] = 0
    network.output.bias.copy_(frequencies.log())


@torch.no_grad()
def trace(network: Network, context: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """One context's way through: its vectors, their summary, and every word's probability."""
    ids = torch.from_numpy(context)[None]
    stages = network.embedding(ids), network.summarise(ids), network(ids).softmax(dim=1)
    vectors, summary, probabilities = (stage[0].numpy() for stage in stages)
    return vectors, summary, probabilities


WORTH_THREADS = 1000
"""With fewer words than this, the products are too small to share between threads."""


@dataclass(frozen=True, eq=False)
class Fitted:
    network: Network
    learned: Learned


def loss_at(network: Network, stream: Stream, positions: np.ndarray, reach: list[int]) -> Tensor:
    """The mean of -log P(word | its context) over the words at these positions."""
    scores = network(
        torch.from_numpy(contexts_at(stream, positions, reach, pad=len(stream.counts)))
    )
    return cross_entropy(scores, torch.from_numpy(stream.ids[positions]).long())


def fit_network(corpus: Corpus, settings: SoftmaxSettings, progress: Progress) -> Fitted:
    stream = stream_of(corpus, settings.min_count)
    size = len(stream.counts)
    with torch.random.fork_rng(devices=[]):  # new layers draw from PyTorch's global generator
        network: Network = (
            NGramNetwork(size, settings.dim, settings.window)
            if isinstance(settings, NGramSettings)
            else CbowNetwork(size, settings.dim)
        )
    frequencies = torch.from_numpy(stream.counts / stream.counts.sum())
    initialise(network, frequencies, torch.Generator().manual_seed(settings.seed))
    with torch_threads(settings.threads if size >= WORTH_THREADS else 1):
        learned = _learn(network, stream, settings, progress)
    return Fitted(network.requires_grad_(False), learned)


def _learn(
    network: Network, stream: Stream, settings: SoftmaxSettings, progress: Progress
) -> Learned:
    random = np.random.default_rng(settings.seed)
    rest, held = hold_out(stream, random)
    vectors = network.embedding.weight.detach().numpy()[:-1]  # a view, which training changes
    snapshots = Snapshots(lambda rows: vectors[:rows], settings.dim)
    snapshots.offer(0)
    descend = _adam(list(network.parameters()))
    losses, held_out_losses, words_seen = [], [], 0
    for epoch in range(settings.epochs):
        last = epoch == settings.epochs - 1
        text = stream if last else rest
        words = min(len(text.ids), settings.max_words)
        positions = random.choice(len(text.ids), words, replace=False)
        total = 0.0
        for start, stop in chunks(words, batch_size(words)):
            loss = loss_at(network, text, positions[start:stop], settings.reach)
            left = 1 - (epoch + start / words) / settings.epochs
            descend(loss, settings.rate * left)
            total += loss.item() * (stop - start)
            done = (epoch + stop / words) / settings.epochs
            snapshots.add_loss(done, loss.item() * (stop - start), stop - start)
            snapshots.offer(done)
            progress(done, total / stop)
        losses.append(total / words)
        words_seen += words
        if len(held.ids) and not last:
            held_out_losses.append(_held_out_loss(network, held, settings, progress, done))
    frequencies = stream.counts[held.ids] / stream.counts.sum()
    baseline = float(-np.log(frequencies).mean()) if len(held.ids) else None
    history = snapshots.history(losses, held_out_losses, baseline)
    return Learned(vectors, vectors, _output_vectors(network), history, words_seen)


def _adam(weights: list[Any]) -> Callable[[Tensor, float], None]:
    """A function that takes one step of Adam down a loss, at a rate.

    The class `torch.optim.Adam` would first spend a second on importing PyTorch's compiler.
    """
    means, squares = ([torch.zeros_like(each) for each in weights] for _ in range(2))
    steps = [torch.zeros(()) for _ in weights]
    usual: dict[str, Any] = {"beta1": 0.9, "beta2": 0.999, "eps": 1e-8, "weight_decay": 0}
    usual |= {"amsgrad": False, "maximize": False, "fused": True}

    def descend(loss: Tensor, rate: float) -> None:
        gradients = list(torch.autograd.grad(loss, weights))
        with torch.no_grad():
            adam(weights, gradients, means, squares, [], steps, lr=rate, **usual)

    return descend


@torch.no_grad()
def _held_out_loss(
    network: Network, held: Stream, settings: SoftmaxSettings, progress: Progress, done: float
) -> float:
    total = 0.0
    for start, stop in chunks(len(held.ids), 256):
        progress(done, None)
        loss = loss_at(network, held, np.arange(start, stop), settings.reach)
        total += loss.item() * (stop - start)
    return total / len(held.ids)


@torch.no_grad()
def _output_vectors(network: Network) -> np.ndarray:
    """Each word's row of the output layer, in the space of the word vectors: (words, dim).

    The n-gram model's rows are read back through its hidden layer, as if it had no ReLU.
    """
    rows = network.output.weight
    if isinstance(network, NGramNetwork):
        rows = rows @ network.hidden.weight[:, -network.embedding.embedding_dim :]
    return rows.detach().numpy()
