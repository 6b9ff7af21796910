"""From text to words, by Unicode's rules, in any script."""

import re
import string
from collections.abc import Container, Iterable
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from w2vlab.arrays import offsets
from w2vlab.text.arrow import bytes_of, distinct, matches, strings, take_runs, to_arrow, to_numpy
from w2vlab.words.languages import DOTLESS_I
from w2vlab.words.rules import KEPT_HYPHEN, WEB_ADDRESS, WordRules, lemma, segments, with_phrases

_CONTROLS = re.compile("[\0-\x1f]")


def split_words(
    text: str, settings: WordRules | None = None, known: Container[str] = ()
) -> list[str]:
    """The words of typed text, as a corpus read with these settings would hold them.

    If the settings merge phrases, two words are joined where `known` holds the phrase.
    """
    return split_texts([text], settings, known)[0]


def split_texts(
    texts: Iterable[str], settings: WordRules | None = None, known: Container[str] = ()
) -> list[list[str]]:
    """As `split_words`, for many texts in one pass."""
    settings = settings or WordRules()
    spaced = strings([" ".join(_CONTROLS.sub(" ", text).split()) for text in texts])
    pieces = pc.split_pattern(spaced, " ")
    bare, _ = without_web_addresses(pieces.values, settings)
    vocabulary, ids, piece_bounds = words_of_pieces(bare, settings)
    words = np.array([lemma(word, settings) for word in vocabulary.to_pylist()], object)[
        ids
    ].tolist()
    bounds = piece_bounds[to_numpy(pieces.offsets)].tolist()
    split = [words[start:end] for start, end in pairwise(bounds)]
    if settings.phrases:
        split = [with_phrases(each, known) for each in split]
    if unwanted := settings.left_out:
        split = [[word for word in each if word not in unwanted] for each in split]
    return split


def without_web_addresses(pieces: pa.Array, settings: WordRules) -> tuple[pa.Array, np.ndarray]:
    """The pieces with a comma for each address, and which of them had one."""
    found = np.zeros(len(pieces), bool)
    if settings.split_on_spaces or settings.old_rules or not len(pieces):
        return pieces, found
    # Only the few pieces that hold "/" or "w." are worth the slower pattern.
    data, ends = bytes_of(pieces), np.cumsum(to_numpy(pc.binary_length(pieces)))
    stops = np.flatnonzero(data == ord("."))
    hints = np.append(np.flatnonzero(data == ord("/")), stops[data[stops - 1] | 32 == ord("w")])
    likely = np.unique(np.searchsorted(ends, hints, side="right"))
    places = likely[matches(pieces.take(to_arrow(likely)), WEB_ADDRESS)] if len(likely) else likely
    if not len(places):
        return pieces, found
    found[places] = True
    bare = pc.replace_substring_regex(pieces.take(to_arrow(places)), WEB_ADDRESS, ",")
    order = np.where(found, len(pieces) + np.cumsum(found) - 1, np.arange(len(pieces)))
    return pa.concat_arrays([pieces, bare]).take(to_arrow(order)), found


def words_of_pieces(
    pieces: pa.Array, settings: WordRules
) -> tuple[pa.Array, np.ndarray, np.ndarray]:
    """Split pieces that hold no white space: (vocabulary, ids, each piece's bounds in ids)."""
    # "The", "the" and "the," need splitting only once.
    if not settings.split_on_spaces:
        pieces = pc.ascii_trim(pieces, string.punctuation)
    as_cased = settings.keep_case or settings.language_in_force in DOTLESS_I
    cores, core_of_piece = distinct(pieces if as_cased else pc.ascii_lower(pieces))
    plain = to_numpy(pc.ascii_is_alnum(cores))
    if as_cased and not settings.keep_case:  # A Turkish capital takes the longer way.
        plain = plain & ~matches(cores, "[A-Z]")
    others, other_counts = _split(cores.take(to_arrow(np.flatnonzero(~plain))), settings)
    whole = cores.take(to_arrow(np.flatnonzero(plain)))
    vocabulary, ids = distinct(pa.concat_arrays([whole, others]))
    # Plain cores, which are one word each, now come first.
    plain_count = np.count_nonzero(plain)
    place = np.where(plain, np.cumsum(plain), plain_count + np.cumsum(~plain)) - 1
    bounds = offsets(np.concatenate([np.ones(plain_count, np.int64), other_counts]))
    return vocabulary, *take_runs(ids, bounds, place[core_of_piece])


def _split(cores: pa.Array, settings: WordRules) -> tuple[pa.Array, np.ndarray]:
    """All the words of these strings, and how many each gave, in one pass of the word breaker."""
    cut = _lines(segments("\n".join([*cores.to_pylist(), ""]), settings))
    if settings.split_on_spaces:
        is_word = matches(cut, "[^\n]")
    else:
        # Plain-text books mark _emphasis_ with underscores.
        cut = pc.replace_substring(pc.ascii_trim(cut, "_"), KEPT_HYPHEN, "-")
        is_word = matches(cut, r"^[^ ]*[\pL\pN]")
    ends = np.flatnonzero(to_numpy(pc.starts_with(cut, "\n")))
    counts = np.diff(np.cumsum(is_word)[ends], prepend=0)
    return cut.take(to_arrow(np.flatnonzero(is_word))), counts


def _lines(texts: list[str]) -> pa.Array:
    """As `strings`, but faster, for strings that hold no NUL."""
    return pc.split_pattern(strings(["\0".join(texts)]), "\0").values
