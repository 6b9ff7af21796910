"""Repairs to text: double encoding, escapes, and words hyphenated at the end of a line."""

import re
from dataclasses import replace
from functools import cache

from w2vlab.text.report import Documents

_BROKEN_WORD = re.compile(r"\b([^\W\d_]+)(?:[\ufffe\x02]\n?|-\r?\n *)([^\W\d_]+)")
_SAMPLE_BYTES = 300_000


def dehyphenated(text: str, keep_lines: bool = False) -> str:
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


_SAMPLE = 4000


def repaired_documents(documents: Documents) -> Documents:
    """The documents with each kind of damage undone, and a note on each kind that was found."""
    # They are judged and mended together, with a NUL between them.
    text = b"\0".join(documents.texts)
    if len(documents.texts) > 1 and text.count(0) >= len(documents.texts):
        text = b"\0".join(each.replace(b"\0", b" ") for each in documents.texts)
    report = documents.report
    for mend, note in (
        (_encoded_once, "Doubly encoded words, such as cafÃ©, that were mended"),
        (_with_real_line_breaks, "Line breaks written out, such as \\n, that were read as breaks"),
        (without_scanned_hyphens, "Words broken by a hyphen that were rejoined"),
    ):
        text, count = mend(text)
        if count:
            report = report.noting(f"{note}: {count:,}.")
    if report.column and is_typeset(text):  # The reader of plain text has seen to its own.
        text = dehyphenated(text.decode(errors="replace")).encode()
        report = report.noting("Words broken at a line end were rejoined.")
    if report is documents.report:
        return documents
    texts = text.split(b"\0") if len(documents.texts) > 1 else [text]
    return replace(documents, texts=texts, report=report)


# The first two characters that a UTF-8 letter or sign gives when it is read as Windows-1252.
_DOUBLY_ENCODED = re.compile(
    rb"\xc3(?:[\x82-\x85\x8e-\x91\x97-\x99]|[\xa0-\xb0](?=[\xc2\xc5\xc6\xcb\xe2].{1,2}[\xc2\xc5\xc6\xcb\xe2]))"
    rb"(?:\xc2|\xe2[\x80\x82\x84]|\xc5[\x92\x93\xa0\xa1\xb8\xbd\xbe]|\xc6\x92|\xcb)"
)
_SOUND = re.compile(r"[A-ZÇ]{2}Ã[”’»…]\W*$")
"""A Portuguese word in capitals, before punctuation, only looks doubly encoded."""
_PIECE = re.compile(rb"(?<![^\0- ])[!-~]*+[\x80-\xff][^\0- ]*+")


def _encoded_once(text: bytes) -> tuple[bytes, int]:
    """Undo UTF-8 that was read as a code page. ftfy is slow, so it sees each piece only once."""
    if text.isascii():
        return text, 0
    from ftfy import fix_encoding
    from ftfy.badness import badness

    first = next(at for at in range(0, len(text), _SAMPLE) if not text[at : at + _SAMPLE].isascii())
    pieces = _PIECE.findall(text[max(0, first - 100) : first + 2 * _SAMPLE])[:50]
    sample = [piece.decode(errors="replace") for piece in pieces]
    bad = [piece for piece in sample if badness(piece) and fix_encoding(piece) != piece]
    throughout = len(bad) > len(sample) / 3
    if not throughout and not _DOUBLY_ENCODED.search(text):
        return text, 0
    count = 0

    @cache
    def fixed(piece: bytes) -> bytes:
        written = piece.decode(errors="replace")
        if not throughout and (not _DOUBLY_ENCODED.search(piece) or _SOUND.search(written)):
            return piece
        # Beside a piece that is plainly damaged, ftfy also mends those that might be sound.
        for lead in ("", bad[0] + "\t") if throughout else ("",):
            if (better := fix_encoding(lead + written).split("\t")[-1]) != written:
                return better.encode()
        return piece

    def mend(piece: re.Match[bytes]) -> bytes:
        nonlocal count
        count += (better := fixed(piece[0])) != piece[0]
        return better

    return _PIECE.sub(mend, text), count


_ESCAPE = re.compile(rb"(?:\\{1,2}r)?\\{1,2}n|\\{1,2}[rt]")
_ESCAPED_PIECE = re.compile(rb"(?<![^\0- ])[^\0- \\]*+\\[^\0- ]*+")
_PATH_OR_FORMULA = re.compile(rb"\b[A-Za-z]:\\(?!n[A-Z\\])|\\[^nrtu\\\"'/]|\$\\|\\[a-z]+[{_^$]")


def _with_real_line_breaks(text: bytes) -> tuple[bytes, int]:
    """Only if backslashes are hardly used for anything else, such as paths or LaTeX."""
    count = text.count(b"_x000D_") if b"_x000D_" in text[: 1 << 22] else 0  # Excel's line break.
    text = text.replace(b"_x000D_\n", b"\n").replace(b"_x000D_", b"\n") if count else text
    if b"\\" not in text or b"\\n" not in text:
        return text, count
    letters = re.findall(rb"\\([a-tv-zA-Z])", text[text.index(b"\\n") :][: 1 << 20])
    if sum(letter in b"nrt" for letter in letters) < 0.7 * len(letters):
        return text, count

    def mend(piece: re.Match[bytes]) -> bytes:
        nonlocal count
        if _PATH_OR_FORMULA.search(piece[0]):
            return piece[0]
        better = _ESCAPE.sub(lambda escape: b" " if escape[0].endswith(b"t") else b"\n", piece[0])
        count += better.count(b"\n") or better != piece[0]
        return better

    return _ESCAPED_PIECE.sub(mend, text), count
