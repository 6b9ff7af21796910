"""From a text file's bytes to UTF-8."""

import codecs
import re
from dataclasses import replace
from importlib import import_module

import cchardet

from w2vlab.errors import LabError
from w2vlab.text.report import FileReport

_BLOCK = 1 << 20
_READY = ("utf-8", "ascii")
"""These need no copy."""
_READ_AS: dict[str | None, str] = {
    # As in a browser, a name stands for the Windows encoding that extends it.
    **{"ISO-8859-1": "cp1252", "ISO-8859-9": "cp1254", "TIS-620": "cp874", "SHIFT_JIS": "cp932"},
    **dict.fromkeys(("HZ-GB-2312", "ISO-2022-CN", "EUC-TW", None), "utf-8"),
    # The library names these far more often for Western text than anyone saves text in them.
    **dict.fromkeys(("maccentraleurope", "IBM852", "IBM865", "VISCII", "Johab"), "cp1252"),
    **dict.fromkeys(("ISO-8859-10", "ISO-8859-16", "GEORGIAN-ACADEMY", "GEORGIAN-PS"), "cp1252"),
}
_CONTROLS = bytes([*range(9), *range(14, 27)])


def without_colours(data: bytes) -> bytes:
    """Drop the codes that colour a terminal's output."""
    return re.sub(rb"\x1b\[[\d;]*[mK]", b"", data) if b"\x1b" in data else data


def decoded(
    data: bytes, report: FileReport, encoding: str | None = None
) -> tuple[bytes, FileReport]:
    """The text, and the report with its encoding. Undecodable bytes are counted there."""
    data = without_colours(data)
    found = encoding or cchardet.detect(data)["encoding"]
    name = codecs.lookup(encoding or _READ_AS.get(found) or str(found)).name
    if name.startswith("cp125"):  # As Windows has them, with no byte left undefined.
        import_module("ftfy.bad_codecs")
    decoder = codecs.getincrementaldecoder(re.sub("^(?=cp125)", "sloppy-", name))("replace")
    pieces, damaged = [], 0
    for at in range(0, len(data), _BLOCK):
        text = decoder.decode(data[at : at + _BLOCK], at + _BLOCK >= len(data))
        damaged += text.count("\ufffd")
        if name not in _READY:
            pieces.append(text.encode(errors="replace"))
    utf8 = (data if name in _READY else b"".join(pieces)).removeprefix(codecs.BOM_UTF8)
    if not encoding and (_is_binary(utf8[: _BLOCK // 16]) or damaged > 4 + len(data) / 3):
        raise LabError(
            "it is a binary file, not text (if it is text, set its encoding, such as utf-16-le)"
        )
    report = replace(report, encoding=name)
    if not encoding and not name.startswith(("utf", "ascii")):
        report = report.noting(
            f"It was read as {name}. If its accents look wrong, set the encoding."
        )
    if damaged:
        report = report.noting(f"Characters that are damaged, or not {name}: {damaged:,}.")
    return utf8, report


def _is_binary(start: bytes) -> bool:
    """Whether it is strewn with control codes. A few, or a run of padding, do not count."""
    start = re.sub(rb"\0{8,}", b"", start) or start
    return len(start) - len(start.translate(None, _CONTROLS)) > 3 + len(start) / 25
