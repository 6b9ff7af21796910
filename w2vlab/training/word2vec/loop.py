"""The training loop of skip-gram, CBOW and subwords. docs/methods.md relates it to the textbook."""

from collections.abc import Callable
from itertools import count

import numpy as np

from w2vlab.parallel import cancellable
from w2vlab.progress import Progress, part
from w2vlab.text.corpus import Corpus
from w2vlab.text.stream import Stream, stream_of
from w2vlab.training.device import torch_device
from w2vlab.training.held_out import frequency_only, hold_out
from w2vlab.training.method import Learned
from w2vlab.training.run import Snapshots
from w2vlab.training.word2vec.batches import Batch, Batcher, Blocks, cut_blocks, shuffle_blocks
from w2vlab.training.word2vec.objectives import Loss, Objective, Vectors
from w2vlab.training.word2vec.sampling import noise_distribution
from w2vlab.training.word2vec.settings import GROUP, Word2vecSettings, plan_batches
from w2vlab.training.word2vec.start import count_vectors, fused
from w2vlab.training.word2vec.turns import Worker, take_turns
from w2vlab.training.word2vec.weights import Change, Weights

MEASURED_STEPS = 24
"""About how many steps of an epoch also compute the loss, which the gradient does not need."""


def learn(
    corpus: Corpus,
    settings: Word2vecSettings,
    progress: Progress,
    objective: Objective,
    make_weights: Callable[..., Weights] = Weights,
) -> Learned:
    loop = cancellable(
        lambda: Loop(corpus, settings, progress, objective, make_weights), part(progress, 0, 0)
    )
    # Counting leaves out the held-out sentences too, so they must not change with the seed.
    random = loop.random if settings.start == "random" else np.random.default_rng(0)
    rest, held = cancellable(
        lambda: hold_out(stream_of(corpus, settings.min_count), random), loop.report
    )
    if settings.start == "random":
        return _train(loop, rest, held, len(corpus.ids))
    counting = 1 / (1 + settings.epochs)  # it takes about as long as an epoch
    counted = count_vectors(rest, settings, part(progress, 0, counting))
    loop.weights.begin_at(
        cancellable(lambda: counted.start(settings), part(progress, counting, counting))
    )
    loop.progress = part(progress, counting, 1)
    learned = _train(loop, rest, held, len(corpus.ids))
    return cancellable(lambda: fused(learned, counted, rest.counts, settings), part(progress, 1, 1))


def _train(loop: "Loop", rest: Stream, held: Stream, tokens: int) -> Learned:
    settings = loop.settings
    loop.snapshots.offer(0)
    test = loop.test_batch(held)
    losses, held_out_losses = [], []
    for epoch in range(settings.epochs):
        last = epoch == settings.epochs - 1
        losses.append(loop.epoch([rest, held] if last else [rest], epoch))
        if not last and test.pairs.any():
            held_out_losses.append(loop.loss(loop.weights.read(test), test))

    baseline = None
    if held_out_losses:
        real = loop.plan.kept / loop.plan.kept.sum()
        noise = settings.negatives * noise_distribution(rest.counts, settings.noise_power)
        baseline = loop.loss(frequency_only(test, real / noise), test)
    history = loop.snapshots.history(losses, held_out_losses, baseline)
    words, seen = loop.weights.words(), tokens * settings.epochs
    return Learned(words, words, loop.weights.contexts(), history, seen, loop.weights.subwords())


class Loop:
    """One training, and the state that its threads share."""

    def __init__(
        self,
        corpus: Corpus,
        settings: Word2vecSettings,
        progress: Progress,
        objective: Objective,
        make_weights: Callable[..., Weights],
    ) -> None:
        device = torch_device(settings.device)
        self.settings, self.progress, self.objective = settings, progress, objective
        self.random = np.random.default_rng(settings.seed)
        self.plan = plan_batches(settings, corpus)
        counts = corpus.counts[: len(self.plan.kept)]
        self.keep = self.plan.kept / counts
        self.batcher = Batcher(counts, settings, self.plan, device)
        self.weights = make_weights(self.plan.damping, settings.dim, self.random, device)
        self.snapshots = Snapshots(self.weights.words, settings.dim)
        self.done = 0.0
        self.latest_loss: float | None = None

    def epoch(self, texts: list[Stream], number: int) -> float:
        """Go once through the text, in shuffled blocks, and return the mean loss of a pair."""
        plan = self.plan
        blocks = cut_blocks(texts, self.keep, plan.length, self.random, plan.threads, self.report)
        steps = shuffle_blocks(blocks, plan.step, plan.threads, self.random)
        measured = np.zeros((len(steps), 2))

        def watch() -> None:
            self.latest_loss = mean_loss(Loss(*measured.sum(axis=0))) or self.latest_loss
            self.report()

        workers = [
            self._worker(number, blocks, steps, first, random, measured)
            for first, random in enumerate(self.random.spawn(plan.threads))
        ]
        take_turns(workers, watch)
        watch()
        return self.latest_loss or 0.0

    def _worker(
        self,
        epoch: int,
        blocks: Blocks,
        steps: np.ndarray,
        first: int,
        random: np.random.Generator,
        measured: np.ndarray,
    ) -> Worker:
        """One thread's share of the steps: read rows, find their directions, move them."""
        settings, threads = self.settings, self.plan.threads
        batches = self.batcher.batches(blocks, steps[first::threads], random)
        changes: list[Change] = []
        for step, batch in zip(count(first, threads), batches):
            done = (epoch + step / len(steps)) / settings.epochs
            yield  # this thread's turn at the tables begins
            for change in changes:  # what it worked out after its last turn
                change.apply()
            vectors = self.weights.read(batch)
            self.snapshots.offer(done)
            self.done = done
            yield  # and ends
            measure = step % max(len(steps) // MEASURED_STEPS, 3) == 0
            measured[step] = self.objective(vectors, batch.pairs, settings.negatives, measure)
            self.snapshots.add_loss(done, *measured[step])
            changes = self.weights.changes(batch, vectors, settings.rate * (1 - done))
            del vectors  # so that the next step reuses memory that is still in the cache
        yield
        for change in changes:
            change.apply()
        yield

    def test_batch(self, text: Stream) -> Batch:
        """The whole of a short text as one batch, repeated so that it meets more noise words."""
        blocks = cut_blocks([text], self.keep, self.plan.length, self.random)
        whole = np.tile(shuffle_blocks(blocks, GROUP, 1, self.random).ravel(), (1, 2))
        return next(self.batcher.batches(blocks, whole, self.random))

    def loss(self, vectors: Vectors, batch: Batch) -> float:
        return mean_loss(self.objective(vectors, batch.pairs, self.settings.negatives, True))

    def report(self, *_: object) -> None:
        self.progress(self.done, self.latest_loss)


def mean_loss(loss: Loss) -> float:
    return float(loss.total / loss.pairs) if loss.pairs else 0.0
