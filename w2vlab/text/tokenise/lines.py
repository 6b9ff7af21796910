"""Whether a line end is a sentence end, or only where the page ran out."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from w2vlab.text.arrow import bytes_of, distinct, matches, strings, to_arrow, to_numpy
from w2vlab.text.tokenise.sentences import CLOSERS, OPENERS, STOPS, space_after_stops
from w2vlab.words.rules import UNSPACED_SCRIPTS

APART = 0
"""The width of text that is not wrapped: each of its line ends is a sentence end."""

_WIDEST = 200
_SAMPLE = 8000
_UNSPACED = f"[{UNSPACED_SCRIPTS}，、]"
_SPACES = "\u00a0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_LINE_ENDS = dict.fromkeys(("\r\r\n", "\r\n", *"\r\v\f\x85\u2028"), "\n") | {"\u2029": "\n\n"}


def plain_spaces(text: str) -> str:
    """Write every kind of line end as a newline, and every kind of space as a space."""
    for old, new in (_LINE_ENDS | dict.fromkeys(_SPACES, " ")).items():
        if old[0] in text:
            text = text.replace(old, new)
    return text


def sample_lines(text: bytes) -> list[str]:
    """Lines from all through UTF-8 text, with an empty one between stretches."""
    stretches = [text]
    if len(text) > 8 * _SAMPLE:
        stretches = [text[at : at + _SAMPLE] for at in range(0, len(text), len(text) // 8 + 1)]
    joined = plain_spaces(b"\n\n".join(stretches).decode(errors="replace"))
    return [line.rstrip() for line in joined.split("\n")]


def wrap_width(lines: list[str]) -> int:
    """The width at which these lines were hard-wrapped, or APART.

    Wrapped prose has full stops, but mostly not at its line ends; its lines are full; and the next
    line seldom opens with a capital, or as most others do, like the entries of a log or a chat.
    """
    breaks = [(line, after.lstrip()) for line, after in pairwise(lines) if line and after]
    open_ended = [(line, after) for line, after in breaks if not _has_stop(line)]
    if not open_ended or len(open_ended) < 0.25 * len(breaks):
        return APART
    if _open_alike([after for _, after in open_ended]):
        return APART
    lengths = sorted(len(line) for line, _ in open_ended)
    width = lengths[int(0.9 * (len(lengths) - 1))]
    overrun = lengths[int(0.97 * len(lengths))] > 1.3 * width
    if overrun and lengths[len(lengths) // 4] < 0.8 * width:  # No margin on either side.
        return APART
    if width > _WIDEST or not has_stops(lines):
        return APART
    full = [
        after
        for line, after in open_ended
        if len(line) + 1 + len(after.partition(" ")[0][:15]) > 0.85 * width
    ]
    capitals = sum(after[0].isupper() and not after.isupper() for after in full)
    return width if len(full) >= 0.55 * len(open_ended) and capitals <= 0.7 * len(full) else APART


def has_stops(lines: list[str]) -> bool:
    """Whether these lines have enough full stops to part their sentences if they were joined."""
    stops = sum(map(_has_stop, space_after_stops(" ".join(lines)).split()))
    return stops >= 0.08 * sum(1 for line in lines if line and not _has_stop(line))


def _open_alike(lines: list[str]) -> bool:
    """Whether most open with a figure or a sign, or with one and the same word."""
    openings = Counter(
        line.split()[0] if line.lstrip(OPENERS)[:1].isalpha() else "" for line in lines
    )
    return max(openings.values()) > max(2, 0.7 * len(lines))


def _has_stop(text: str) -> bool:
    return text.rstrip(CLOSERS).endswith(tuple(STOPS))


def unwrap(text: str, widths: np.ndarray) -> np.ndarray:
    """UTF-8 bytes in which each remaining line end is a sentence end.

    A line of one NUL closes each document, and `widths` has each document's wrap width.
    """
    if not widths.any():
        return np.frombuffer(text.encode(), np.uint8)
    padded = pc.ascii_rtrim_whitespace(pc.split_pattern(strings([text]), "\n").values)
    lines = pc.ascii_ltrim_whitespace(padded)
    closes = to_numpy(pc.starts_with(lines, "\0"))
    width = np.append(widths, APART)[np.cumsum(closes)]
    length = np.where(closes, 0, to_numpy(pc.utf8_length(padded)))
    firsts, first = distinct(pc.utf8_slice_codeunits(lines, 0, 1))
    lasts, last = distinct(pc.utf8_slice_codeunits(lines, -1))
    following = np.roll(first, -1)
    # A short line is a heading or the end of a paragraph, unless the sentence plainly goes on.
    runs_on = (length > 0.6 * width) | matches(firsts, r"\p{Ll}")[following]
    runs_on |= matches(lasts, "[,;]")[last]
    joined = (width != APART) & (length > 0) & (np.roll(length, -1) > 0) & runs_on
    unspaced = matches(lasts, _UNSPACED)[last] & matches(firsts, _UNSPACED)[following]
    unspaced |= _ends_inside_word(lines, matches(lasts, "[-\u00ad]")[last])
    glue = strings(["\n", " ", ""]).take(to_arrow(joined * (1 + unspaced)))
    return bytes_of(pc.binary_join_element_wise(lines, glue, strings([""])[0]))


def _ends_inside_word(lines: pa.Array, hyphenated: np.ndarray) -> np.ndarray:
    inside = hyphenated.copy()
    inside[hyphenated] = matches(lines.take(to_arrow(np.flatnonzero(hyphenated))), r"[\pL\pM\pN].$")
    return inside
