"""The text layer of a PDF."""

import re
import sys
import threading
from collections import Counter
from contextlib import closing
from ctypes import c_double, c_float
from dataclasses import replace
from itertools import groupby, pairwise

import pypdfium2
from pypdfium2 import raw

from w2vlab.errors import LabError
from w2vlab.progress import Progress
from w2vlab.prose import listed
from w2vlab.text.formats.inputs import Input, damaged
from w2vlab.text.metadata.dates import iso_date
from w2vlab.text.report import Documents, one_document
from w2vlab.text.tokenise.repairs import dehyphenated
from w2vlab.words.rules import UNSPACED_SCRIPTS

_PDFIUM = threading.Lock()  # It cannot serve two threads at once.
_PAGE_NUMBER = re.compile(r"(?i)[-–\s]*(page )?\d{1,4}( ?(of|/) ?\d+)?[-–\s]*")
_RIGHT_TO_LEFT = re.compile("[\u05d0-\u05ea\u0621-\u065f\u066e-\u06d3]+")
_PART = re.compile(r"[A-Za-z\d][ -~]*[A-Za-z\d]|\w+|\S")
"""A stretch that runs from left to right, a word or a mark."""
_LIGATURES = ("لا", "لأ", "لإ", "لآ", "الله")
# Thai and its neighbours have real spaces, between phrases.
_CJK = f"(?![\u0e00-\u17ff])[{UNSPACED_SCRIPTS}、。，]"
_LETTER_SPACE = re.compile(f"(?<={_CJK}) +(?={_CJK})")
_NOT_TEXT = re.compile("[\x01\x03-\x08\x0e-\x1f\x80-\x9f\ue000-\uf8ff\ufffd]")


def read_pdf(file: Input) -> Documents:
    try:
        texts, garbled, metadata = _pages(file.data, file.progress)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error):
            raise LabError("it is encrypted: save it without its password") from None
        raise damaged(error) from None
    if not file.settings.split_on_spaces:
        texts = [_LETTER_SPACE.sub("", text) for text in texts]
    pages = [[line.strip() for line in text.splitlines() if line.strip()] for text in texts]
    report = file.report
    if garbled:
        cause = "its fonts do not say which letters they draw, so it needs OCR"
        if not any(map(str.isalpha, "".join(texts))):
            raise LabError(f"its text layer is garbage: {cause}")
        report = report.noting(
            f"The text layer looks like garbage: {cause}. Pages: {listed(garbled)}."
        )
    blank = [str(number) for number, lines in enumerate(pages, 1) if not lines]
    if len(blank) == len(pages):
        raise LabError("it has no text, only pictures of pages: a scanned PDF needs OCR first")
    if blank:
        report = report.noting(f"Pages with no text, blank or scanned: {listed(blank)}.")
    lines, furniture = _without_furniture(pages)
    if furniture:
        report = report.noting(f"Page numbers and running heads left out: {furniture:,} lines.")
    width = max(1, sorted(map(len, lines))[int(0.9 * len(lines))])
    text = re.sub("[\ufffe\x02]", "-", dehyphenated("\n".join(lines))).encode(errors="replace")
    return replace(one_document(text, report, metadata), width=width)


def _pages(data: bytes, progress: Progress) -> tuple[list[str], list[str], dict[str, str]]:
    """Each page's text, the numbers of those that are garbled, and the document's metadata."""
    with _PDFIUM:
        document = pypdfium2.PdfDocument(data)
    texts, garbled = [], []
    try:
        with _PDFIUM:
            count, metadata = len(document), _metadata(document)
        for number in range(count):
            with _PDFIUM, closing(document[number]) as page:
                _outline_missing_glyphs(page)
                with closing(page.get_textpage()) as layer:
                    text = layer.get_text_range()
                    texts.append(_in_reading_order(layer) if _RIGHT_TO_LEFT.search(text) else text)
                    garbled += [str(number + 1)] if _is_garbled(layer, text) else []
            progress(number / count, None)
    finally:
        with _PDFIUM:
            document.close()
    return texts, garbled, metadata


def _metadata(document: pypdfium2.PdfDocument) -> dict[str, str]:
    try:
        title, author, date = map(document.get_metadata_value, ("Title", "Author", "CreationDate"))
    except UnicodeError:
        return {}
    return {"title": title, "author": author, "date": iso_date(date)}


