"""From the rows that a format yields to an Embedding, with each repair on record."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from w2vlab.arrays import freeze_in_place
from w2vlab.errors import LabError
from w2vlab.system import free_bytes
from w2vlab.vectors.embedding import Embedding

Batch = tuple[Sequence[bytes], np.ndarray]
"""Some words, not yet decoded, and their vectors, (words, dim)."""

BLOCK = 1 << 23
"""Bytes read at a time, which is also the longest row."""

_BYTES_PER_WORD = 200
_CHEAP = 1 << 24


@dataclass
class Rows:
    """A file being read. A format may add to `repairs` as it goes."""

    batches: Iterable[Batch]
    promised: int | None = None
    """The number of rows according to the file's header."""
    repairs: list[str] = field(default_factory=list)


def matrix_rows(words: Sequence[bytes], vectors: np.ndarray) -> Rows:
    """Rows that are in memory already."""
    starts = range(0, len(words), step := 1 << 14)
    return Rows(((words[i : i + step], vectors[i : i + step]) for i in starts), len(words))


def shown(text: bytes | str) -> str:
    """A word or a cell as a message quotes it: short, and on one line."""
    text = text.decode(errors="backslashreplace") if isinstance(text, bytes) else text
    short = text if len(text) <= 40 else text[:40] + "…"
    return '"' + "".join(each if each.isprintable() else ascii(each)[1:-1] for each in short) + '"'


def some(words: Sequence[bytes | str]) -> str:
    """The first few words, and how many more there are."""
    more = f" and {len(words) - 3:,} more" if len(words) > 3 else ""
    return ", ".join(shown(word) for word in words[:3]) + more


def assemble(rows: Rows, top: int | None, encoding: str) -> Embedding:
    """Keep the first row of each word, and stop reading once there are `top` words."""
    kept: dict[str, None] = {}
    numbers = bytearray()
    repeated: list[str] = []
    garbled: list[str] = []
    read = 0
    for words, vectors in rows.batches:
        chosen = []
        for row, raw in enumerate(words):
            if len(kept) == top:
                break
            read += 1
            try:
                word = raw.decode(encoding)
            except UnicodeError:
                garbled.append(word := raw.decode(encoding, "backslashreplace"))
            if word in kept:
                repeated.append(word)
            elif word:
                kept[word] = None
                chosen.append(row)
        _check_finite(words, chosen, vectors := vectors[chosen].astype(np.float32, copy=False))
        numbers += vectors.tobytes()
        if len(kept) == top:
            break
        _check_memory(len(numbers) + read * _BYTES_PER_WORD, len(kept))
    if not kept:
        raise LabError("it holds no word with a vector.")
    if rows.promised not in (None, read) and len(kept) != top:
        rows.repairs.append(f"The header gives {rows.promised:,} words; the file has {read:,}.")
    rows.repairs += _repairs(repeated, garbled, read - len(kept) - len(repeated), encoding)
    vectors = np.frombuffer(numbers, np.float32).reshape(len(kept), -1)
    return Embedding(tuple(kept), freeze_in_place(vectors))


def _repairs(repeated: list[str], garbled: list[str], nameless: int, encoding: str) -> list[str]:
    repairs = []
    if repeated:
        repairs.append(f"Duplicate words keep their first vector: {some(repeated)}.")
    if garbled:
        repairs.append(
            f"Bytes that are not {encoding} are spelt out in {some(garbled)}. "
            "A word was cut inside a character, or the file has another encoding."
        )
    if nameless:
        repairs.append(f"Rows with no word were left out: {nameless:,}.")
    return repairs


def _check_finite(words: Sequence[bytes], chosen: list[int], vectors: np.ndarray) -> None:
    if not (finite := np.isfinite(vectors).all(axis=1)).all():
        word = shown(words[chosen[finite.argmin()]])
        raise LabError(f"the vector of {word} has a value that is missing, NaN or infinite.")


def _check_memory(size: int, words: int) -> None:
    """Exploring takes as much memory again, for the vectors at length one."""
    if size > _CHEAP and size > free_bytes():
        raise LabError(
            f"it does not fit in memory. Import only the top words: {words // 2:,} would fit."
        )
