"""Whether a training runs on the GPU, and what to say if the GPU fails."""

import hashlib
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Lock
from time import perf_counter
from traceback import clear_frames

import torch
from filelock import FileLock

from w2vlab.errors import LabError
from w2vlab.parallel import cancellable
from w2vlab.progress import Progress, part, silent
from w2vlab.system import cache_folder
from w2vlab.text.corpus import Corpus
from w2vlab.text.stream import Stream, keep_words
from w2vlab.training.method import Cost, Learned
from w2vlab.training.word2vec.loop import Loop, learn
from w2vlab.training.word2vec.objectives import Objective
from w2vlab.training.word2vec.settings import Word2vecSettings, cost, plan_batches
from w2vlab.training.word2vec.weights import Weights

LEAST_SECONDS = 10
"""A job whose steps are estimated to take less could not repay the start of a GPU."""
LEAST_GAIN = 1.5
"""How many times faster the GPU's steps must be."""
TRIAL_WORDS = 300_000

_GPU_FAULTS = (RuntimeError, AssertionError)
"""What PyTorch raises for a card that it has no kernels for, a bad driver or a lack of memory."""
_chosen: dict[str, str] = {}
_choosing = Lock()


def learn_on_device(
    corpus: Corpus,
    settings: Word2vecSettings,
    progress: Progress,
    objective: Objective,
    make_weights: Callable[..., Weights] = Weights,
    estimate: Callable[..., Cost] = cost,
) -> Learned:
    """`learn`, on the device that was set or else on the one that suits the job."""

    def trial(device: str) -> float:
        loop = Loop(corpus, replace(settings, device=device), silent, objective, make_weights)
        return _trial_seconds(loop, corpus)

    if (device := settings.device) == "auto":
        device = "cpu"
        steps = estimate(replace(settings, start="random"), corpus)  # counting is the CPU's work
        if steps.seconds >= LEAST_SECONDS and torch.cuda.is_available():
            device = cancellable(lambda: _choose(corpus, settings, trial), part(progress, 0, 0))
    try:
        learned = learn(corpus, replace(settings, device=device), progress, objective, make_weights)
    except _GPU_FAULTS as error:
        if device == "cpu":
            raise
        clear_frames(error.__traceback__)  # or whoever keeps the error would keep the tables
        raise LabError(_explanation(error)) from None
    finally:
        with suppress(*_GPU_FAULTS):
            torch.cuda.empty_cache()
    return replace(learned, device=device)


def _trial_seconds(loop: Loop, corpus: Corpus) -> float:
    """The best of three passes over the start of the text. The first also loads the kernels."""
    size, ids = len(loop.plan.kept), corpus.ids[:TRIAL_WORDS]
    starts = corpus.sentence_starts[: TRIAL_WORDS + 1].clip(max=len(ids))
    text = keep_words(Stream(ids, starts, corpus.counts[:size]), ids < size)
    best = math.inf
    for _ in range(3):
        started = perf_counter()
        loss = loop.epoch([text], 0)
        loop.weights.words(1)  # A GPU works behind the program; reading from it waits for it.
        if math.isfinite(loss):
            best = min(best, perf_counter() - started)
    return best


def _choose(corpus: Corpus, settings: Word2vecSettings, trial: Callable[[str], float]) -> str:
    """The devices round differently, so a size of job is timed once and the answer is kept."""
    plan = plan_batches(settings, corpus)
    shapes = settings.dim, plan.step, plan.length, plan.draws, len(plan.kept).bit_length()
    size = repr((settings.method, plan.threads, shapes))
    with _choosing:
        if size not in _chosen:
            _chosen[size] = "cpu"
            with suppress(*_GPU_FAULTS):  # A failure is not kept on disk: the GPU may be mended.
                machine = f"{torch.cuda.get_device_name()} {torch.__version__}"
                name = hashlib.sha256(f"{machine} {size}".encode()).hexdigest()[:16]
                _chosen[size] = _faster(cache_folder() / "devices" / name, trial)
        return _chosen[size]


def _faster(note: Path, trial: Callable[[str], float]) -> str:
    """The device in the note, or else the faster one. Either way, a GPU must work now."""
    if _noted(note) == "cpu" or (on_gpu := trial("cuda")) == math.inf:
        return "cpu"
    device = _noted(note) or ("cuda" if on_gpu * LEAST_GAIN < trial("cpu") else "cpu")
    with suppress(OSError):
        note.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(note.parent / ".lock"):
            if not _noted(note):  # Of two processes that timed at once, the first decides.
                note.write_bytes(device.encode())
    return _noted(note) or device


def _noted(note: Path) -> str | None:
    with suppress(OSError):
        return {b"cpu": "cpu", b"cuda": "cuda"}.get(note.read_bytes())
    return None


def _explanation(error: Exception) -> str:
    said = str(error).partition("\n")[0]
    if isinstance(error, torch.OutOfMemoryError) or "out of memory" in said or "ALLOC" in said:
        return (
            "The GPU has too little free memory for this training. "
            "Set device to cpu, lower dim, or raise min_count."
        )
    return f"Training on the GPU failed ({said}). Set device to cpu."
