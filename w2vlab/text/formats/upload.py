"""Reading all the files of one upload in turn. Tables of one shape share one text column."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from w2vlab.errors import LabError
from w2vlab.files.unpacking import File, TooMuchError
from w2vlab.progress import Progress, part
from w2vlab.text.formats.detection import read_file
from w2vlab.text.formats.inputs import Input, Upload
from w2vlab.text.formats.tables.columns import is_text_name, likeliest_text
from w2vlab.text.formats.tables.rows import Table, documents_of_table
from w2vlab.text.report import Documents, FileReport
from w2vlab.text.settings import ReadSettings

_YEAR = re.compile(r"(?<![^\W_])(?:1[4-9]|20)\d\d(?![^\W_])")
_LOOK_AHEAD = 8 << 20
"""Tables wait for about this many bytes of later files before their text column is chosen."""
_LEAST_SIZE = 4096

_Waiting = tuple[Table | Documents, File, Progress]


def read_files(
    files: list[File], settings: ReadSettings, progress: Progress
) -> Iterator[tuple[Documents, Progress]]:
    """Each file's documents, with the share of the progress that is left for their words."""
    upload, shapes = Upload(files, sum(file.size for file in files)), Shapes()
    columns = _name_columns([file.name for file in files if not file.skipped])
    for batch in _batches(files, settings, upload, _never_falling(progress)):
        found = [each for each, _, _ in batch]
        found = found if settings.text_column else shapes.settled(found)
        for each, (_, file, share) in zip(found, batch, strict=True):
            documents = _documents(each, settings, upload)
            size = len(documents.texts)
            named = {column: [cell(file.name)] * size for column, cell in columns.items()}
            yield replace(documents, metadata={**named, **documents.metadata}), share


def _batches(
    files: list[File], settings: ReadSettings, upload: Upload, progress: Progress
) -> Iterator[list[_Waiting]]:
    total, done, waiting = upload.size or 1, 0, 0
    batch: list[_Waiting] = []
    for file in files:
        share = part(progress, done / total, (done := done + file.size) / total)
        found = _read(file, settings, upload, part(share, 0, 0.4))
        if any(isinstance(each, Table) for each in found):
            upload.size -= file.size
        step = 0.6 / max(1, len(found))
        batch += [
            (each, file, part(share, 0.4 + number * step, 0.4 + (number + 1) * step))
            for number, each in enumerate(found)
        ]
        waiting += max(file.size, _LEAST_SIZE)
        if waiting > _LOOK_AHEAD or not any(is_undecided(each) for each, _, _ in batch):
            yield batch
            batch, waiting = [], 0
    yield batch


def _read(
    file: File, settings: ReadSettings, upload: Upload, progress: Progress
) -> list[Table | Documents]:
    """A reader turns its library's errors into LabErrors. Any other error is ours, and shows."""
    report = FileReport(file.name, skipped=file.skipped)
    if file.skipped:
        return [Documents(report)]
    try:
        return list(read_file(Input(_bytes(file), report, settings, progress, upload)))
    except TooMuchError:
        raise
    except LabError as error:
        return [Documents(replace(report, skipped=str(error)))]


def _bytes(file: File) -> bytes:
    try:
        return file.read()
    except OSError as error:
        raise LabError(f"it cannot be read ({error.strerror})") from None


def _documents(found: Table | Documents, settings: ReadSettings, upload: Upload) -> Documents:
    try:
        return documents_of_table(found, settings, upload) if isinstance(found, Table) else found
    except TooMuchError:
        raise
    except LabError as error:
        return Documents(replace(found.report, skipped=str(error), notes=()))


def _never_falling(progress: Progress) -> Progress:
    """Looking ahead opens later files before earlier ones are done."""
    highest = 0.0

    def report(done: float, loss: float | None) -> None:
        nonlocal highest
        progress(highest := min(1.0, max(highest, done)), loss)

    return report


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


_MOST_SHAPES = 200


@dataclass
class _Shape:
    names: set[str]
    """The columns of its first table, in lower case."""
    words: Counter[str] = field(default_factory=Counter)
    text: str = ""
    beside_text: set[str] = field(default_factory=set)
    """The columns of those of its tables that have the text column."""


class Shapes:
    """Two tables are of one shape if the narrower shares half of its column names."""

    def __init__(self) -> None:
        self._shapes: list[_Shape] = []

    def settled(self, found: list[Table | Documents]) -> list[Table | Documents]:
        """Choose from these tables together. A choice holds for later tables of its shape."""
        shapes = [self._shape_of(each) if is_undecided(each) else None for each in found]
        for shape, table in zip(shapes, found, strict=True):
            if shape and isinstance(table, Table):
                shape.text = shape.text or likeliest_text(shape.words)
                if shape.text in (names := set(map(str.lower, table.names))):
                    shape.beside_text |= names
        return [
            _with_choice(each, shape) if shape and isinstance(each, Table) else each
            for shape, each in zip(shapes, found, strict=True)
        ]

    def _shape_of(self, table: Table | Documents) -> _Shape:
        assert isinstance(table, Table)
        names = set(map(str.lower, table.names))
        alike = (
            s for s in self._shapes if 2 * len(names & s.names) >= min(len(names), len(s.names))
        )
        if (shape := next(alike, None)) is None:
            self._shapes[_MOST_SHAPES:] = [shape := _Shape(names)]
        if not shape.text:
            shape.words.update({name.lower(): count for name, count in table.words.items()})
        return shape


def is_undecided(found: Table | Documents) -> bool:
    """Columns with no names say nothing of what other files hold in the same place."""
    return (
        isinstance(found, Table)
        and not found.text
        and found.names[-1] != f"column {len(found.names)}"
    )


def _with_choice(table: Table, shape: _Shape) -> Table | Documents:
    names = {name.lower(): name for name in table.names}
    if shape.text == likeliest_text(table.words).lower():
        return table
    if shape.text in names:
        return replace(table, text=[names[shape.text]])
    # In JSON an empty field is often just missing.
    is_record = table.report.format.startswith("JSON") and names.keys() <= shape.beside_text
    if is_record and not any(is_text_name(name) and "." not in name for name in names):
        reason = f'it lacks the field "{shape.text}", which is the text of the files like it'
        return Documents(replace(table.report, skipped=reason))
    return table
