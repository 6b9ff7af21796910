"""EPUB: the chapters that its spine names, in that order."""

import posixpath
from collections.abc import Mapping
from urllib.parse import unquote

from w2vlab.errors import LabError
from w2vlab.files.archives import Member
from w2vlab.prose import listed
from w2vlab.text.formats.decoding import decoded
from w2vlab.text.formats.documents.office import blocks_of, parts_of, properties_of
from w2vlab.text.formats.documents.plain import as_book
from w2vlab.text.formats.inputs import Input
from w2vlab.text.formats.markup.html import html_text
from w2vlab.text.formats.markup.parsing import Attributes, parse_leniently
from w2vlab.text.report import Documents


def read_epub(file: Input) -> Documents:
    parts, report = parts_of(file.data), file.report

    def elements(name: str, tag: str) -> list[Mapping[str, str]]:
        target = Attributes()
        parse_leniently(b"".join(blocks_of(parts[name])) if name in parts else b"", target)
        return [attributes for each, attributes in target.found if each == tag]

    roots = [each.get("full-path", "") for each in elements("META-INF/container.xml", "rootfile")]
    package = [*roots, *(name for name in parts if name.endswith(".opf")), ""][0]
    items = {each.get("id"): each for each in elements(package, "item")}
    spine = [items.get(each.get("idref"), {}) for each in elements(package, "itemref")]
    chapters = [
        posixpath.normpath(posixpath.join(posixpath.dirname(package), unquote(item["href"])))
        for item in spine
        if "href" in item and "nav" not in item.get("properties", "").split()
    ] or [name for name in parts if name.endswith(("html", "htm"))]
    locked = elements("META-INF/encryption.xml", "CipherReference")
    if {unquote(each.get("URI", "")) for each in locked} & set(chapters):
        raise LabError("it is encrypted against copying (DRM)")
    if missing := [name for name in chapters if name not in parts]:
        report = report.noting(f"Chapters that are missing from the file: {listed(missing)}.")
    if any("nav" in item.get("properties", "").split() for item in spine):
        report = report.noting("Its table of contents was left out.")
    texts = []
    for number, name in enumerate(dict.fromkeys(chapters)):
        file.progress(number / len(chapters), None)
        texts += [_chapter(parts[name], file)] if name in parts else []
    return as_book("\n\n".join(texts).encode(), report, properties_of(parts.get(package)))


def _chapter(part: Member, file: Input) -> str:
    data = b"".join(blocks_of(part))
    return html_text(decoded(data, file.report)[0].decode(errors="replace")) if data else ""
