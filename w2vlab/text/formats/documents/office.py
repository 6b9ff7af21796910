"""Word documents: paragraphs, tables, text boxes, footnotes and endnotes."""

import io
from typing import Any

import docx
from docx.oxml import parse_xml

from w2vlab.text.report import Documents, FileReport, one_document

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MARKS = {"p": "\n\n", "br": "\n", "cr": "\n", "tab": " ", "ptab": " ", "noBreakHyphen": "-"}
# Second copies: of a text box for older programs, and of text from where it was moved.
_COPIES = ("{*}Fallback", f"{_WORD}moveFrom")


def read_word(data: bytes, report: FileReport) -> Documents:
    document = docx.Document(io.BytesIO(data))
    texts = [_text(document.element)]
    for part in document.part.package.iter_parts():
        kind = part.content_type.removesuffix("+xml").rpartition(".")[2]
        if kind in ("footnotes", "endnotes"):
            texts.append(_text(parse_xml(part.blob)))
        elif kind in ("header", "footer", "comments") and _text(parse_xml(part.blob)).strip():
            note = "Page headers, footers and comments were left out."
            report = report if note in report.notes else report.noting(note)
    return one_document("\n\n".join(texts).encode(), report)


def _text(root: Any) -> str:
    for copy in list(root.iter(*_COPIES)):
        copy.clear()
    elements = root.iter(f"{_WORD}t", *(_WORD + tag for tag in _MARKS))
    return "".join(_MARKS.get(each.tag.removeprefix(_WORD)) or each.text or "" for each in elements)
