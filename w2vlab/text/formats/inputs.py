"""What every reader is given: one file, and the upload that it came in."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from w2vlab.errors import LabError
from w2vlab.files import unpacking
from w2vlab.files.unpacking import File, TooMuchError
from w2vlab.progress import Progress
from w2vlab.text.report import FileReport
from w2vlab.text.settings import ReadSettings
from w2vlab.text.tokenise.lines import plain_spaces


@dataclass
class Upload:
    """All the files that make one corpus."""

    files: Sequence[File] = ()
    size: int = 0
    """Bytes of text so far: a file counts as its size, and a table as the size of its cells."""
    cache: dict[str, Any] = field(default_factory=dict)
    """What a reader works out once for all the files."""

    def check(self, size: int, name: str) -> None:
        if self.size + size > unpacking.MOST_BYTES:
            raise TooMuchError(unpacking.too_much_text(name))


@dataclass(frozen=True)
class Input:
    data: bytes
    """UTF-8, if the format is a kind of text."""
    report: FileReport
    settings: ReadSettings
    progress: Progress
    upload: Upload

    def text(self) -> str:
        """The text, with every line end as a newline and every kind of space as a space."""
        return plain_spaces(self.data.decode(errors="replace"))

    def named(self, format: str) -> "Input":
        return replace(self, report=replace(self.report, format=format))


def damaged(error: BaseException) -> LabError:
    """For an error by which a library says that a file is not what it should be."""
    return LabError(f"it is damaged ({str(error)[:200]})")
