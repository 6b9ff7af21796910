"""XML of any vocabulary: elements in running text are inline, and the others are blocks."""

import re
from collections.abc import Mapping
from dataclasses import replace

from w2vlab.prose import listed
from w2vlab.text.formats.inputs import Input
from w2vlab.text.formats.markup.elements import Elements, Role, roles
from w2vlab.text.formats.markup.fragments import without_html
from w2vlab.text.formats.markup.parsing import BLOCK, Attributes, local_name, parse_file
from w2vlab.text.formats.tables.rows import Table, table_of_records
from w2vlab.text.report import Documents, many_documents

PROSE = roles(
    BLOCK="p para paragraph s sentence head li item cell td th tr row div sec section",
    GLUE="hi b i u em strong span font italic bold sc sub underline emph emphasis m pc",
    SPACE="w word tok token lb pb cb space gap l sup",
    LINE="br",
    SKIP="binary binary-data",
)
"""What elements of these names mean nearly everywhere."""
_PARAGRAPHS = frozenset("p para paragraph s sentence head l ab u".split())
# An element with text just before it, or just after it.
_AFTER_TEXT = re.compile(rb">[^<>]*?[^<>\s]\s*+<([\w:.-]+)")
_BEFORE_TEXT = re.compile(rb"</([\w:.-]+)>\s*+[^<\s]")


class Prose(Elements):
    """An element with no known role is inline within a paragraph, or if it is ever beside text."""

    roles = PROSE

    def __init__(self, file: Input) -> None:
        super().__init__()
        sample = file.data[:BLOCK]
        names = {*_AFTER_TEXT.findall(sample), *_BEFORE_TEXT.findall(sample)}
        self.inline = {local_name(name.decode()) for name in names}
        self.just_closed = False

    def role_of(self, name: str, attributes: Mapping[str, str]) -> Role:
        if role := self.roles.get(name):
            return role
        if name not in self.inline and _PARAGRAPHS.isdisjoint(self.path):
            return Role.BLOCK
        # Two inline elements side by side, such as a forename and a surname, are two words.
        return Role.SPACE if self.just_closed else Role.GLUE

    def data(self, text: str) -> None:
        self.just_closed = False
        super().data(text)

    def end(self, tag: str) -> None:
        super().end(tag)
        self.just_closed = True


def read_elements(file: Input, found: Elements) -> Documents:
    report = parse_file(file, found)
    if found.left_out:
        report = report.noting(f"Elements left out of the text: {listed(sorted(found.left_out))}.")
    return many_documents(found.finish(), report)


def read_xml(file: Input) -> Documents | Table:
    documents = read_elements(file, Prose(file))
    if size := sum(map(len, documents.texts)):
        if len(file.data) > 50 * size and file.data.count(b"=") > size:
            note = "Only its elements' text was read, though nearly all of it is in attributes."
            documents = replace(documents, report=documents.report.noting(note))
        return without_html(documents)
    # A database's dump holds all of a record in one element's attributes.
    report = parse_file(file, target := Attributes())
    return table_of_records([attributes for _, attributes in target.found], report)
