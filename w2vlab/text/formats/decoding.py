"""From a text file's bytes to UTF-8."""

import codecs
import logging
import re
from dataclasses import replace
from importlib import import_module

from w2vlab.errors import LabError
from w2vlab.text.report import FileReport

_BLOCK = 1 << 20
_EXAMINED = 64 << 20
"""The library makes a copy of what it is shown, up to four times as large."""
_READ_AS = {
    # As in a browser, a name stands for the Windows encoding that extends it.
    **{"ISO-8859-1": "cp1252", "ISO-8859-9": "cp1254", "TIS-620": "cp874", "SHIFT_JIS": "cp932"},
    # The library names these far more often for Western text than anyone saves text in them.
    **dict.fromkeys(("MACCENTRALEUROPE", "IBM852", "ISO-8859-10"), "cp1252"),
    # Python has no codec for these.
    **dict.fromkeys(("VISCII", "EUC-TW", "ISO-2022-CN"), "cp1252"),
}
_CONTROLS = bytes([*range(9), *range(14, 27)])

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # Damage gets a note instead.


def without_colours(data: bytes) -> bytes:
    """Drop the codes that colour a terminal's output."""
    return re.sub(rb"\x1b\[[\d;]*[mK]", b"", data) if b"\x1b" in data else data


def decoded(
    data: bytes, report: FileReport, encoding: str | None = None
) -> tuple[bytes, FileReport]:
    """The text, and the report with its encoding. Undecodable bytes are counted there."""
    data = without_colours(data)
    name = codecs.lookup(encoding or _detected(data)).name
    if name.startswith("cp125"):  # As Windows has them, with no byte left undefined.
        import_module("ftfy.bad_codecs")
    decoder = codecs.getincrementaldecoder(re.sub("^(?=cp125)", "sloppy-", name))("replace")
    pieces, damaged = [], 0
    for at in range(0, len(data), _BLOCK):
        text = decoder.decode(data[at : at + _BLOCK], at + _BLOCK >= len(data))
        damaged += text.count("\ufffd")
        if name != "utf-8":
            pieces.append(text.encode(errors="replace"))
    utf8 = (data if name == "utf-8" else b"".join(pieces)).removeprefix(codecs.BOM_UTF8)
    if not encoding and _is_binary(utf8[: _BLOCK // 16]):
        raise LabError(
            "it is a binary file, not text (if it is text, set its encoding, such as utf-16-le)"
        )
    report = replace(report, encoding=name)
    if not encoding and not name.startswith("utf"):
        report = report.noting(
            f"It was read as {name}. If its accents look wrong, set the encoding."
        )
    if damaged:
        report = report.noting(f"Characters that are damaged, or not {name}: {damaged:,}.")
    return utf8, report


def _detected(data: bytes) -> str:
    """UnicodeDammit asks cchardet only about bytes that are not valid UTF-8.

    Its findings are used and not its text, which is Windows-1252 if a single byte is damaged.
    """
    from bs4 import UnicodeDammit

    found = UnicodeDammit(data[:_EXAMINED], user_encodings=["utf-8"])
    detector = found.detector
    name = detector.sniffed_encoding or detector.chardet_encoding or str(found.original_encoding)
    return _READ_AS.get(name.upper(), name)


def _is_binary(start: bytes) -> bool:
    """Whether it is strewn with control codes. A few, or a run of padding, do not count."""
    start = re.sub(rb"\0{8,}", b"", start) or start
    return len(start) - len(start.translate(None, _CONTROLS)) > 3 + len(start) / 25
