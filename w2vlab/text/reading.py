"""From files of any supported kind to a Corpus."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from w2vlab.progress import Progress, silent
from w2vlab.text.building import build_corpus
from w2vlab.text.corpus import Corpus
from w2vlab.text.documents import Documents
from w2vlab.text.refining import refined
from w2vlab.text.report import FileReport
from w2vlab.text.settings import ReadSettings


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes | Path


def read_corpus(
    *sources: str | Path | Source,
    name: str | None = None,
    progress: Progress = silent,
    **chosen: Any,
) -> Corpus:
    """Read files, folders or uploads, with any fields of ReadSettings."""
    given = [s if isinstance(s, Source) else Source(Path(s).name, Path(s)) for s in sources]
    files = (
        (
            Documents(
                FileReport(s.name),
                [s.data if isinstance(s.data, bytes) else s.data.read_bytes()],
                [s.name],
            ),
            progress,
        )
        for s in given
    )
    return refined(build_corpus(name or given[0].name, files, ReadSettings(**chosen)))
