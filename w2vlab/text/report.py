"""What happened while a corpus was read."""

from dataclasses import dataclass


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


@dataclass(frozen=True)
class ReadReport:
    files: tuple[FileReport, ...] = ()
    stop_words_dropped: int = 0
    duplicate_documents: int = 0
    filtered_documents: int = 0
    phrases_merged: int = 0
    long_sentences: int = 0
    """Stretches with no sentence end, which were read whole as several sentences."""
