"""Which reader a file needs: by its first bytes, then its name, then its look."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from w2vlab.errors import LabError
from w2vlab.progress import Progress
from w2vlab.text.decoding import decoded
from w2vlab.text.formats.tables.delimited import is_table, read_delimited
from w2vlab.text.formats.tables.records import is_json, read_records
from w2vlab.text.formats.talk.subtitles import SUBTITLES, read_subtitles
from w2vlab.text.report import Documents, FileReport, one_document
from w2vlab.text.settings import ReadSettings
from w2vlab.text.tokenise.chunks import stretches
from w2vlab.text.tokenise.hyphens import is_typeset, mended

_BY_SUFFIX = {
    **dict.fromkeys((".csv", ".tsv", ".tab", ".psv"), "table"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "JSON"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "HTML"),
    **dict.fromkeys((".md", ".markdown"), "Markdown"),
    ".xml": "XML",
}
_UNSUPPORTED = {
    b"{\\rtf": "it is in RTF: save it as docx or plain text",
    b"7z\xbc\xaf": "it is a 7z archive: pack it as a zip",
    b"Rar!\x1a": "it is a RAR archive: pack it as a zip",
    b"PAR1\x15": "it is a Parquet file: save it as CSV or JSON Lines",
}
_ZIP, _OLD_OFFICE = b"PK\3\4", b"\xd0\xcf\x11\xe0"
_BY_OPENING = {
    "HTML": re.compile(
        rb"(?is)\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html|head|body|div|h1|p)[\s>]"
    ),
    "XML": re.compile(rb"\s*<\?xml\s"),
    "subtitles": SUBTITLES,
}
# An earlier result often lies in the folder of texts that it was trained on.
_NUMBER = rb" -?\d+(?:\.\d+)?(?:e[-+]?\d+)?"
_VECTORS = re.compile(
    rb"\d+ \d+\r?\n\S+(?=.*\.)(?:%b){2,} ?\r?\n|\S+(?= -?\d\.)(?:%b){8,} ?\r?\n"
    % (_NUMBER, _NUMBER)
)


def read_file(
    name: str, data: bytes, settings: ReadSettings, progress: Progress
) -> Iterator[Documents]:
    """The documents of one unpacked file. A LabError's message follows "Cannot read NAME: "."""
    if not data:
        raise LabError("it is empty")
    for mark, advice in _UNSUPPORTED.items():
        if data.startswith(mark):
            raise LabError(advice)
    if _VECTORS.match(data[:100_000]):
        raise LabError("it holds word vectors, not text: import it as vectors")
    if data[:1024].lstrip().startswith(b"%PDF-"):
        from w2vlab.text.formats.documents.pdf import read_pdf

        yield read_pdf(data, FileReport(name, format="PDF"), progress)
    elif data.startswith((_ZIP, _OLD_OFFICE)):
        yield from _read_office(name, data, settings.text_column, progress)
    else:
        text, report = decoded(data, FileReport(name), settings.encoding)
        del data
        yield _read_text(text, report, settings.text_column, progress)


def _read_office(
    name: str, data: bytes, wanted: str | None, progress: Progress
) -> Iterator[Documents]:
    parts = zipfile.ZipFile(io.BytesIO(data)).namelist() if data.startswith(_ZIP) else []
    if any(part.startswith("word/") for part in parts):
        from w2vlab.text.formats.documents.office import read_word

        yield read_word(data, FileReport(name, format="Word"))
    else:
        from w2vlab.text.formats.tables.workbook import read_workbook

        yield from read_workbook(data, FileReport(name, format="workbook"), wanted, progress)


def _read_text(
    text: bytes, report: FileReport, wanted: str | None, progress: Progress
) -> Documents:
    kind = _BY_SUFFIX.get(PurePosixPath(report.name).suffix.lower()) or _by_look(text, wanted)
    report = replace(report, format=kind)
    if kind == "table":
        return read_delimited(text, report, wanted, progress)
    if kind == "JSON":
        return read_records(text, report, wanted, progress)
    if kind == "subtitles":
        return read_subtitles(text, report)
    if kind == "text":
        return _read_plain(text, report, wanted, progress)
    from w2vlab.text.formats.markup import html as markup

    readers = {"HTML": markup.read_html, "XML": markup.read_xml, "Markdown": markup.read_markdown}
    return readers[kind](text, report)


def _read_plain(
    text: bytes, report: FileReport, wanted: str | None, progress: Progress
) -> Documents:
    if wanted:
        report = report.noting("It has no columns, so all of it was read.")
    if is_typeset(text):
        whole = bytearray()
        for stretch in stretches(text):
            progress(min(1, len(whole) / len(text)), None)
            whole += mended(stretch.decode(errors="replace"), keep_lines=True).encode()
        text, report = bytes(whole), report.noting("Words broken at a line end were rejoined.")
    return one_document(text, report)


def _by_look(text: bytes, wanted: str | None) -> str:
    for kind, opening in _BY_OPENING.items():
        if opening.match(text[:4000]):
            return kind
    if is_json(text):
        return "JSON"
    return "table" if is_table(text, wanted) else "text"