def _outline_missing_glyphs(page: pypdfium2.PdfPage) -> None:
    """PDFium skips text of no width, as is a lone letter whose font this computer lacks."""
    left, bottom, right, top = (c_float() for _ in range(4))
    for number in range(raw.FPDFPage_CountObjects(page)):
        drawn = raw.FPDFPage_GetObject(page, number)
        raw.FPDFPageObj_GetBounds(drawn, left, bottom, right, top)
        if (
            left.value == right.value
            and raw.FPDFFont_GetIsEmbedded(raw.FPDFTextObj_GetFont(drawn)) == 0
        ):
            raw.FPDFTextObj_SetTextRenderMode(drawn, raw.FPDF_TEXTRENDERMODE_STROKE)
            raw.FPDFPageObj_Transform(drawn, 1, 0, 0, 1, 0, 0)  # It is measured again.


def _in_reading_order(layer: pypdfium2.PdfTextPage) -> str:
    """Right-to-left text, mended by where its letters stand on the page.

    PDFium turns a line round, and with it the letters that share one glyph. In a PDF that a browser
    printed, it leaves some words as they were drawn, from left to right.
    """
    codes = (raw.FPDFText_GetUnicode(layer, number) for number in range(layer.count_chars()))
    text = "".join(chr(code) if 0 < code <= sys.maxunicode else " " for code in codes)

    def glyphs_of(word: re.Match[str]) -> list[tuple[float, str]]:
        runs = groupby(range(*word.span()), layer.get_charbox)
        return [(box[0] + box[2], "".join(text[n] for n in run)) for box, run in runs]

    words = {word.start(): glyphs_of(word) for word in _RIGHT_TO_LEFT.finditer(text)}
    # A font that maps to presentation forms gives its ligatures the right way round.
    step = 1 if any(each in _LIGATURES for word in words.values() for _, each in word) else -1

    def ordered(word: re.Match[str]) -> str:
        glyphs = words[word.start()]
        if glyphs[0][0] < glyphs[-1][0] and not raw.FPDFText_GetCharAngle(layer, word.start()):
            return "".join(letters for _, letters in sorted(glyphs, reverse=True))
        return "".join(letters[::step] for _, letters in glyphs)

    return _with_whole_lines(layer, _RIGHT_TO_LEFT.sub(ordered, text))


def _with_whole_lines(layer: pypdfium2.PdfTextPage, text: str) -> str:
    """PDFium ends a line at each ligature that a browser printed. Rejoin it from the right."""

    def baseline(piece: re.Match[str]) -> int:
        x, y = c_double(), c_double()
        raw.FPDFText_GetCharOrigin(layer, piece.end() - 1, x, y)
        return round(y.value)

    def placed(part: re.Match[str]) -> tuple[float, float, float, str]:
        lefts, bottoms, rights, tops = zip(
            *map(layer.get_charbox, range(*part.span())), strict=True
        )
        return max(rights), min(lefts), max(tops) - min(bottoms), part[0]

    lines = []
    for _, run in groupby(re.finditer(r"[^\r\n]+", text), baseline):
        pieces = list(run)
        line = "\n".join(piece[0] for piece in pieces)
        if len(pieces) > 1 and any(each in line for each in _LIGATURES):
            parts = (part for piece in pieces for part in _PART.finditer(text, *piece.span()))
            boxes = sorted(map(placed, parts), reverse=True)
            space = 0.3 * max(height for _, _, height, _ in boxes)
            line = boxes[0][3]
            for (_, left, _, _), (right, _, _, letters) in pairwise(boxes):
                line += " " * (left - right > space) + letters
        lines.append(line)
    return "\n".join(lines)


def _is_garbled(layer: pypdfium2.PdfTextPage, text: str) -> bool:
    some = range(0, count := layer.count_chars(), count // 40 + 1)
    unmapped = sum(raw.FPDFText_HasUnicodeMapError(layer, number) == 1 for number in some)
    return 3 * unmapped > len(some) or 5 * len(_NOT_TEXT.findall(text)) > len(text)


def _without_furniture(pages: list[list[str]]) -> tuple[list[str], int]:
    """The lines less page numbers and running heads, which would land inside sentences."""

    def shape(line: str) -> str:
        return re.sub(r"\d+", "0", line)

    edges = Counter(
        shape(line) for lines in pages if len(lines) > 4 for line in {lines[0], lines[-1]}
    )

    def is_furniture(line: str) -> bool:
        repeats = edges[shape(line)] >= max(3, len(pages) / 3) and line[-1] not in ".!?"
        return repeats or _PAGE_NUMBER.fullmatch(line) is not None

    kept = [
        line
        for lines in pages
        for place, line in enumerate(lines)
        if len(lines) == 1 or 0 < place < len(lines) - 1 or not is_furniture(line)
    ]
    kept = kept or [line for lines in pages for line in lines]
    return kept, sum(map(len, pages)) - len(kept)
