"""Reading all the files of one upload in turn, with the metadata that their names give."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from w2vlab.errors import LabError
from w2vlab.files.unpacking import File, TooMuchError
from w2vlab.progress import Progress, part
from w2vlab.text.formats.detection import read_file
from w2vlab.text.formats.inputs import Input, Upload
from w2vlab.text.formats.tables.rows import Table, documents_of_table
from w2vlab.text.formats.tables.shapes import Shapes, is_undecided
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
