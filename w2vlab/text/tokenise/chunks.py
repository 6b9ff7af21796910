"""A few megabytes of text at a time, turned into word ids and sentences.

Python never sees a token. The text is cut at white space, Arrow numbers the distinct pieces, and
only those are normalised and split into words.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from w2vlab.text.arrow import cut, distinct, take_runs, to_arrow
from w2vlab.text.formats.decoding import without_colours
from w2vlab.text.settings import ReadSettings
from w2vlab.text.tokenise.lines import plain_spaces, unwrap
from w2vlab.text.tokenise.sentences import (
    LONGEST,
    sentence_bounds,
    space_after_stops,
    within_longest,
)
from w2vlab.text.tokenise.words import without_web_addresses, words_of_pieces

CHUNK_BYTES = 3 << 20
_SPACE = ord(" ")
# Where to cut a long document, best first: a paragraph, a sentence, a line, a word, a character.
_CUTS = [
    re.compile(pattern)
    for pattern in (
        rb"\n[ \t\r]*\n",
        rb"\.(?<=[a-z\x80-\xbf]{6}\.)[ \r]*\n(?=\s*[A-Z\xce\xd0])",
        rb"\.(?<=[a-z\x80-\xbf]{6}\.) +(?=[A-Z\xce\xd0])",
        "。|।".encode(),
        rb"[\n\r]",
        rb"\s",
        rb"(?=[^\x80-\xbf])",
    )
]


class Part(NamedTuple):
    """A document, or a stretch of a long one."""

    text: bytes
    document: int
    width: int


@dataclass(frozen=True)
class Chunk:
    words: pa.Array
    counts: np.ndarray  # (words,)
    ids: np.ndarray  # (tokens,), into this chunk's own words
    lengths: np.ndarray  # (sentences,)
    documents: np.ndarray  # (sentences,)
    passages: pa.Array  # (sentences,)
    long_sentences: int
    web_addresses: int


def stretches(text: bytes) -> Iterator[bytes]:
    """Cut UTF-8 text into stretches of about a chunk each."""
    start = 0
    while len(text) - start > CHUNK_BYTES * 1.25:
        window = start + CHUNK_BYTES, start + int(CHUNK_BYTES * 1.25)
        found = (match for each in _CUTS if (match := each.search(text, *window)))
        end = next((match.end() for match in found), window[1])
        yield text[start:end]
        start = end
    yield text[start:]


def batches(parts: Iterable[Part]) -> Iterator[list[Part]]:
    """Gather parts until they fill a chunk."""
    batch, size = [], 0
    for part in parts:
        batch.append(part)
        size += len(part.text) + 16
        if size >= CHUNK_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def read_chunk(parts: list[Part], settings: ReadSettings) -> Chunk:
    texts, documents, widths = zip(*parts, strict=True)
    joined = b"\n\0\n".join([*(text.replace(b"\0", b" ") for text in texts), b""])
    text = plain_spaces(without_colours(joined).decode(errors="replace"))
    if not settings.split_on_spaces:
        text = space_after_stops(text)
    data = unwrap(text, np.array(widths))

    # Each piece runs from its first character to the next piece's.
    visible = data > _SPACE
    starts = np.flatnonzero(np.append(visible, True) > np.append(False, visible))
    spaced = np.maximum(data, _SPACE)
    pieces, codes = distinct(cut(spaced, starts))
    pieces = pc.ascii_rtrim(pieces, " ")

    ends_line = np.zeros(len(starts), bool)
    ends_line[np.searchsorted(starts, np.flatnonzero(data == ord("\n")))] = True
    part_ends = np.searchsorted(starts, np.flatnonzero(data == 0))
    whole = sentence_bounds(pieces, codes, ends_line[1:], part_ends)
    bounds = within_longest(whole)

    bare, is_address = without_web_addresses(pieces, settings)
    words, piece_ids, piece_bounds = words_of_pieces(bare, settings)
    ids, token_bounds = take_runs(piece_ids, piece_bounds, codes)
    lengths = np.diff(token_bounds[bounds])
    kept = np.flatnonzero(lengths)
    return Chunk(
        words,
        np.bincount(ids, minlength=len(words)).astype(np.int32),
        ids.astype(np.min_scalar_type(len(words))),  # Mostly two bytes each, until all are read.
        lengths[kept].astype(np.int32),
        np.array(documents, np.int32)[np.searchsorted(part_ends, bounds[kept], side="right")],
        pc.ascii_rtrim(cut(spaced, starts[bounds]), " ").take(to_arrow(kept)),
        int(np.count_nonzero(np.diff(whole) > LONGEST)),
        int(np.count_nonzero(is_address[codes])) if is_address.any() else 0,
    )
