"""What a reader makes of one file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from w2vlab.text.report import FileReport


@dataclass(frozen=True)
class Documents:
    report: FileReport
    texts: Sequence[bytes] = ()
    """Each document in UTF-8; none if the file was skipped."""
    sources: Sequence[str] = ()
    metadata: Mapping[str, Sequence[str]] = field(default_factory=dict)
    width: int | None = None
    """The width at which lines wrap, if the format settles it."""


def one_document(
    text: bytes, report: FileReport, metadata: Mapping[str, str] | None = None
) -> Documents:
    columns = {column: [cell] for column, cell in (metadata or {}).items()}
    return Documents(report, [text], [report.name], columns)
