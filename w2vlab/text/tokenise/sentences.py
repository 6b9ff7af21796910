"""Where sentences end, judged between one space-separated piece of text and the next."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from w2vlab.arrays import spans
from w2vlab.text.arrow import matches, to_arrow, to_numpy

LONGEST = 1000
"""Pieces in a sentence. Text with no stops at all goes on in a new one, as in word2vec itself."""

UNSPACED_STOPS = "。！？｡।॥۔።፧။។"
STOPS = ".!?…‼⁇⁈⁉؟։．" + UNSPACED_STOPS
CLOSERS = "\"'”’“‘»«›)]}*_」』）】》"
OPENERS = "\"'“‘„”«»‹([{*_¿¡"
_AFTER_UNSPACED_STOP = re.compile(f'[{UNSPACED_STOPS}][{UNSPACED_STOPS}”’」』）】》")]*(?=\\S)')

# These lead on to a name or an example, so they never end a sentence.
_LEADING = (
    r"Mr|Mrs|Ms|Mx|Messrs|Mme|Mlle|Dr|Drs|Prof|Rev|Hon|Gen|Col|Maj|Capt|Lt|Lieut|Sgt|Adm|Gov|Sen|"
    r"Rep|Pres|Mt|Ft|Sra|Srta|Dra|Hr|Fr|MR|MRS|DR|mr|mrs|dr|prof|(?i:vs|cf|viz|e\.g|i\.e|z\.b|d\.h|"
    r"bzw|vgl|ggf|approx|incl)|डॉ"
)
# These end a sentence only if the next word usually opens one.
_AMBIGUOUS = (
    r"[\p{Latin}\p{Cyrillic}\p{Greek}]|(?:\pL{1,2}\.)+\pL|St|Sr|Jr|Esq|Inc|Ltd|Co|Corp|Bros|Dept|"
    r"Univ|Ave|Rd|Blvd|Wm|Ph\.D|etc|al|usw|ул|им"
)
# These are abbreviations only before a number.
_NUMBERING = (
    r"(?i:nos?|nr|pp|vols?|figs?|eq|ch|chap|sec|art|para|ca|ext|tel|stat|"
    r"jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)"
)
_OPENING_WORDS = (
    "The|A|An|I|It|He|She|We|They|You|This|That|These|Those|There|Then|But|And|So|In|On|At|As|If|"
    "When|While|What|Why|How|Our|My|His|Her|Their|Its|However|Yet|Now|For|To|After|Please|"
    "Der|Die|Das|Er|Sie|Es|Wir|Ich|Le|Les|Il|Elle|Nous"
)


def space_after_stops(text: str) -> str:
    """Chinese, Japanese and Hindi need no space after a full stop: give them one."""
    if not any(stop in text for stop in UNSPACED_STOPS):
        return text
    return _AFTER_UNSPACED_STOP.sub(lambda stop: stop[0] + " ", text)


def sentence_bounds(
    pieces: pa.Array, codes: np.ndarray, ends_line: np.ndarray, document_starts: np.ndarray
) -> np.ndarray:
    """Where each sentence starts in the text `pieces[codes]`, then where the last one ends."""
    bare = pc.utf8_rtrim(pieces, CLOSERS)
    stopped = matches(bare, f"[{STOPS}]$")
    at = np.flatnonzero(stopped[codes] & ~ends_line)  # The last piece always ends a line.
    documents = np.searchsorted(document_starts, at, side="right")
    ends = ends_line.copy()
    ends[at] = _is_end(pieces, codes[at], codes[at + 1], documents, ends_line[at - 1])
    return np.concatenate([[0], np.flatnonzero(ends) + 1])


def within_longest(bounds: np.ndarray) -> np.ndarray:
    """Add bounds so that no sentence is longer than LONGEST."""
    parts = -(-np.diff(bounds) // LONGEST)
    steps = spans(np.zeros_like(parts), parts) * LONGEST
    return np.append(np.repeat(bounds[:-1], parts) + steps, bounds[-1])


def _is_end(
    pieces: pa.Array,
    stops: np.ndarray,
    followers: np.ndarray,
    documents: np.ndarray,
    opens_line: np.ndarray,
) -> np.ndarray:
    """For each piece that ends in a stop, whether the sentence ends with it."""
    before, stops = _used(pieces, stops)
    after, followers = _used(pieces, followers)
    after = pc.utf8_ltrim(after, OPENERS)

    def abbreviates(words: str) -> np.ndarray:
        return matches(before, rf"(?:^|[(\[\"“‘—–/-])(?:{words})\.$")[stops]

    initial = pc.utf8_slice_codeunits(after, 0, 1)
    lower = to_numpy(pc.utf8_is_lower(initial))[followers]
    upper = to_numpy(pc.utf8_is_upper(initial))[followers]
    digit = to_numpy(pc.utf8_is_digit(initial))[followers]
    opening = matches(after, f"^(?:{_OPENING_WORDS})(?:$|[,'’])")[followers]
    ends = ~abbreviates(_LEADING) & (~abbreviates(_AMBIGUOUS) | opening)
    ends &= ~(abbreviates(_NUMBERING) & digit)
    ends &= ~(opens_line & matches(before, r"^(?:\d{1,3}\.)+$")[stops])  # An item of a list.
    # A small letter carries the sentence on, unless this writer opens sentences with them.
    uses_capitals = np.bincount(documents, ends & upper) >= np.bincount(documents, ends & lower)
    plain_stop = matches(before, r"(?:^|[^.])[.!?]$")[stops]
    certain = matches(before, f"^[.!?]$|[{UNSPACED_STOPS}]")[stops]
    return ends & (~lower | certain | (plain_stop & ~uses_capitals[documents]))


def _used(pieces: pa.Array, codes: np.ndarray) -> tuple[pa.Array, np.ndarray]:
    """Only the pieces that these codes name, and the codes renumbered to suit."""
    used = np.zeros(len(pieces), bool)
    used[codes] = True
    return pieces.take(to_arrow(np.flatnonzero(used))), (np.cumsum(used) - 1)[codes]
