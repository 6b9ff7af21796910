"""From text to words, by Unicode's rules, in any script."""

import re
import string
from collections.abc import Container, Iterable
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from icu4py.breakers import WordBreaker

from w2vlab.arrays import offsets
from w2vlab.normalise import normalise
from w2vlab.text.arrow import distinct, matches, strings, take_runs, to_arrow, to_numpy
from w2vlab.text.settings import ReadSettings

_CONTROLS = re.compile("[\0-\x1f]")
_UNSPACED = re.compile(r"\S+|\n")
# Unicode's rules keep an underscore inside a word, so one stands in for each hyphen to keep.
_INNER_HYPHEN = re.compile(r"-(?<=[^\s!-/:-@\[-`{-~—–“”]-)(?=[^\W_])")
_KEPT_HYPHEN = "\u2054"


def split_words(
    text: str, settings: ReadSettings | None = None, known: Container[str] = ()
) -> list[str]:
    """The words of typed text, as a corpus read with these settings would hold them.

    If the settings merge phrases, two words are joined where `known` holds the phrase.
    """
    return split_texts([text], settings, known)[0]


def split_texts(
    texts: Iterable[str], settings: ReadSettings | None = None, known: Container[str] = ()
) -> list[list[str]]:
    """As `split_words`, for many texts in one pass."""
    settings = settings or ReadSettings()
    spaced = strings([" ".join(_CONTROLS.sub(" ", text).split()) for text in texts])
    pieces = pc.split_pattern(spaced, " ")
    vocabulary, ids, piece_bounds = words_of_pieces(pieces.values, settings)
    words = np.array(vocabulary.to_pylist(), object)[ids].tolist()
    bounds = piece_bounds[to_numpy(pieces.offsets)].tolist()
    split = [words[start:end] for start, end in pairwise(bounds)]
    if settings.phrases:
        split = [_with_phrases(each, known) for each in split]
    if unwanted := stop_words_of(settings):
        split = [[word for word in each if word not in unwanted] for each in split]
    return split


def _with_phrases(words: list[str], known: Container[str]) -> list[str]:
    merged: list[str] = []
    for word in words:
        if merged and f"{merged[-1]}_{word}" in known:
            merged[-1] += f"_{word}"
        else:
            merged.append(word)
    return merged


def stop_words_of(settings: ReadSettings) -> set[str]:
    return {normalise(word.strip(), settings.keep_case) for word in settings.stop_words}


def words_of_pieces(
    pieces: pa.Array, settings: ReadSettings
) -> tuple[pa.Array, np.ndarray, np.ndarray]:
    """Split pieces that hold no white space: (vocabulary, ids, each piece's bounds in ids)."""
    # "The", "the" and "the," need splitting only once.
    if not settings.split_on_spaces:
        pieces = pc.ascii_trim(pieces, string.punctuation)
    cores, core_of_piece = distinct(pieces if settings.keep_case else pc.ascii_lower(pieces))
    plain = to_numpy(pc.ascii_is_alnum(cores))
    others, other_counts = _split(cores.filter(pc.invert(pc.ascii_is_alnum(cores))), settings)
    vocabulary, ids = distinct(pa.concat_arrays([cores.filter(pc.ascii_is_alnum(cores)), others]))
    # Plain cores, which are one word each, now come first.
    plain_count = np.count_nonzero(plain)
    place = np.where(plain, np.cumsum(plain), plain_count + np.cumsum(~plain)) - 1
    bounds = offsets(np.concatenate([np.ones(plain_count, np.int64), other_counts]))
    return vocabulary, *take_runs(ids, bounds, place[core_of_piece])


def _split(cores: pa.Array, settings: ReadSettings) -> tuple[pa.Array, np.ndarray]:
    """All the words of these strings, and how many each gave, in one pass of the word breaker."""
    text = normalise("\n".join([*cores.to_pylist(), ""]), settings.keep_case)
    if settings.split_on_spaces:
        segments = _lines(_UNSPACED.findall(text))
        is_word = matches(segments, "[^\n]")
    else:
        if settings.keep_hyphens:
            text = _INNER_HYPHEN.sub(_KEPT_HYPHEN, text)
        segments = _lines(list(WordBreaker(text, "en")))
        # Plain-text books mark _emphasis_ with underscores.
        segments = pc.replace_substring(pc.ascii_trim(segments, "_"), _KEPT_HYPHEN, "-")
        is_word = matches(segments, r"^[^ ]*[\pL\pN]")
    ends = np.flatnonzero(to_numpy(pc.starts_with(segments, "\n")))
    counts = np.diff(np.cumsum(is_word)[ends], prepend=0)
    return segments.take(to_arrow(np.flatnonzero(is_word))), counts


def _lines(segments: list[str]) -> pa.Array:
    """As `strings`, but faster, for strings that hold no NUL."""
    return pc.split_pattern(strings(["\0".join(segments)]), "\0").values
