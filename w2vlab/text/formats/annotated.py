"""Annotated corpora with a token on each line: CoNLL-U, and the vertical files of corpus tools."""

import re
from collections.abc import Iterator
from html import unescape

from w2vlab.text.formats.inputs import Input
from w2vlab.text.formats.tables.rows import reporting
from w2vlab.text.metadata.dates import iso_date
from w2vlab.text.report import Documents, many_documents

_CONLLU_TOKEN = re.compile(r"\d+([-.]\d+)?\t[^\t]+(\t[^\t]+){4}\t(\d+|_)(\t[^\t]+){3,}")
_COMMENT = re.compile(r"#\s*(?:meta::)?([\w. ]+?)\s*(?:=\s*(.*))?")
_COMMENT_COLUMNS = {"newdoc id": "id", "speaker_id": "speaker", "dateCreated": "date"} | {
    name: name for name in ("speaker", "author", "title", "date", "genre")
}
_STRUCTURE = re.compile(r'</?([A-Za-z_][\w:.-]*+)((?:"[^"]*"|[^<>\t])*+)>|<[?!].*>')
_ATTRIBUTE = re.compile(r"""([\w:.-]+)=(?:"([^"]*)"|'([^']*)'|(\S+))""")
_DOCUMENTS = {"doc", "text", "article", "file", "post", "speech", "u", "sp"}
_SENTENCES = {"s", "sentence", "p", "paragraph", "head", *_DOCUMENTS}
_PART_OF_SPEECH = re.compile(r"[A-Z][A-Z$:+*@_a-z\d-]*|[^\w\s]+|\$\S")
_END_OF_SENTENCE = "EOS"
"""As MeCab and ChaSen write it."""
_NOTE = "Only the words were read, without their lemmas and tags."


def is_conllu(head: str) -> bool:
    if head.startswith("# global.columns"):
        return True
    tokens = [line for line in head.split("\n", 200)[:-1] if line and line[0] != "#"][:3]
    return bool(tokens) and all(map(_CONLLU_TOKEN.fullmatch, tokens))


def is_vertical(head: str) -> bool:
    """A token on each line, between structure tags or beside a part of speech."""
    lines = [line.strip() for line in head.split("\n", 300)[:-1]]
    tags = [tag[1] for line in lines if (tag := _STRUCTURE.fullmatch(line))]
    rows = [_cells(line) for line in lines if line and not _STRUCTURE.fullmatch(line)]
    if len(rows) < 3:
        return False
    if _END_OF_SENTENCE in lines:
        return all("\t" in line or line in ("", _END_OF_SENTENCE) for line in lines)
    tabbed = sum("\t" in line for line in lines) >= 0.9 * len(rows)
    if _SENTENCES & set(tags):
        # A line of Chinese has no spaces either, but is longer than a word.
        token = re.compile("[^ <]+" if tabbed else "[^\\s<。，]{1,20}")
        tokens = sum(bool(token.fullmatch(row[0])) and (tabbed or len(row) == 1) for row in rows)
        return tokens >= 0.9 * len(rows)
    tagged = [row for row in rows if len(row) == len(rows[-1]) > 1 and " " not in "".join(row)]
    tagged = [row for row in tagged if any(map(_PART_OF_SPEECH.fullmatch, row[1:3]))]
    has_stops = any(row[0] in ".!?。" for row in tagged)
    return len(tagged) >= 0.9 * len(rows) and (has_stops or lines[0].startswith("-DOCSTART-"))


class _Sentences:
    """Gathers tokens into a line for each sentence, and sentences into documents."""

    def __init__(self, file: Input) -> None:
        self.file = file
        self.documents: list[tuple[str, dict[str, str]]] = []
        self.sentences: list[str] = []
        self.tokens: list[str] = []
        self.glued = False

    def lines(self) -> Iterator[str]:
        text = self.file.text()
        lines = reporting(re.finditer("(?m)^.*", text), text.count("\n") + 1, self.file.progress)
        return (line[0].strip() for _, line in lines)

    def add(self, token: str) -> None:
        """Punctuation and clitics rejoin their word. Words stay apart, in Chinese too."""
        joins = self.glued and self.tokens and not self.file.settings.split_on_spaces
        if joins and not (self.tokens[-1][-1:].isalnum() and token.isalnum()):
            self.tokens[-1] += token
        else:
            self.tokens.append(token)
        self.glued = False

    def end_sentence(self) -> None:
        if self.tokens:
            self.sentences.append(" ".join(self.tokens))
            self.tokens = []

    def end_document(self, metadata: dict[str, str]) -> None:
        self.end_sentence()
        if self.sentences:
            dated = {"date": iso_date(metadata["date"])} if "date" in metadata else {}
            self.documents.append(("\n\n".join(self.sentences), metadata | dated))
            self.sentences = []

    def finish(self, metadata: dict[str, str]) -> Documents:
        self.end_document(metadata)
        return many_documents(self.documents, self.file.report.noting(_NOTE))


def read_conllu(file: Input) -> Documents:
    """A contraction such as "du" is read as it was written, and not as its parts."""
    found, metadata = _Sentences(file), dict[str, str]()
    form, last_part = 1, 0
    for line in found.lines():
        if not line:
            found.end_sentence()
            last_part = 0
        elif line[0] == "#":
            key, value = comment.groups("") if (comment := _COMMENT.fullmatch(line)) else ("", "")
            column = _COMMENT_COLUMNS.get(key)
            if key == "global.columns" and "FORM" in value.split():
                form = value.split().index("FORM")
            if key.startswith("newdoc") or (column and metadata.get(column) != value):
                found.end_document(metadata)
                metadata = {} if key.startswith("newdoc") else metadata
                metadata |= {column: value} if column else {}
        elif len(cells := _cells(line)) > form:
            first, _, last = cells[0].partition("-")
            if form and not (first.isdecimal() and int(first) > last_part):
                continue  # A part of a contraction, or an empty node.
            last_part = int(last) if last.isdecimal() else 0
            found.add(cells[form])
            found.glued = "SpaceAfter=No" in cells[-1]
    return found.finish(metadata)


def read_vertical(file: Input) -> Documents:
    """The attributes of <doc>, <text> and their like become metadata."""
    found, attributes = _Sentences(file), dict[str, dict[str, str]]()

    def metadata() -> dict[str, str]:
        return {key: value for each in attributes.values() for key, value in each.items()}

    for line in found.lines():
        if line in ("", _END_OF_SENTENCE):
            found.end_sentence()
        elif line.startswith("-DOCSTART-"):
            found.end_document(metadata())
        elif not (tag := _STRUCTURE.fullmatch(line)):
            found.add(unescape(_cells(line)[0]) if "&" in line else _cells(line)[0])
        elif tag[1] in _DOCUMENTS:
            found.end_document(metadata())
            pairs = _ATTRIBUTE.findall(tag[2])
            attributes[tag[1]] = {
                "speaker" if key == "who" else key: unescape("".join(values))
                for key, *values in pairs
            }
        elif tag[1] in _SENTENCES:
            found.end_sentence()
        elif tag[1] == "g":
            found.glued = True
    return found.finish(metadata())


def _cells(line: str) -> list[str]:
    return line.split("\t") if "\t" in line else line.split()
