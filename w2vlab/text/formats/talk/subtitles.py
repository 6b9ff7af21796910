"""SubRip and WebVTT: what is said, without cue numbers, timings and styles."""

import re
from dataclasses import replace
from html import unescape

from w2vlab.text.report import Documents, FileReport, one_document
from w2vlab.text.tokenise.lines import APART, has_stops, plain_spaces

SUBTITLES = re.compile(rb"\s*(WEBVTT\b|\d+\s*[\r\n]\d[\d:,.]+ --> \d)")
_CUE = re.compile(r"(?m)^[\d:,.]+ --> .*\n((?:.+\n?)*)")
_STYLE = re.compile(r"<[^<>\n]*>|\{\\[^{}\n]*\}")


def read_subtitles(text: bytes, report: FileReport) -> Documents:
    """A sentence runs on from cue to cue, unless there are no stops to end it."""
    source = re.sub(r"(?m)^ +$", "", plain_spaces(text.decode(errors="replace")))
    cues = [" ".join(unescape(_STYLE.sub("", cue)).split()) for cue in _CUE.findall(source)]
    joined = has_stops(cues)
    report = replace(report, line_ends="joined" if joined else "cues end sentences")
    return replace(one_document((" " if joined else "\n").join(cues).encode(), report), width=APART)
