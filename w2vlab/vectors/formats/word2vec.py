"""Word2vec text and binary, GloVe text and fastText .vec: each word, followed by its numbers."""

import re
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import IO

import numpy as np
import pyarrow as pa
from pyarrow import csv

from w2vlab.errors import LabError
from w2vlab.vectors.formats.rows import BLOCK, Batch, Rows, shown, some

NUMBER = re.compile(rb"[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|nan|inf|infinity)", re.I)


def count_numbers(lines: list[bytes]) -> int:
    """How many numbers most of these lines end with, after their word."""
    fields = (re.split(rb"[ \t]+", line.rstrip())[:0:-1] for line in lines if line.strip())
    counts = Counter(sum(1 for _ in takewhile(NUMBER.fullmatch, each)) for each in fields)
    return counts.most_common(1)[0][0] if counts else 0


def text_rows(stream: IO[bytes], dim: int, promised: int | None, first_line: int) -> Rows:
    """Read from the stream's position, which is the start of line `first_line`."""
    repairs: list[str] = []

    def batches() -> Iterator[Batch]:
        line, read = first_line, 0
        for block in whole_lines(stream):
            if batch := _parse_regular(block, dim):
                yield batch
                line, read = line + len(batch[0]), read + len(batch[0])
                continue
            for batch in _parse_by_line(block, dim, line, repairs):
                yield batch
                read += len(batch[0])
            line += block.count(b"\n")
        if promised and 0 < read < promised and not block[-1:].isspace():
            repairs.append("The last line has no end, so its last number may be cut short.")

    return Rows(batches(), promised, repairs)


def whole_lines(stream: IO[bytes]) -> Iterator[bytes]:
    """Small blocks first, so that a few top words come at once."""
    size = 1 << 18
    while block := stream.read(size):
        rest = stream.readline(BLOCK)
        if len(rest) == BLOCK:
            raise LabError(f"it has a line of over {BLOCK >> 20} MB, so it is not a vector file.")
        yield block + rest
        size = min(2 * size, BLOCK)


def _parse_regular(block: bytes, dim: int) -> Batch | None:
    """All lines at once, on every core; None unless they are all plain and alike."""
    first = block[: block.find(b"\n")].rstrip(b"\r")
    if block.startswith(BOM_UTF8) or first.count(b" ") not in (dim, dim + 1):
        return None
    numbers = dict.fromkeys(map(str, range(dim)), pa.float32())
    trailing_space = {"end": pa.binary(0)} if first.endswith(b" ") else {}
    types = {"word": pa.binary(), **numbers, **trailing_space}
    try:
        table = csv.read_csv(
            pa.BufferReader(block),
            csv.ReadOptions(column_names=list(types)),
            csv.ParseOptions(delimiter=" ", quote_char=False, ignore_empty_lines=False),
            csv.ConvertOptions(column_types=types, null_values=[]),
        )
    except pa.ArrowInvalid:
        return None
    parts = [np.asarray(part.to_tensor()) for part in table.select(list(numbers)).to_batches()]
    return table["word"].to_pylist(), np.concatenate(parts)


def _parse_by_line(block: bytes, dim: int, first_line: int, repairs: list[str]) -> Iterator[Batch]:
    """Allow blank lines, uneven spacing and words with spaces; name the line that is wrong."""
    words, vectors, problem = [], [], None
    lines = block.split(b"\n")
    for number, line in enumerate(lines, first_line):
        if not line.strip():
            continue
        if (parsed := _parse_line(line, dim)) is None:
            problem = _complaint(line, dim, number, number == first_line + len(lines) - 1)
            break
        words.append(parsed[0])
        vectors.append(parsed[1])
    if spaced := [word for word in words if b" " in word]:
        repairs.append(f"Read as words with spaces in them: {some(spaced)}.")
    # The good rows go first: they may be all the top words that were asked for.
    yield words, np.array(vectors).reshape(len(words), dim)
    if problem:
        raise LabError(problem)


def _parse_line(line: bytes, dim: int) -> tuple[bytes, np.ndarray] | None:
    for separator in (b" ", None):
        word, *numbers = line.rstrip().rsplit(separator, dim)
        word = word.strip(b" ")
        parts = word.rsplit(separator, 1)
        one_number_too_many = len(parts) == 2 and NUMBER.fullmatch(parts[1])
        if len(numbers) == dim and not one_number_too_many and b"_" not in b"".join(numbers):
            try:
                return word, np.array(numbers, np.float64)
            except ValueError:
                continue
    return None


def _complaint(line: bytes, dim: int, number: int, unfinished: bool) -> str:
    word, *fields = line.split()
    where = f"line {number:,} ({shown(word)})"
    if unfinished and len(fields) < dim:
        return f"it is cut short: it ends in {where}, after {len(fields)} of {dim} numbers."
    if wrong := [each for each in fields[-dim:] if not NUMBER.fullmatch(each)]:
        return f"{where} has {shown(wrong[0])} where a number should be."
    return f"{where} has {len(fields)} numbers, where {dim} are expected."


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
