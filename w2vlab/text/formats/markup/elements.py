"""From XML elements to running text and metadata. Each vocabulary says what its elements mean."""

import re
from collections.abc import Mapping
from enum import Enum
from functools import cached_property
from io import StringIO
from typing import ClassVar

from w2vlab.text.formats.markup.parsing import local_name
from w2vlab.text.metadata.dates import iso_date

_PARAGRAPH, _LINE, _JOIN = "\x01", "\x02", "\x03"  # The parsers pass none of these on.


class Role(Enum):
    """What an element does to the text. Each value starts with what is written on either side."""

    GLUE = ("", "may style a part of a word")
    SPACE = (" ", "parts words, and not sentences")
    LINE = (_LINE, "is a line end")
    JOIN = (_JOIN, "is a line end inside a word")
    BLOCK = (_PARAGRAPH, "parts sentences")
    READ = (_PARAGRAPH, "is a block that is read even inside what is skipped")
    ASIDE = (_PARAGRAPH, "is a note, which moves to the end so as not to break its sentence")
    DOCUMENT = (_PARAGRAPH, "is a document of its own")
    SKIP = ("", "is left out")


def roles(**names: str) -> dict[str, Role]:
    """From each role's name to its elements, such as BLOCK="p head"."""
    return {name: Role[role] for role, each in names.items() for name in each.split()}


class Elements:
    """A parser target. It holds the text so far and the open elements, and never a tree."""

    roles: ClassVar[Mapping[str, Role]] = {}
    default = Role.BLOCK
    fields: ClassVar[tuple[tuple[str, str], ...]] = ()
    """Metadata columns, each with "element" or "ancestor/element". The first found is used."""

    def __init__(self) -> None:
        self.path: list[str] = []
        self.left_out: set[str] = set()
        """The skipped elements that held text."""
        self.values: dict[tuple[str, str], list[str]] = {}
        self.documents: list[tuple[str, dict[str, str]]] = []
        self._body, self._asides = StringIO(), StringIO()
        self._out: StringIO | None = self._body
        self._open: list[tuple[Role, StringIO | None, tuple[str, str] | None]] = []
        self._skipping = ""

    def role_of(self, name: str, attributes: Mapping[str, str]) -> Role:
        return self.roles.get(name, self.default)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name, outer = local_name(tag), self._out
        role = self.role_of(name, attributes)
        field = self._field(name) if name in self._fields_by_element else None
        if role is Role.DOCUMENT:
            self.end_document()
        if field:
            self._out = StringIO()
            self._out.write(attributes.get("when", "") + " ")
        elif role is Role.SKIP:
            self._out, self._skipping = None, self._skipping if outer is None else name
        elif role is Role.READ or (role is Role.ASIDE and outer is self._body):
            self._out = self._body if role is Role.READ else self._asides
        self.path.append(name)
        self._open.append((role, outer, field))
        if self._out is not None and role is not Role.GLUE:
            self._out.write(role._value_[0])

    def data(self, text: str) -> None:
        if self._out is not None:
            self._out.write(text)
        elif not text.isspace():
            self.left_out.add(self._skipping)

    def end(self, tag: str) -> None:
        role, outer, field = self._open.pop()
        self.path.pop()
        if self._out is not None:
            if role is not Role.GLUE:
                self._out.write(role._value_[0])
            if field and (value := _tidied(self._out.getvalue())):
                self.values.setdefault(field, []).append(value)
        self._out = outer
        if role is Role.DOCUMENT:
            self.end_document()
            self.values.clear()

    def metadata(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for column, place in self.fields:
            if column not in found and (values := self.values.get((column, place))):
                values = [" ".join(each.split()) for each in values]
                value = "; ".join(dict.fromkeys(values)) if column == "author" else values[0]
                found[column] = iso_date(value) if column == "date" else value
        return found

    def end_document(self, **more: str) -> None:
        if text := _tidied(self._body.getvalue() + _PARAGRAPH + self._asides.getvalue()):
            self.documents.append((text, self.metadata() | more))
        for buffer in (self._body, self._asides):
            buffer.truncate(buffer.seek(0))

    def finish(self) -> list[tuple[str, dict[str, str]]]:
        self.end_document()
        return self.documents

    @cached_property
    def _fields_by_element(self) -> dict[str, list[tuple[str, str]]]:
        found: dict[str, list[tuple[str, str]]] = {}
        for field in self.fields:
            found.setdefault(field[1].rpartition("/")[2], []).append(field)
        return found

    def _field(self, name: str) -> tuple[str, str] | None:
        for field in self._fields_by_element[name]:
            if all(ancestor in self.path for ancestor in field[1].split("/")[:-1]):
                return field
        return None


def _tidied(text: str) -> str:
    text = re.sub(r"[ \t\r\n]{2,}|[\t\r\n]", " ", text)
    if _JOIN in text:
        text = re.sub(f"(?: ?[-¬\u00ad\u2010⸗])? ?{_JOIN}[ {_JOIN}]*", "", text)
    text = re.sub(f" ?{_PARAGRAPH}[ {_PARAGRAPH}]*", "\n\n", text)
    return re.sub(f" ?{_LINE}{_LINE}? ?", "\n", text).strip()
