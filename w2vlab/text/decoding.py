"""From a text file's bytes to UTF-8."""

import codecs
import re
from dataclasses import replace

import chardet

from w2vlab.errors import LabError
from w2vlab.text.report import FileReport

_BLOCK = 1 << 20
_READY = ("utf-8", "ascii")
"""These need no copy."""


def without_colours(data: bytes) -> bytes:
    """Drop the codes that colour a terminal's output."""
    return re.sub(rb"\x1b\[[\d;]*[mK]", b"", data) if b"\x1b" in data else data


def decoded(
    data: bytes, report: FileReport, encoding: str | None = None
) -> tuple[bytes, FileReport]:
    """The text, and the report with its encoding. Undecodable bytes are counted there."""
    data = without_colours(data)
    found = (
        encoding
        or chardet.detect(
            data, max_bytes=len(data) + 1, compat_names=False, exclude_encodings=["hz", "utf-7"]
        )["encoding"]
    )
    if not found:
        raise LabError("it is a binary file, not text (if it is text, set its encoding)")
    name = codecs.lookup(found).name
    decoder = codecs.getincrementaldecoder(name)("replace")
    pieces, damaged = [], 0
    for at in range(0, len(data), _BLOCK):
        text = decoder.decode(data[at : at + _BLOCK], at + _BLOCK >= len(data))
        damaged += text.count("\ufffd")
        if name not in _READY:
            pieces.append(text.encode(errors="replace"))
    report = replace(report, encoding=name)
    if not encoding and not name.startswith(("utf", "ascii")):
        report = report.noting(
            f"It was read as {name}. If its accents look wrong, set the encoding."
        )
    if damaged:
        report = report.noting(f"Characters that are damaged, or not {name}: {damaged:,}.")
    return (data if name in _READY else b"".join(pieces)).removeprefix(codecs.BOM_UTF8), report
