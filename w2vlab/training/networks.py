"""Two small networks that predict a word with a softmax over the whole vocabulary.

Both take a batch of contexts, each a row of word ids, and return one score for every word. The id
one past the last word pads a context that runs off its sentence.
"""

import numpy as np
import torch
from torch import Tensor, nn

from w2vlab.training.language_models import HIDDEN_UNITS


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
