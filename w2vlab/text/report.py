"""What a reader makes of one file, and the report of all that happened while a corpus was read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from w2vlab.files.archives import SYSTEM_FILE
from w2vlab.text.metadata.columns import MetadataBuilder, rare_columns_note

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
    web_addresses: int = 0
    boilerplate_sentences: int = 0
    doubts: tuple[str, ...] = ()
    """Signs that the text was misread, each with its likely cause and the setting to try."""


def warnings_of(report: ReadReport) -> list[str]:
    """A line for every file that was skipped, the first few notes, then the doubts."""
    skipped = [file for file in report.files if file.skipped not in ("", SYSTEM_FILE)]
    lines = [f"Skipped {file.name}: {file.skipped}." for file in skipped]
    notes = [f"{file.name}: {note}" for file in report.files for note in file.notes]
    if len(notes) > _MOST_WARNINGS:
        notes[_MOST_WARNINGS:] = [f"And {len(notes) - _MOST_WARNINGS:,} more notes."]
    return [*lines, *notes, *general_notes(report), *report.doubts]


def general_notes(report: ReadReport) -> list[str]:
    """The notes that are on no one file."""
    addresses = report.web_addresses
    return [f"Web addresses left out, as they are not words: {addresses:,}."] if addresses else []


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
    columns = {column: [cell] for column, cell in (metadata or {}).items() if cell}
    return Documents(report, [text], [report.name], columns)


def many_documents(
    found: Sequence[tuple[str, Mapping[str, str]]], report: FileReport, unit: str = "part"
) -> Documents:
    """From each text with its metadata. If there are several, each is named "FILE, unit N"."""
    if len(found) < 2:
        text, metadata = found[0] if found else ("", {})
        return one_document(text.encode(errors="replace"), report, metadata)
    builder = MetadataBuilder()
    for _, metadata in found:
        builder.add({column: [cell] for column, cell in metadata.items()}, 1)
    columns, rare = builder.build()
    texts = [text.encode(errors="replace") for text, _ in found]
    sources = [f"{report.name}, {unit} {number}" for number in range(1, len(found) + 1)]
    report = report.noting(rare_columns_note(rare)) if rare else report
    return Documents(report, texts, sources, columns)
