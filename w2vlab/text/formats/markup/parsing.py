"""Feeding XML to a target's start, data and end. No tree is built, and no other file is loaded."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from html import unescape
from html.entities import html5
from typing import Protocol
from xml.parsers import expat

from w2vlab.progress import Progress, silent
from w2vlab.text.formats.inputs import Input
from w2vlab.text.report import FileReport

BLOCK = 1 << 20
_DEEPEST = 100
_TOKEN = re.compile(
    r"""(?s)<(/?)([^\W\d][\w:.-]*+)((?:"[^"<]*"|'[^'<]*'|[^<>])*+)>"""
    r"|<!\[CDATA\[(.*?)(?:\]\]>|\Z)"
    r"|<!--.*?(?:-->|\Z)|<!DOCTYPE[^\[>]*+\[.*?(?:\]\s*>|\Z)|<[?!][^<>]*>"
    r"|([^<]+|<)"
)
_ATTRIBUTE = re.compile(r"""(?<!\S)([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s/]+))""")
_DECLARATION = re.compile(r"""<!ENTITY\s+([\w.-]+)\s+(?:"([^"<]{0,200})"|'([^'<]{0,200})')""")
_REFERENCE = re.compile(r"&(#[\dxX][\da-fA-F]{0,7}|[\w.-]{1,40});")


class Target(Protocol):
    def start(self, tag: str, attributes: Mapping[str, str]) -> None: ...
    def data(self, text: str) -> None: ...
    def end(self, tag: str) -> None: ...


class Attributes:
    """A target that lists the elements that have attributes."""

    def __init__(self) -> None:
        self.found: list[tuple[str, dict[str, str]]] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if attributes:
            self.found.append((local_name(tag), {local_name(k): v for k, v in attributes.items()}))

    def data(self, text: str) -> None: ...
    def end(self, tag: str) -> None: ...


@lru_cache(4096)
def local_name(tag: str) -> str:
    return tag.rpartition(":")[2]


def parse_strictly(
    blocks: Iterable[bytes], target: Target, size: int = 0, progress: Progress = silent
) -> str:
    """For the large parts that office programs write. Returns the fault that ended it, if any."""
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = target.start, target.end
    parser.CharacterDataHandler = target.data
    try:
        for number, block in enumerate(blocks):
            progress(min(1.0, number * BLOCK / max(1, size)), None)
            parser.Parse(block)
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        return str(error)
    return ""


def parse_leniently(data: bytes, target: Target, progress: Progress = silent) -> list[str]:
    """For corpora, which have HTML's entities, bare ampersands, several roots and unclosed tags.

    XML libraries stop at these or, when told to recover, lose most of the text. Returns notes.
    """
    xml = data.translate(None, bytes(range(9))).decode(errors="replace")
    entities = {name: unescape(a + b) for name, a, b in _DECLARATION.findall(xml, 0, BLOCK)}
    undefined: list[str] = []
    path: list[str] = []

    def character(reference: re.Match[str]) -> str:
        name = reference[1]
        if name[0] == "#" or f"{name};" in html5 or name in entities:
            return entities.get(name) or unescape(reference[0])
        undefined.append(name)
        return ""

    def resolved(text: str) -> str:
        return _REFERENCE.sub(character, text) if "&" in text else text

    for number, token in enumerate(_TOKEN.finditer(xml)):
        closes, tag, rest, literal, text = token.groups()
        if not number & 0xFFFF:
            progress(token.start() / len(xml), None)
        if text or literal:
            target.data(literal or resolved(text))
        elif closes:
            while tag in path:  # Whatever is still open inside it ends with it.
                target.end(inner := path.pop())
                if inner == tag:
                    break
        elif tag:
            pairs = _ATTRIBUTE.findall(rest) if rest else ()
            target.start(tag, {key: resolved(a or b or c) for key, a, b, c in pairs})
            if rest.endswith("/") or len(path) > _DEEPEST:
                target.end(tag)
            else:
                path.append(tag)
    notes = [f"Its element {path[0]} never ends, so it may be cut short."] if path else []
    for tag in reversed(path):
        target.end(tag)
    if undefined:
        notes.append(f"Undefined entities left out: {len(undefined):,}, such as {undefined[0]}.")
    return notes


def parse_file(file: Input, target: Target) -> FileReport:
    return file.report.noting(*parse_leniently(file.data, target, file.progress))
