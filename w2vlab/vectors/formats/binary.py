"""Word2vec binary: a word, a space and little-endian float32, with or without a line end."""

import re
from collections.abc import Iterator
from typing import IO

import numpy as np

from w2vlab.errors import LabError
from w2vlab.vectors.formats.rows import BLOCK, Batch, Rows, shown

_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")


def binary_rows(stream: IO[bytes], dim: int, promised: int) -> Rows:
    """Read from the stream's position, which is just after the header."""

    def batches() -> Iterator[Batch]:
        rest, read, out_of_step = b"", 0, False
        while len(rest) < BLOCK and (block := stream.read(BLOCK)):
            words, numbers, rest = _split(rest + block, 4 * dim)
            read += len(words)
            out_of_step = out_of_step or bool(_CONTROL.search(b"".join(words)))
            yield words, np.frombuffer(numbers, "<f4").reshape(len(words), dim)
        if out_of_step and (read != promised or rest.strip()):
            raise LabError(f"it is damaged: its rows do not hold {dim} float32 numbers each.")
        if rest.strip():
            word = shown(rest.lstrip(b"\n").partition(b" ")[0])
            raise LabError(
                f"it is cut short: it ends inside row {read + 1:,} ({word}) of {promised:,}."
            )

    return Rows(batches(), promised)


def _split(data: bytes, width: int) -> tuple[list[bytes], bytes, bytes]:
    """The words and the numbers of each whole row, and the bytes left over."""
    words, numbers, start = [], [], 0
    while 0 <= (space := data.find(b" ", start)) < len(data) - width:
        words.append(data[start:space].lstrip(b"\n"))
        start = space + 1 + width
        numbers.append(data[space + 1 : start])
    return words, b"".join(numbers), data[start:]
