"""RSS and Atom: each item is a document."""

from collections.abc import Mapping

from w2vlab.text.formats.inputs import Input
from w2vlab.text.formats.markup.elements import Elements, Role, roles
from w2vlab.text.formats.markup.html import html_text
from w2vlab.text.formats.markup.parsing import parse_file
from w2vlab.text.formats.markup.xml import PROSE
from w2vlab.text.formats.tables.rows import Table, table_of_records

_BODIES = [("text", name) for name in ("encoded", "content", "description", "summary")]

_MEDIA = {"media:content": "media", "media:description": "caption", "media:title": "media"}
"""These tell of an item's picture or video, and would be taken for its own."""


class _Feed(Elements):
    roles = PROSE | roles(BLOCK="h1 h2 h3 h4 h5 h6 blockquote pre", SKIP="script style")
    default = Role.GLUE
    fields = (
        ("title", "title"),
        ("author", "author/name"),
        ("author", "creator"),
        ("author", "author"),
        *(("date", name) for name in ("pubDate", "published", "issued", "date", "updated")),
        ("category", "category"),
        ("caption", "caption"),
        *_BODIES,
    )

    def __init__(self) -> None:
        super().__init__()
        self.records: list[dict[str, str]] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        super().start(_MEDIA.get(tag, tag), attributes)
        if self.path[-1] in ("item", "entry"):
            self.values.clear()  # Those of the channel.

    def data(self, text: str) -> None:
        """An empty line in escaped HTML or plain text is a paragraph's end."""
        super().data(text.replace("\n\n", "<p>") if self.path[-1:] == ["encoded"] else text)

    def end(self, tag: str) -> None:
        name = self.path[-1]
        super().end(tag)
        if name in ("item", "entry"):
            record = self.metadata()
            record["title"] = " ".join(html_text(record.get("title", "")).split())
            bodies = [each for field in _BODIES for each in self.values.get(field, ())]
            texts = [html_text(body.replace("\n\n", "<p>")).strip() for body in bodies]
            text = max(texts, key=len, default="")
            record["text"] = text or record.pop("caption", "") or record["title"]
            self.records.append(record)


def read_feed(file: Input) -> Table:
    """Of an item's summary and its content the longer is read; failing both, its title."""
    report = parse_file(file, found := _Feed())
    return table_of_records(found.records, report, "text")
