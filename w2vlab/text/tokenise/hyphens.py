"""Words that a typesetter broke at the end of a line."""

import re

_BROKEN_WORD = re.compile(r"\b([^\W\d_]+)(?:[\ufffe\x02]\n?|-\r?\n *)([^\W\d_]+)")
_SAMPLE_BYTES = 300_000


def mended(text: str, keep_lines: bool = False) -> str:
    """Rejoin broken words. The hyphen stays between two words, as in well-known.

    To keep the lines as they are, a break becomes a soft hyphen, which normalising drops.
    """
    words = _whole_words(text)

    def mend(broken: re.Match[str]) -> str:
        first, second = broken.groups()
        are_words = first.lower() in words and second.lower() in words
        is_compound = are_words or (second[0].isupper() and not first.isupper())
        keeps_hyphen = is_compound and (first + second).lower() not in words
        hyphen = "-" if keeps_hyphen else "\u00ad" * keep_lines
        return first + hyphen + "\n" * keep_lines + second

    return _BROKEN_WORD.sub(mend, text)


def is_typeset(text: bytes) -> bool:
    """Whether this text breaks words, and does not just wrap at the hyphens that they have."""
    sample = text[:_SAMPLE_BYTES]
    if len(re.findall(rb"-(?<=[^\s-]-)\r?\n", sample)) < max(3, sample.count(b"\n") / 50):
        return False
    lowered = sample.decode(errors="replace").lower()
    words, breaks = _whole_words(lowered), _BROKEN_WORD.findall(lowered)
    whole = sum(first + second in words for first, second in breaks)
    return whole > 0.25 * len(breaks)


def _whole_words(text: str) -> set[str]:
    return set(re.findall(r"\w+", _BROKEN_WORD.sub(" ", text).lower()))
