"""The parts of a document that is a zip: docx, xlsx, OpenDocument and EPUB."""

import io
from collections.abc import Iterator

from w2vlab.errors import LabError
from w2vlab.files.archives import DAMAGE, ENCRYPTED, Member, zip_members
from w2vlab.text.formats.inputs import damaged
from w2vlab.text.formats.markup.elements import Elements, Role
from w2vlab.text.formats.markup.parsing import BLOCK, parse_leniently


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
