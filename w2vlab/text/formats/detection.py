"""Which reader a file needs: by the format setting, else its signature, its name and its look."""

import re
from collections.abc import Iterable
from dataclasses import replace
from importlib import import_module
from pathlib import PurePosixPath

from w2vlab.errors import LabError
from w2vlab.text.formats.annotated import is_conllu, is_vertical
from w2vlab.text.formats.decoding import decoded
from w2vlab.text.formats.documents.office import blocks_of, parts_of
from w2vlab.text.formats.inputs import Input
from w2vlab.text.formats.references import is_references
from w2vlab.text.formats.tables.delimited import is_table
from w2vlab.text.formats.tables.records import is_json
from w2vlab.text.formats.tables.rows import Table
from w2vlab.text.formats.talk.chats import is_whatsapp
from w2vlab.text.formats.talk.subtitles import is_subtitles
from w2vlab.text.report import Documents
from w2vlab.text.tokenise.lines import plain_spaces

READERS = {
    "text": ("text", "documents.plain", "read_plain"),
    "csv": ("table", "tables.delimited", "read_delimited"),
    "json": ("JSON", "tables.records", "read_json"),
    "html": ("HTML", "markup.html", "read_html"),
    "markdown": ("Markdown", "markup.html", "read_markdown"),
    "xml": ("XML", "markup.xml", "read_xml"),
    "tei": ("TEI", "markup.tei", "read_tei"),
    "jats": ("JATS", "markup.jats", "read_jats"),
    "alto": ("ALTO", "markup.alto", "read_alto"),
    "feed": ("feed", "markup.feeds", "read_feed"),
    "conllu": ("CoNLL-U", "annotated", "read_conllu"),
    "vertical": ("vertical", "annotated", "read_vertical"),
    "mail": ("mail", "talk.mail", "read_mail"),
    "whatsapp": ("WhatsApp", "talk.chats", "read_whatsapp"),
    "subtitles": ("subtitles", "talk.subtitles", "read_subtitles"),
    "references": ("references", "references", "read_references"),
    "rtf": ("RTF", "documents.rtf", "read_rtf"),
    "pdf": ("PDF", "documents.pdf", "read_pdf"),
    "docx": ("Word", "documents.office", "read_word"),
    "odt": ("OpenDocument", "documents.office", "read_open_document"),
    "epub": ("EPUB", "documents.epub", "read_epub"),
    "workbook": ("workbook", "tables.workbook", "read_workbook"),
    "parquet": ("Parquet", "tables.parquet", "read_parquet"),
}
"""Each format's name in reports, and its reader, which is imported only when it is needed.

A reader takes an Input and returns Documents, a Table, or a list of them.
"""

_BY_SUFFIX = {
    **dict.fromkeys((".csv", ".tsv", ".tab", ".psv"), "csv"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".vrt", ".vert", ".vertical"), "vertical"),
    **dict.fromkeys((".eml", ".mbox"), "mail"),
}
_BY_ROOT = {
    **dict.fromkeys(("tei", "tei.2", "teicorpus", "teicorpus.2", "bncdoc"), "tei"),
    **dict.fromkeys(("pmc-articleset", "pubmedarticleset", "book-part-wrapper"), "jats"),
    **dict.fromkeys(("rss", "feed"), "feed"),
    "alto": "alto",
    "html": "html",
}
_BY_ELEMENT = {
    "tei": re.compile(r"<(\w+:)?teiHeader[\s>]"),
    "jats": re.compile(r"<(\w+:)?(article|journal)-meta[\s>]|article-type=|//NLM//DTD J"),
    "feed": re.compile(r"purl\.org/rss/1\.0/[\"']"),
}
_PROLOGUE = r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+"
_ROOT = re.compile(rf"(?is){_PROLOGUE}<((?:[\w.-]+:)?([^\W\d][\w.-]*))(?:\s[^<>]*)?>")
_HTML_ROOTS = {"head", "body", "div", "h1", "p", "meta", "table"}
_MAIL = re.compile(rb"\s*(?:From \S.*\n)?((?:[A-Za-z][\w.-]*:.*\n(?:[ \t]+\S.*\n)*){2,})")
_UNSUPPORTED = {
    b"7z\xbc\xaf": "it is a 7z archive: pack it as a zip",
    b"Rar!\x1a": "it is a RAR archive: pack it as a zip",
}
# An earlier result often lies in the folder of texts that it was trained on.
_NUMBER = rb" -?\d+(?:\.\d+)?(?:e[-+]?\d+)?"
_VECTORS = re.compile(
    rb"\d+ \d+\r?\n\S+(?=.*\.)(?:%b){2,} ?\r?\n|\S+(?= -?\d\.)(?:%b){8,} ?\r?\n"
    % (_NUMBER, _NUMBER)
)
_HEAD = 1 << 15


