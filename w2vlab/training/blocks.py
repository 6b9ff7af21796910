"""The text of one epoch: subsampled, and cut into blocks of consecutive words."""

from dataclasses import dataclass

import numpy as np

from w2vlab.parallel import aside, in_threads
from w2vlab.progress import Progress, silent
from w2vlab.text.stream import Stream, chunks, sentence_numbers


@dataclass(frozen=True, eq=False)
class Blocks:
    ids: np.ndarray  # (blocks, L)
    opens: np.ndarray  # (blocks, L); true where a word opens a sentence


def cut_blocks(
    texts: list[Stream],
    keep: np.ndarray,
    length: int,
    random: np.random.Generator,
    threads: int = 1,
    progress: Progress = silent,
) -> Blocks:
    """Keep each word with its chance in `keep`, and cut at a random offset."""
    keep = keep.astype(np.float32)
    stretches = [(text, *bounds) for text in texts for bounds in chunks(len(text.ids), 1 << 18)]
    generators = random.spawn(len(stretches))

    def thin(number: int) -> tuple[np.ndarray, np.ndarray]:
        (stream, start, stop), draws = stretches[number], generators[number]
        ids = stream.ids[start:stop]
        kept = np.flatnonzero(draws.random(len(ids), np.float32) < keep.take(ids))
        sentences = sentence_numbers(stream, start, stop).take(kept)
        return ids.take(kept), np.diff(sentences, prepend=np.int32(-1)) > 0

    ids, opens = zip(*in_threads(thin, range(len(stretches)), threads, progress), strict=True)
    # Pads fill block 0 and the gaps at both ends. Each is a sentence of its own, with no pairs.
    before = length + int(random.integers(length))
    after = -(before + sum(map(len, ids))) % length

    def padded(parts: tuple[np.ndarray, ...], pad: int) -> np.ndarray:
        pads = np.full(before + after, pad, parts[0].dtype)
        return np.concatenate([pads[:before], *parts, pads[before:]]).reshape(-1, length)

    return aside(lambda: Blocks(padded(ids, 0), padded(opens, True)), progress)


def deal(blocks: Blocks, step: int, threads: int, random: np.random.Generator) -> np.ndarray:
    """Shuffle the block numbers into rows of `step` words, equally many rows for each thread."""
    count, per_step = len(blocks.ids), step // blocks.ids.shape[1]
    filler = np.zeros(-count % (per_step * threads), np.int64)  # block 0 is all pads
    return random.permutation(np.append(np.arange(count), filler)).reshape(-1, per_step)
