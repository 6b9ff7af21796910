"""From files of any supported kind, or from texts in memory, to a Corpus."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any

from w2vlab.arguments import explains_arguments
from w2vlab.errors import LabError
from w2vlab.files.archives import printable
from w2vlab.files.unpacking import TooMuchError, unpacked
from w2vlab.progress import Progress, part, silent
from w2vlab.system import free_bytes
from w2vlab.text.corpus import Corpus
from w2vlab.text.formats.inputs import Upload
from w2vlab.text.formats.tables.columns import column_names
from w2vlab.text.formats.tables.rows import SAMPLE_ROWS, Table, documents_of_table
from w2vlab.text.formats.upload import read_files
from w2vlab.text.report import FileReport
from w2vlab.text.settings import read_settings
from w2vlab.text.tokenise.building import build_corpus
from w2vlab.text.tokenise.refining import refined
from w2vlab.vectors.formats.packing import check_encoding

_ALWAYS_FITS = 16 << 20
_NO_MEMORY = "There is not enough memory to read this much text. Read a part, or allow more memory."


@dataclass(frozen=True)
class Source:
    """An upload or pasted text. Its name helps to tell its format, and is never opened."""

    name: str
    data: bytes | Path


@explains_arguments
def read_corpus(
    *sources: str | Path | Source | Iterable[str | Path | Source],
    name: str | None = None,
    progress: Progress = silent,
    **chosen: Any,
) -> Corpus:
    """Read files, folders, archives or uploads, or lists of them, with any fields of ReadSettings.

    A file that cannot be read is named in the corpus's report, and the rest are read.
    """
    settings = read_settings(chosen)
    check_encoding(settings.encoding)
    listed = [
        source
        for each in sources
        for source in ([each] if isinstance(each, str | os.PathLike | Source) else each)
    ]
    if not listed:
        raise LabError("There is no text to read: give at least one file.")
    given = named_sources(listed)
    others = f" and {len(given) - 1:,} more" if len(given) > 1 else ""
    try:
        with unpacked(given, part(progress, 0, 0.05)) as files:
            watched = _within_memory([file.size for file in files], part(progress, 0.05, 0.95))
            documents = read_files(files, settings, watched)
            corpus = refined(build_corpus(name or given[0][0] + others, documents, settings))
    except MemoryError:
        raise LabError(_NO_MEMORY) from None
    progress(1.0, None)
    return corpus


def _within_memory(sizes: list[int], progress: Progress) -> Progress:
    """Stop before memory runs out, since a container or a cluster kills the process unannounced."""
    if sum(sizes) < _ALWAYS_FITS:
        return progress
    margin, looked = 5 * _ALWAYS_FITS + sum(sizes) / 10, 0.0
    if free_bytes() < 3 * max(sizes) + margin:  # A file is decoded in one piece.
        raise TooMuchError(_NO_MEMORY)

    def watched(done: float, loss: float | None) -> None:
        nonlocal looked
        if looked + 0.01 < done < 1:
            looked = done
            if free_bytes() < margin:
                raise TooMuchError(_NO_MEMORY)
        progress(done, loss)

    return watched


@explains_arguments
def from_texts(
    texts: Iterable[Any],
    name: str = "texts",
    progress: Progress = silent,
    **chosen: Any,
) -> Corpus:
    """Read a list or Series of strings, or a DataFrame, with any fields of ReadSettings.

    A DataFrame's text column is found as a file's is, and its other columns become metadata, as
    does an index that holds labels. A missing value is a blank row.
    """
    settings = read_settings(chosen)
    try:
        documents = documents_of_table(_table(texts, name), settings, Upload())
    except TooMuchError:
        raise
    except LabError as error:
        raise LabError(f"Cannot read {name}: {error}.") from None
    return refined(build_corpus(name, [(documents, progress)], settings))


def _table(texts: Any, name: str) -> Table:
    import pandas as pd

    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        raise LabError(f"it is one {type(texts).__name__}, and not a list of strings")
    if isinstance(texts, Mapping):
        raise LabError("it is a dict: make a DataFrame or a Series of it")
    frame: Any = texts
    text = []
    if not isinstance(texts, pd.DataFrame):
        series = texts if isinstance(texts, pd.Series) else pd.Series(list(texts), dtype=object)
        if odd := [each for each in series.dropna().tolist() if not isinstance(each, str)]:
            advice = "For words that are already split, use from_sentences"
            raise LabError(f"it holds a {type(odd[0]).__name__}, not only strings. {advice}")
        text = ["text" if series.name is None else " ".join(str(series.name).split()) or "text"]
        frame = series.to_frame(text[0])
    if frame.empty:
        raise LabError("it is empty")
    if any(frame.index.names) or not frame.index.equals(pd.RangeIndex(len(frame))):
        levels = frame.index.nlevels
        frame = frame.reset_index(allow_duplicates=True)
        frame = frame.iloc[:, [*range(levels, frame.shape[1]), *range(levels)]]
    columns = [cells.astype(str).fillna("").tolist() for _, cells in frame.items()]
    rows: list[Any] = list(zip(*columns, strict=True))
    names = column_names(list(map(str, frame.columns)), len(columns))
    sample = rows[:: len(rows) // SAMPLE_ROWS + 1]
    return Table(FileReport(name, format="table"), names, enumerate(rows, 1), sample, text)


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
