"""Word and OpenDocument texts, and the zipped parts that they share with workbooks and EPUB."""

import io
import re
from collections.abc import Iterator, Mapping

from w2vlab.errors import LabError
from w2vlab.files.archives import DAMAGE, ENCRYPTED, Member, zip_members
from w2vlab.text.formats.inputs import Input, damaged
from w2vlab.text.formats.markup.elements import Elements, Role, roles
from w2vlab.text.formats.markup.parsing import BLOCK, parse_leniently, parse_strictly
from w2vlab.text.report import Documents, one_document


def parts_of(data: bytes) -> dict[str, Member]:
    try:
        return {member.name: member for member in zip_members(io.BytesIO(data))}
    except DAMAGE as error:
        raise damaged(error) from None


def blocks_of(part: Member) -> Iterator[bytes]:
    """A part's bytes, a few at a time, so that a large one is never whole in memory."""
    if part.skipped == ENCRYPTED:
        raise LabError("it is encrypted: save it without its password")
    try:
        with part.open() as stream:
            while block := stream.read(BLOCK):
                yield block
    except (*DAMAGE, NotImplementedError) as error:
        raise damaged(error) from None


class _DublinCore(Elements):
    fields = (
        ("title", "title"),
        ("author", "initial-creator"),
        ("author", "creator"),
        ("date", "created"),
        ("date", "creation-date"),
        ("date", "date"),
    )
    default = Role.SKIP


def properties_of(part: Member | None) -> dict[str, str]:
    """The title, author and date, which all these formats keep under Dublin Core's names."""
    found = _DublinCore()
    if part:
        parse_leniently(b"".join(blocks_of(part)), found)
    return found.metadata()


_LEFT_OUT = "Page headers, footers and comments were left out."


class _Word(Elements):
    # Fallback and moveFrom hold second copies, and rt a pronunciation.
    roles = roles(
        BLOCK="p",
        LINE="br cr",
        SPACE="tab ptab",
        ASIDE="txbxContent",
        SKIP="Fallback moveFrom del rt oMath pPr rPr",
    )
    default = Role.GLUE

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        super().start(tag, attributes)
        if tag.endswith("noBreakHyphen"):
            super().data("-")

    def data(self, text: str) -> None:
        if self.path and self.path[-1] in ("t", "delText"):
            super().data(text)


class _OpenDocument(Elements):
    roles = roles(
        BLOCK="p h",
        LINE="line-break",
        SPACE="s tab",
        ASIDE="note-body text-box",
        SKIP="annotation tracked-changes note-citation ruby-text title desc binary-data forms "
        "automatic-styles table-of-content-source",
    )
    default = Role.GLUE


def read_word(file: Input) -> Documents:
    parts, readers = parts_of(file.data), list[_Word]()

    def texts(pattern: str) -> list[str]:
        names = [name for name in parts if re.fullmatch(rf"word/(?:{pattern})\d*\.xml", name)]
        readers.extend(found := [_Word() for _ in names])
        return [_text(parts[name], each, file) for name, each in zip(names, found, strict=True)]

    if not (body := texts("document")):
        raise LabError("it is damaged: the part that holds its text is missing")
    text = "\n\n".join([*body, *texts("footnotes"), *texts("endnotes")])
    report = file.report.noting(_LEFT_OUT) if any(texts("header|footer|comments")) else file.report
    if any(each.left_out & {"oMath", "del"} for each in readers):
        report = report.noting("Formulas and deleted text were left out.")
    return one_document(text.encode(), report, properties_of(parts.get("docProps/core.xml")))


def read_open_document(file: Input) -> Documents:
    parts = parts_of(file.data)

    def holds(name: str, pattern: bytes) -> bool:
        return name in parts and any(re.search(pattern, each) for each in blocks_of(parts[name]))

    if holds("META-INF/manifest.xml", rb"encryption-data"):
        raise LabError("it is encrypted: save it without its password")
    if "content.xml" not in parts:
        raise LabError("it is damaged: the part that holds its text is missing")
    text = _text(parts["content.xml"], found := _OpenDocument(), file)
    has_more = "annotation" in found.left_out or holds("styles.xml", rb":(header|footer)><text:")
    report = file.report.noting(_LEFT_OUT) if has_more else file.report
    return one_document(text.encode(), report, properties_of(parts.get("meta.xml")))


def _text(part: Member, found: Elements, file: Input) -> str:
    if fault := parse_strictly(blocks_of(part), found, part.size, file.progress):
        raise LabError(f"it is damaged ({part.name}: {fault})")
    return "\n\n".join(text for text, _ in found.finish())
