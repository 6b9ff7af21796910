"""Streaming XML through lxml, whatever state it is in. No DTD or other file is ever loaded."""

import codecs
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from html import escape, unescape
from html.entities import html5
from types import SimpleNamespace
from typing import Any

from lxml import etree

from w2vlab.progress import Progress, silent
from w2vlab.text.formats.inputs import Input
from w2vlab.text.report import FileReport

BLOCK = 1 << 20
_PROLOGUE = re.compile(rb"(?s)<(?:\?xml\s[^>]*|!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?)>")
_ENTITY = re.compile(rb"""<!ENTITY\s+([\w.-]+)\s+(?:"([^"<]{0,200})"|'([^'<]{0,200})')""")
_FAULT = re.compile(
    rb"(?s)<(?:!\[CDATA\[.*?(?:\]\]>|\Z)|(?![A-Za-z_/!?\x80-\xff]))"
    rb"|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)(?:([\w.-]+);)?"
)
_CONTROLS = bytes.maketrans(bytes(set(range(32)) - {9, 10, 13}), b" " * 29)


@lru_cache(4096)
def local_name(tag: str) -> str:
    """A name without its namespace or prefix."""
    return tag.rpartition("}")[2].rpartition(":")[2]


def parse(blocks: Iterable[bytes], target: Any, size: int = 0, progress: Progress = silent) -> str:
    """Call the target's start, data and end. Returns the first fault that was passed over."""
    calls = {
        name: getattr(target, name) for name in ("start", "data", "end") if hasattr(target, name)
    }
    parser = etree.XMLParser(
        target=SimpleNamespace(**calls, close=tuple),
        recover=True,
        resolve_entities="internal",
        no_network=True,
    )
    try:
        for number, block in enumerate(blocks):
            progress(min(1.0, number * BLOCK / max(1, size)), None)
            parser.feed(block)
        parser.close()
    except etree.XMLSyntaxError as error:
        return str(error)
    faults = parser.feed_error_log.filter_from_fatals()
    return next((f"{fault.message.strip()}, line {fault.line}" for fault in faults), "")


def parse_file(file: Input, target: Any) -> FileReport:
    """Parse a file as people write them: with HTML's entities, bare ampersands or several roots."""
    declared = {name: b"".join(value) for name, *value in _ENTITY.findall(file.data[:BLOCK])}
    unknown: list[str] = []

    def mend(fault: re.Match[bytes]) -> bytes:
        if not (name := fault[1]):
            return {b"&": b"&amp;", b"<": b"&lt;"}.get(fault[0], fault[0])
        if name in declared:
            return escape(unescape(declared[name].decode(errors="replace"))).encode()
        if (letter := html5.get(f"{name.decode()};")) is None:
            unknown.append(name.decode())
        return escape(letter or "").encode()

    xml = _FAULT.sub(mend, _PROLOGUE.sub(b"", file.data)).translate(_CONTROLS)
    if fault := parse(_wrapped(xml), target, len(xml), file.progress):
        report = file.report.noting(f"It is not well-formed, so words may be missing: {fault}.")
    else:
        report = file.report
    if unknown:
        return report.noting(
            f"Undefined entities left out: {len(unknown):,}, such as {unknown[0]}."
        )
    return report


def attributes_of(blocks: Iterable[bytes]) -> list[tuple[str, Mapping[str, str]]]:
    """Each element's name and attributes."""
    found: list[tuple[str, Mapping[str, str]]] = []
    parse(blocks, SimpleNamespace(start=lambda tag, each: found.append((local_name(tag), each))))
    return found


def _wrapped(xml: bytes) -> Iterator[bytes]:
    yield b"<_>"
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    for start in range(0, len(xml), BLOCK):
        yield decoder.decode(xml[start : start + BLOCK]).encode()
    yield b"</_>"
