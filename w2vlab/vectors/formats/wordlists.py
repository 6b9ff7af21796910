"""Vectors whose words are in another file: the Embedding Projector's pair, and NumPy arrays."""

import codecs
import io
import json
import re
from collections.abc import Sequence
from typing import IO

import numpy as np

from w2vlab.errors import LabError
from w2vlab.files.delimited import split_rows
from w2vlab.prose import counted
from w2vlab.vectors.formats.packing import Unpacked
from w2vlab.vectors.formats.rows import Rows, matrix_rows, shown
from w2vlab.vectors.formats.table import WORD_COLUMNS, numbers_in, word_column

NUMPY_START = b"\x93NUMPY"
_HEADINGS = {*WORD_COLUMNS, "label", "labels", "name", "text", "vocab", "metadata", "x", "0"}
_DOUBLED = re.compile(r'"[^"]*(?:""[^"]*)+"')
_QUOTED = re.compile(r'"(.*)"')


def paired_rows(found: Unpacked, stream: IO[bytes], head: bytes) -> Rows:
    """Numbers alone: an array, the Projector's raw float32, or rows of text that start `head`."""
    if (name := found.word_list()) is None:
        raise LabError(
            "it holds numbers but no words. Give its list of words with it, in the same folder, "
            "zip or upload: metadata.tsv for the Embedding Projector's files, or else words.txt."
        )
    data = found.side_file(name)
    if head.startswith(NUMPY_START):
        vectors = read_array(stream)
    elif found.name.endswith(".bytes"):
        count = len(data.strip().splitlines()) - (b"\t" in data.partition(b"\n")[0])
        numbers = stream.read()
        if count < 1 or not numbers or len(numbers) % (4 * count):
            raise LabError(f"its size does not fit the {count:,} words of {shown(name)}.")
        vectors = np.frombuffer(numbers, "<f4").reshape(count, -1)
    else:
        vectors = numbers_in(stream, head)
    words = _words(name, data, len(vectors))
    if len(words) != len(vectors):
        raise LabError(
            f"it has {len(vectors):,} vectors, but {name} has {counted(len(words), 'word')}."
        )
    return matrix_rows(words, vectors)


def read_array(stream: IO[bytes]) -> np.ndarray:
    array = _array(stream)
    if array.ndim != 2 or array.dtype.kind not in "fiu" or not array.shape[1]:
        raise LabError(
            f"it is an array of {array.dtype} with shape {array.shape}, "
            "and not a row of numbers for each word."
        )
    return array


def _array(stream: IO[bytes]) -> np.ndarray:
    try:
        return np.load(stream, allow_pickle=False)
    except Exception as error:  # NumPy parses the header as Python, so any error may come.
        if "allow_pickle" in str(error):
            raise LabError(
                "it holds pickled Python objects, and opening those can run any code. "
                "Save the numbers as floats, and the words as lines of text."
            ) from None
        if isinstance(error, MemoryError):
            raise
        raise LabError("the NumPy array is damaged or cut short.") from None


def _words(name: str, data: bytes, count: int) -> Sequence[bytes]:
    """The list's words. The number of vectors settles whether its first line is a header."""
    if data.startswith(NUMPY_START):
        listed = _array(io.BytesIO(data)).ravel().tolist()
        return [each if isinstance(each, bytes) else _encoded(each) for each in listed]
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16").encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    if name.lower().endswith(".json"):
        return [_encoded(word) for word in _json_words(name, data, count)]
    rows = _cells(name, [line.decode("latin-1") for line in data.splitlines() if line.strip()])
    width = len(rows[-1]) if rows else 1
    if all(_QUOTED.fullmatch(row[0]) for row in rows[:50]) and len(rows) > 2:  # As R writes.
        rows = [[_QUOTED.sub(r"\1", cell).replace('\\"', '"') for cell in row] for row in rows]
    if len(rows) > count and _is_heading(rows[-count - 1]):
        rows = rows[-count - 1 :]  # Whatever stands above is a title.
    names = [cell.strip().lower() for cell in rows[0]] if rows else []
    if width > 1:
        headed = len(rows) > count or _is_heading(names)
    else:
        headed = len(rows) == count + 1 and names[0] in _HEADINGS
    names = [""] * (width - len(names)) + names if headed else []
    column = word_column(names, rows[headed:])
    words = [row[column] if column < len(row) else "" for row in rows[headed:]]
    if width > 1:  # The Projector knows no quoting, but pandas writes the word " as """".
        words = [w[1:-1].replace('""', '"') if _DOUBLED.fullmatch(w) else w for w in words]
    return [word.encode("latin-1") for word in words]


def _is_heading(row: list[str]) -> bool:
    return len(row) > 1 and any(cell.strip(' "').lower() in WORD_COLUMNS for cell in row)


def _cells(name: str, lines: list[str]) -> list[list[str]]:
    if any("\t" in line for line in lines[:5]):
        return [line.split("\t") for line in lines if line.strip("\t")]
    for separator in ";,":
        in_all = all(separator in line for line in lines[:20])
        headed = in_all and lines and _is_heading(lines[0].split(separator))
        if headed or (name.lower().endswith(".csv") and (in_all or separator == ",")):
            return [row for _, row in split_rows(lines, separator) if any(row)]
    with_counts = not name.lower().endswith(".tsv") and all(
        re.fullmatch(r"[^ ]+ \d+", x) for x in lines
    )
    return [line.split(" ") if with_counts else [line.strip(" ")] for line in lines]


def _json_words(name: str, data: bytes, count: int) -> list[str]:
    """A list of words, or a mapping between words and rows, either way round."""
    try:
        listed = json.loads(data)
        if isinstance(listed, list):
            return listed
        pairs = [(v, k) if isinstance(v, int) else (int(k), v) for k, v in listed.items()]
    except (ValueError, AttributeError, RecursionError):
        raise LabError(f"{name} is neither a list of words nor their row numbers.") from None
    by_row = dict(pairs)
    if outside := [row for row in by_row if not 0 <= row < count]:
        raise LabError(f"it has {count:,} vectors, but {name} names row {outside[0]:,}.")
    return [by_row.get(row, "") for row in range(count)]


def _encoded(word: object) -> bytes:
    return str(word).encode(errors="backslashreplace")
