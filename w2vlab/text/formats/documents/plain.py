"""Plain text, and Project Gutenberg's books without their header and licence."""

import re
from collections.abc import Mapping

from w2vlab.text.formats.inputs import Input
from w2vlab.text.metadata.dates import iso_date
from w2vlab.text.report import Documents, FileReport, many_documents, one_document
from w2vlab.text.tokenise.chunks import stretches
from w2vlab.text.tokenise.repairs import dehyphenated, is_typeset

_START = re.compile(
    rb"(?i)\*\*\* ?START OF (?:THE|THIS) (?:COPYRIGHTED )?PROJECT GUTENBERG(?:[^*]{0,300}\*+|.*)"
    rb"|\*END\*? ?THE SMALL PRINT.*"
)
_END = re.compile(
    rb"(?i)[\r\n][ *]*END OF (?:THE |THIS )?(?:COPYRIGHTED )?PROJECT GUTENBERG"
    rb"(?! (?-i:[a-df-z]))"
    rb"|\*\*\* ?END OF TH\w+ PROJECT GUTENBERG"
)
_CREDITS = re.compile(
    rb"(?i)\s*(?:Produced|(?:This )?E-?(?:text|book) (?:was )?(?:prepared|produced)) by"
    rb"(?:[^\r\n]+\r?\n){1,8}\r?\n"
)
_FACT = re.compile(r"(?im)^ *(title|author|release date) ?: *(.+(?:\n {4,}[^\s:][^\n:]*$)*)")
_NOTE = "Project Gutenberg's header and licence were left out."
_MARGIN = 40_000


def read_plain(file: Input) -> Documents:
    text, report = file.data, file.report
    if file.settings.text_column:
        report = report.noting("It has no columns, so all of it was read.")
    if is_typeset(text):
        whole = bytearray()
        for stretch in stretches(text):
            file.progress(min(1, len(whole) / len(text)), None)
            whole += dehyphenated(stretch.decode(errors="replace"), keep_lines=True).encode()
        text, report = bytes(whole), report.noting("Words broken at a line end were rejoined.")
    if file.settings.file_format == "text":
        return one_document(text, report)
    return as_book(text, report)


def as_book(text: bytes, report: FileReport, metadata: Mapping[str, str] = {}) -> Documents:
    """One document; or, from Project Gutenberg, one for each book between its two marks."""
    if not (_START.search(text, 0, _MARGIN) and re.search(rb"(?i)gutenberg", text[:_MARGIN])):
        if end := _END.search(text, max(0, len(text) - _MARGIN)):  # Its header was cut by hand.
            text, report = text[: end.start()], report.noting(_NOTE)
        return one_document(text, report, metadata)
    books, position = [], 0
    while start := _START.search(text, position):
        end = _END.search(text, start.end())
        stop = end.start() if end else len(text)
        while later := _START.search(text, start.end(), stop):  # Small print, then the mark.
            if later.start() - start.end() > _MARGIN:
                stop = later.start()
                break
            start = later
        header = text[max(position, start.start() - _MARGIN) : start.start()]
        facts = {
            key.lower(): " ".join(fact.split())
            for key, fact in _FACT.findall(header.decode(errors="replace"))
        }
        if released := facts.pop("release date", ""):
            facts["released"] = iso_date(released.partition("[")[0])
        first = (_CREDITS.match(text, start.end(), stop) or start).end()
        books.append((text[first:stop].decode(errors="replace"), {**facts, **metadata}))
        position = stop
    return many_documents(books, report.noting(_NOTE), "book")
