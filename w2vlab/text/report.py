"""What a reader makes of one file, and the report of all that happened while a corpus was read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from w2vlab.files.archives import SYSTEM_FILE

_MOST_WARNINGS = 20


@dataclass(frozen=True)
class FileReport:
    name: str
    skipped: str = ""
    """Why the file gave no text; empty if it was read."""
    format: str = ""
    encoding: str = ""
    column: str = ""
    line_ends: str = ""
    documents: int = 0
    notes: tuple[str, ...] = ()

    def noting(self, *notes: str) -> "FileReport":
        return replace(self, notes=(*self.notes, *notes))


@dataclass(frozen=True)
class ReadReport:
    files: tuple[FileReport, ...] = ()
    stop_words_dropped: int = 0
    duplicate_documents: int = 0
    filtered_documents: int = 0
    phrases_merged: int = 0
    long_sentences: int = 0
    """Stretches with no sentence end, which were read whole as several sentences."""


def warnings_of(report: ReadReport) -> list[str]:
    """A line for every file that was skipped, then the first few notes."""
    skipped = [file for file in report.files if file.skipped not in ("", SYSTEM_FILE)]
    lines = [f"Skipped {file.name}: {file.skipped}." for file in skipped]
    notes = [f"{file.name}: {note}" for file in report.files for note in file.notes]
    if len(notes) > _MOST_WARNINGS:
        notes[_MOST_WARNINGS:] = [f"And {len(notes) - _MOST_WARNINGS:,} more notes."]
    return lines + notes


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
