"""The text layer of a PDF."""

import re
import threading
from collections import Counter
from contextlib import closing
from dataclasses import replace

import pypdfium2

from w2vlab.errors import LabError
from w2vlab.progress import Progress
from w2vlab.text.filters import listed
from w2vlab.text.report import Documents, FileReport, one_document
from w2vlab.text.tokenise.hyphens import mended

_PDFIUM = threading.Lock()  # It cannot serve two threads at once.
_PAGE_NUMBER = re.compile(r"(?i)[-–\s]*(page )?\d{1,4}( ?(of|/) ?\d+)?[-–\s]*")


def read_pdf(data: bytes, report: FileReport, progress: Progress) -> Documents:
    pages = _pages(data, progress)
    blank = [str(number) for number, lines in enumerate(pages, 1) if not lines]
    if len(blank) == len(pages):
        raise LabError("it has no text, only pictures of pages: a scanned PDF needs OCR first")
    if blank:
        report = report.noting(f"Pages with no text, blank or scanned: {listed(blank)}.")
    lines, furniture = _without_furniture(pages)
    if furniture:
        report = report.noting(f"Page numbers and running heads left out: {furniture:,} lines.")
    width = max(1, sorted(map(len, lines))[int(0.9 * len(lines))])
    text = re.sub("[\ufffe\x02]", "-", mended("\n".join(lines))).encode(errors="replace")
    return replace(one_document(text, report), width=width)


def _pages(data: bytes, progress: Progress) -> list[list[str]]:
    try:
        with _PDFIUM:
            document = pypdfium2.PdfDocument(data)
            count = len(document)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error):
            raise LabError("it is encrypted: save it without its password") from None
        raise
    pages = []
    try:
        for number in range(count):
            with _PDFIUM, closing(document[number]) as page, closing(page.get_textpage()) as layer:
                text = layer.get_text_range()
            pages.append([line.strip() for line in text.splitlines() if line.strip()])
            progress(number / count, None)
    finally:
        with _PDFIUM:
            document.close()
    return pages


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
