"""From files of any supported kind to a Corpus."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import Any

from w2vlab.errors import CancelledError, LabError
from w2vlab.files.archives import printable
from w2vlab.files.unpacking import File, unpacked
from w2vlab.progress import Progress, part, silent
from w2vlab.text.corpus import Corpus
from w2vlab.text.formats.detection import read_file
from w2vlab.text.formats.markup.fragments import without_html
from w2vlab.text.refining import refined
from w2vlab.text.report import Documents, FileReport
from w2vlab.text.settings import ReadSettings, read_settings
from w2vlab.text.tokenise.building import build_corpus
from w2vlab.vectors.formats.packing import check_encoding

_YEAR = re.compile(r"(?<![^\W_])(?:1[4-9]|20)\d\d(?![^\W_])")


@dataclass(frozen=True)
class Source:
    """An upload or pasted text. Its name helps to tell its format, and is never opened."""

    name: str
    data: bytes | Path


def read_corpus(
    *sources: str | Path | Source,
    name: str | None = None,
    progress: Progress = silent,
    **chosen: Any,
) -> Corpus:
    """Read files, folders, archives or uploads, with any fields of ReadSettings.

    A file that cannot be read is named in the corpus's report, and the rest are read.
    """
    settings = read_settings(chosen)
    check_encoding(settings.encoding)
    if not sources:
        raise LabError("There is no text to read: give at least one file.")
    given = named_sources(sources)
    others = f" and {len(given) - 1:,} more" if len(given) > 1 else ""
    try:
        with unpacked(given, part(progress, 0, 0.05)) as files:
            documents = _documents(files, settings, part(progress, 0.05, 0.95))
            corpus = refined(build_corpus(name or given[0][0] + others, documents, settings))
    except MemoryError:
        raise LabError("There is not enough memory to read this much text.") from None
    progress(1.0, None)
    return corpus


def named_sources(sources: Sequence[str | Path | Source]) -> list[tuple[str, bytes | Path]]:
    """Name each path from the folder they share, which tells 1900/a.txt from 2000/a.txt."""
    paths = {each: _existing(each) for each in sources if not isinstance(each, Source)}
    folders = [path.parent.parts for path in paths.values()]
    shared = len(list(takewhile(lambda parts: len(set(parts)) == 1, zip(*folders, strict=False))))
    return [
        (printable(each.name), each.data)
        if isinstance(each, Source)
        else (printable("/".join(paths[each].parts[shared:])), paths[each])
        for each in sources
    ]


def _existing(source: str | Path) -> Path:
    path = os.path.abspath(os.path.expanduser(source))  # noqa: PTH100, PTH111
    if not os.path.exists(path):  # noqa: PTH110 (Path's own raises if given a long text)
        raise LabError(f"There is no file or folder {printable(str(source)[:200])}.")
    return Path(path)


def _documents(
    files: list[File], settings: ReadSettings, progress: Progress
) -> Iterator[tuple[Documents, Progress]]:
    total, done = sum(file.size for file in files) or 1, 0
    columns = _name_columns([file.name for file in files if not file.skipped])
    for file in files:
        share = part(progress, done / total, (done := done + file.size) / total)
        found = _read(file, settings, part(share, 0, 0.4))
        for number, documents in enumerate(found):
            size = len(documents.texts)
            named = {column: [cell(file.name)] * size for column, cell in columns.items()}
            own = part(
                share, 0.4 + 0.6 * number / len(found), 0.4 + 0.6 * (number + 1) / len(found)
            )
            yield replace(documents, metadata={**named, **documents.metadata}), own


def _read(file: File, settings: ReadSettings, progress: Progress) -> list[Documents]:
    if file.skipped:
        return [Documents(FileReport(file.name, skipped=file.skipped))]
    try:
        found = list(read_file(file.name, file.read(), settings, progress))
    except (CancelledError, MemoryError):
        raise
    except Exception as error:  # Each library has its own errors for a damaged file.
        reason = str(error) if isinstance(error, LabError) else f"it is damaged ({error})"
        return [Documents(FileReport(file.name, skipped=reason))]
    if settings.split_on_spaces:
        return found
    return [without_html(each) if each.report.column else each for each in found]


def _name_columns(names: list[str]) -> dict[str, Callable[[str], str]]:
    """The metadata that file names give, where it tells these files apart."""

    def year(name: str) -> str:
        return ["", *_YEAR.findall(name)][-1]

    columns: dict[str, Callable[[str], str]] = {
        "file": lambda name: PurePosixPath(name).name,
        "folder": lambda name: PurePosixPath(name).parent.name,
    }
    if sum(map(bool, map(year, names))) >= 0.9 * len(names):
        columns["year"] = year
    return {column: cell for column, cell in columns.items() if len(set(map(cell, names))) > 1}
