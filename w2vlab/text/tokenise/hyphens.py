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


_SCANNED = re.compile(
    rb"(?:\xc2\xac|\xe2\xb8\x97)(?<=[A-Za-z\x80-\xbf]{2}\xc2\xac|[A-Za-z\x80-\xbf]\xe2\xb8\x97)"
    rb"(?:[ \t]*(\r?\n)[ \t]*| )([A-Za-z\xc3-\xdf][^\0- ]*)([ \t]*(?:\r?\n)?)"
)
_SPACED = re.compile(r"\b([^\W\d_]+)- ([^\W\d_]+)")


def without_scanned_hyphens(text: bytes) -> tuple[bytes, int]:
    """Rejoin what OCR leaves: gar¬ den anywhere, and gar- den if the text also has garden."""
    count = 0
    if not text.isascii() and (b"\xc2\xac" in text or b"\xe2\xb8\x97" in text):
        # The rest of the word moves up, so that the lines keep about their length.
        text, count = _SCANNED.subn(lambda found: found[2] + (found[1] or found[3]), text)
    sample = text[:_SAMPLE_BYTES]
    if len(re.findall(rb"- (?<=[a-z\x80-\xbf]- )[a-z\xc3-\xdf]", sample)) < 2 + len(sample) / 5000:
        return text, count
    written = sample.decode(errors="replace").lower()
    breaks, words = _SPACED.findall(written), _whole_words(written)
    if sum(first + second in words for first, second in breaks) <= 0.25 * len(breaks):
        return text, count
    written = text.decode(errors="replace")
    words = set(re.findall(r"\w+", _SPACED.sub(" ", written).lower()))

    def mend(broken: re.Match[str]) -> str:
        nonlocal count
        first, second = broken[1].lower(), broken[2].lower()
        joins = first + second in words or (second not in words and broken[2].islower())
        count += joins
        return broken[1] + broken[2] if joins else broken[0]

    return _SPACED.sub(mend, written).encode(), count
