"""SubRip, WebVTT, SubViewer and SubStation: what is said, and by whom."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from html import unescape
from itertools import groupby, pairwise

from w2vlab.text.formats.inputs import Input
from w2vlab.text.report import Documents, many_documents
from w2vlab.text.tokenise.lines import APART, has_stops

Cue = list[str]

_TIME = r"\d+:\d[\d:,.]*"
_TIMING = rf"[ \t]*{_TIME}(?:[ \t]*--?>[ \t]*\d.*|,\d+:\d\d:[\d.]+[ \t]*)$"
_OPENING = re.compile(rf"(?m)WEBVTT\b|\[Script Info\]|(?:\d+\s*\n)?(?!\d+:\d\d\s){_TIMING}")
_DIALOGUE = re.compile(r"(?m)^Dialogue:(?:[^,\n]*,){4}([^,\n]*),(?:[^,\n]*,){4}(.*)")
_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s+([^<>\n]+)>")
_STYLE = re.compile(r"<[^<>\n]*>|\{\\[^{}\n]*\}")
_SOUND = re.compile(r"\[[^\[\]\n]*\]|\([A-Z ]+\)|^\([^()\n]*\)$")
_LABEL = re.compile(r"(?:>>|-)? *(\w[^:：\n!?]{0,49}?) ?(?::(?: +|$)|：)")
_SPEAKER = "\0"
"""Stands after a voice's name in a line."""


def is_subtitles(head: str) -> bool:
    return _OPENING.match(head) is not None


def read_subtitles(file: Input) -> Documents:
    """A sentence runs on from cue to cue, unless there are no stops to end it."""
    source, report = file.text().replace(_SPEAKER, ""), file.report
    cues = [cue for lines in _cues(source) if (cue := _plain(lines))]
    new = [_new_lines(before, cue) for before, cue in pairwise([[], *cues])]
    # People repeat themselves too, but not in every other cue.
    rolled = sum(0 < len(" ".join(a)) < len(" ".join(b)) for a, b in zip(new, cues, strict=True))
    if rolled and (4 * rolled >= len(cues) or "><c>" in source):
        cues, report = new, report.noting("Lines that roll on from cue to cue were read once.")
    said = list(_by_speaker(cues))
    if any(_SOUND.search(text) for _, text in said):
        said = [(speaker, _SOUND.sub("", text).strip()) for speaker, text in said]
        report = report.noting("Descriptions of sounds, such as [Music], were left out.")
    joined = has_stops([text for _, text in said])
    turns = [
        ((" " if joined else "\n").join(text for _, text in turn), {"speaker": speaker})
        for speaker, turn in groupby((each for each in said if each[1]), lambda each: each[0])
    ]
    report = replace(report, line_ends="joined" if joined else "cues end sentences")
    return replace(many_documents(turns, report, "turn"), width=APART)


def _cues(source: str) -> Iterator[Cue]:
    if source.lstrip().startswith("[Script Info]"):
        for name, text in _DIALOGUE.findall(source):
            yield re.split(r"\\[Nn]", (f"<v {name}>" if name else "") + text.replace(r"\h", " "))
        return
    blocks = re.split(rf"(?m)^{_TIMING}\n?", source)
    for number, block in enumerate(blocks[1:], 2):
        lines = re.sub(r"(?m)(?<=\n\n)(?:NOTE|STYLE|REGION)\b.*(?:\n.+)*", "", block).splitlines()
        # What stands just above the next timing is that cue's number or name.
        if number < len(blocks) and lines:
            is_apart = len(lines) > 1 and not lines[-2].strip() and any(map(str.strip, lines[:-1]))
            if is_apart or lines[-1].strip().isdecimal() or lines[:-1] == [""]:
                lines.pop()
        yield lines


def _plain(lines: Cue) -> Cue:
    marked = (_VOICE.sub(rf"\n\1{_SPEAKER}", line) for line in lines)
    bare = unescape(_STYLE.sub("", "\n".join(marked))).replace("\xa0", " ")
    return [" ".join(line.split()) for line in bare.split("\n") if line.strip()]


def _new_lines(before: Cue, cue: Cue) -> Cue:
    """Live captions show the last lines again, and may grow a word at a time."""
    for start in range(len(before)):
        shown, text = "\n".join(before[start:]), "\n".join(cue)
        if text == shown or text.startswith((f"{shown}\n", f"{shown} ")):
            return text[len(shown) + 1 :].splitlines()
    return cue


def _by_speaker(cues: list[Cue]) -> Iterator[tuple[str, str]]:
    """Each cue's text, cut where its speaker changes. Someone speaks until another is named."""
    labels = Counter(label[1] for cue in cues for line in cue if (label := _LABEL.match(line)))
    labelled = sum(bool(_LABEL.match(cue[0])) for cue in cues if cue)
    everywhere = len(cues) > 1 and labelled > len(cues) / 2
    speakers = {
        label
        for label, count in labels.items()
        if len(label.split()) <= 6
        and (everywhere or label.isupper() or (label.istitle() and count > 1))
    }
    speaker = ""
    for cue in cues:
        lines = []
        for line in cue:
            if _SPEAKER in line:
                speaker, _, line = line.partition(_SPEAKER)
            elif (label := _LABEL.match(line)) and label[1] in speakers:
                speaker, line = label[1], line[label.end() :]
            lines.append((speaker.strip(), line.strip()))
        for name, run in groupby(lines, lambda each: each[0]):
            yield name, " ".join(line for _, line in run)
