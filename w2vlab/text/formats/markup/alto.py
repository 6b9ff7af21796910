"""ALTO, in which OCR programs write each word of a page as an attribute."""

import re
from collections.abc import Mapping

from w2vlab.text.formats.inputs import Input
from w2vlab.text.formats.markup.parsing import local_name, parse_file
from w2vlab.text.report import Documents, one_document
from w2vlab.text.tokenise.repairs import dehyphenated


class _Alto:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.margins = self.in_margins = 0
        self.broken = self.substituted = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name, part = local_name(tag), attributes.get("SUBS_TYPE")
        self.margins += name in ("TopMargin", "BottomMargin")
        if name == "String" and self.margins:
            self.in_margins += 1
        elif name == "String":
            # Both halves of a hyphenated word may carry the whole of it.
            whole = attributes.get("SUBS_CONTENT") if part == "HypPart1" else None
            if not (part == "HypPart2" and self.substituted):
                word = whole or attributes.get("CONTENT", "")
                self.pieces += [word if self.broken else f" {word}"]
            self.broken, self.substituted = False, bool(whole)
        elif name == "HYP" and self.pieces and not self.margins:
            self.pieces[-1] = self.pieces[-1].rstrip("-¬")
            self.broken = not self.substituted

    def data(self, text: str) -> None:
        """All text outside attributes describes the scan."""

    def end(self, tag: str) -> None:
        name = local_name(tag)
        self.margins -= name in ("TopMargin", "BottomMargin")
        if self.broken or not self.pieces:
            return
        if name == "TextBlock":
            self.pieces.append("\n\n")
        elif name == "TextLine" and self.pieces[-1].endswith(("-", "¬")):
            self.pieces.append("\n")


def read_alto(file: Input) -> Documents:
    report = parse_file(file, found := _Alto())
    if found.in_margins:
        report = report.noting(f"Words in the top and bottom margins left out: {found.in_margins}.")
    # A sentence goes on in the next column or on the next page.
    text = re.sub(r"\n{2,} (\w)", _block_end, "".join(found.pieces))
    return one_document(dehyphenated(re.sub("¬\n *", "", text)).encode(), report)


def _block_end(found: re.Match[str]) -> str:
    is_broken = found.string[found.start() - 1] in "-¬"
    return (("\n" if is_broken else " ") if found[1].islower() else "\n\n") + found[1]