def read_file(file: Input) -> Iterable[Documents | Table]:
    """Read one unpacked file. A LabError's message follows "Cannot read NAME: "."""
    chosen = file.settings.file_format
    format = _binary_format(file.data)
    if not format and chosen == "auto" and _VECTORS.match(file.data[:100_000]):
        raise LabError("it holds word vectors, not text: import it as vectors")
    if not format and chosen in ("auto", "mail") and _is_mail(file.data):
        format = "mail"  # Each part of a message has an encoding of its own.
    if not format:
        text, report = decoded(file.data, file.report, file.settings.encoding)
        file = replace(file, data=text, report=report)
        format = _text_format(file) if chosen == "auto" else chosen
    name, module, reader = READERS[format]
    found = getattr(import_module(f"{__package__}.{module}"), reader)(file.named(name))
    return found if isinstance(found, list) else [found]


def _binary_format(data: bytes) -> str | None:
    if not data:
        raise LabError("it is empty")
    for signature, advice in _UNSUPPORTED.items():
        if data.startswith(signature):
            raise LabError(advice)
    if data[:1024].lstrip().startswith(b"%PDF-"):
        return "pdf"
    if data.startswith(b"PAR1\x15"):
        return "parquet"
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return "workbook"
    return _zip_format(data) if data.startswith(b"PK\3\4") else None


def _zip_format(data: bytes) -> str:
    parts = parts_of(data)
    kind = next(blocks_of(parts["mimetype"]), b"") if "mimetype" in parts else b""
    if b"epub" in kind or "META-INF/container.xml" in parts:
        return "epub"
    if re.search(rb"opendocument\.(text|presentation)", kind):
        return "odt"
    return "docx" if any(name.startswith("word/") for name in parts) else "workbook"


def _text_format(file: Input) -> str:
    head = plain_spaces(file.data[:_HEAD].decode(errors="replace")).lstrip()
    suffix = PurePosixPath(file.report.name).suffix.lower()
    if head.startswith("{\\rtf"):
        return "rtf"
    if is_conllu(head):
        return "conllu"
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    signatures = {
        "vertical": is_vertical,
        "subtitles": is_subtitles,
        "references": is_references,
        "whatsapp": is_whatsapp,
    }
    if format := next((name for name, matches in signatures.items() if matches(head)), None):
        return format
    if _is_mail(head.encode()):
        return "mail"
    if format := _markup_format(file, head, suffix):
        return format
    if is_json(file.data):
        return "json"
    return "csv" if is_table(file.data, file.settings) else "text"


def _markup_format(file: Input, head: str, suffix: str) -> str | None:
    declared = head.startswith("<?xml") or suffix in (".xml", ".nxml", ".tei")
    if re.match(r"(?is)(<\?xml[^>]*>)?\s*(<!--.*?-->\s*)?<!doctype html", head):
        return "html"
    root = _ROOT.match(head)
    name = root[2].lower() if root else ""
    if name in _BY_ROOT and (name != "feed" or b"entry" in file.data):
        return _BY_ROOT[name]
    if name in _HTML_ROOTS and not declared:
        return "html"
    # Text that is already split into words may have <s> and </s> among them.
    closed = root and not file.settings.split_on_spaces
    if not (declared or (root and closed and f"</{root[1]}>".encode() in file.data[-300:])):
        return None
    if name == "article" and re.search(r"<(front|sec)[\s>]", head):
        return "jats"
    return next((format for format, mark in _BY_ELEMENT.items() if mark.search(head)), "xml")


def _is_mail(data: bytes) -> bool:
    if not (headers := _MAIL.match(data[:_HEAD].removeprefix(b"\xef\xbb\xbf"))):
        return False
    names = set(re.findall(rb"(?m)^[\w-]+(?=:)", headers[1].lower()))
    usual = names & {b"to", b"subject", b"date", b"received", b"message-id", b"mime-version"}
    return bool(usual) and (b"from" in names or b"received" in names)
