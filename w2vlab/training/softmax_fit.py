"""Training a network with a full softmax: cross-entropy, autograd and Adam."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.optim.adam import adam

from w2vlab.progress import Progress
from w2vlab.text.corpus import Corpus
from w2vlab.text.stream import Stream, chunks, stream_of
from w2vlab.training.contexts import contexts_at
from w2vlab.training.device import torch_threads
from w2vlab.training.held_out import hold_out
from w2vlab.training.language_models import NGramSettings, SoftmaxSettings, batch_size
from w2vlab.training.method import Learned
from w2vlab.training.networks import CbowNetwork, Network, NGramNetwork, initialise
from w2vlab.training.snapshots import Snapshots

WORTH_THREADS = 1000
"""With fewer words than this, the products are too small to share between threads."""


@dataclass(frozen=True, eq=False)
class Fitted:
    network: Network
    learned: Learned


def loss_at(network: Network, stream: Stream, positions: np.ndarray, reach: list[int]) -> Tensor:
    """The mean of -log P(word | its context) over the words at these positions."""
    scores = network(torch.from_numpy(contexts_at(stream, positions, reach)))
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
    optimiser = _Adam(list(network.parameters()))
    losses, held_out_losses, words_seen = [], [], 0
    for epoch in range(settings.epochs):
        last = epoch == settings.epochs - 1
        text = stream if last else rest
        words = min(len(text.ids), settings.max_words)
        positions = random.choice(len(text.ids), words, replace=False)
        total = 0.0
        for start, stop in chunks(words, batch_size(words)):
            loss = loss_at(network, text, positions[start:stop], settings.reach)
            optimiser.step(loss, settings.rate * (1 - (epoch + start / words) / settings.epochs))
            total += loss.item() * (stop - start)
            done = (epoch + stop / words) / settings.epochs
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


class _Adam:
    """PyTorch's Adam by its plain function: the Optimizer class takes a second to import."""

    def __init__(self, weights: list[Tensor]) -> None:
        self._weights = weights
        self._means = [torch.zeros_like(each) for each in weights]
        self._squares = [torch.zeros_like(each) for each in weights]
        self._steps = [torch.zeros(()) for _ in weights]

    def step(self, loss: Tensor, rate: float) -> None:
        gradients = list(torch.autograd.grad(loss, self._weights))
        with torch.no_grad():
            adam(
                self._weights,
                gradients,
                exp_avgs=self._means,
                exp_avg_sqs=self._squares,
                max_exp_avg_sqs=[],
                state_steps=self._steps,
                lr=rate,
                beta1=0.9,
                beta2=0.999,
                eps=1e-8,
                weight_decay=0,
                amsgrad=False,
                maximize=False,
                fused=True,
            )
