"""Vector files in. The format is told from the content, never from the name."""

import codecs
import io
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
import pyarrow as pa

from w2vlab.arguments import explains_arguments
from w2vlab.errors import CancelledError, LabError
from w2vlab.files.archives import DAMAGE, Member
from w2vlab.progress import Progress, silent
from w2vlab.prose import counted
from w2vlab.vectors.embedding import Embedding
from w2vlab.vectors.formats.cells import find_list_layout, list_rows
from w2vlab.vectors.formats.models import model2vec_rows, spacy_rows
from w2vlab.vectors.formats.packing import (
    Unpacked,
    check_encoding,
    choose_member,
    files_in,
    open_vector_files,
    peek,
)
from w2vlab.vectors.formats.rows import Batch, Rows, assemble, shown
from w2vlab.vectors.formats.table import delimited_rows, find_layout, parquet_rows
from w2vlab.vectors.formats.word2vec import NUMBER, binary_rows, count_numbers, text_rows
from w2vlab.vectors.formats.wordlists import NUMPY_START, paired_rows

MAX_DIM = 1 << 16

_HEAD = 1 << 20
_SAMPLE_LINES = 20
_HEADER = re.compile(rb"\s*(\d{1,15})[ \t]+(\d{1,15})[ \t\r]*(?:\n|\Z)")
_ENDS_IN_NUMBER = re.compile(rb"[ \t](?:[-+\d.,e]+|nan|-?inf)[ \t\r]*\Z", re.I)
_NOT_TEXT = re.compile(rb"[^\t\n\r -~]")
_OTHER_FILES = {
    rb"\xba\x16\x4f\x2f|.{1,3}\0\0.\0\0\0.\0\0\0": (
        "it is a fastText model, not a table of vectors. Import the .vec file that comes with it."
    ),
    rb"\x80[\x02-\x05]": (
        "it is a Python pickle, such as a gensim model, and opening one can run any code. "
        "Save it from gensim with save_word2vec_format."
    ),
    rb'[\s\[]*\{\s*"[^"]*"\s*:': "it is JSON. Save it as CSV, with a word and its vector a row.",
    rb"(?i)\s*<(!doctype html|html>|html [a-z])": "it is a web page: the download went wrong.",
    rb"version https://git-lfs": "it is a Git LFS pointer, not the file itself. Run git lfs pull.",
}


class Imported(NamedTuple):
    embedding: Embedding
    repairs: tuple[str, ...]
    """A sentence on each thing that was put right or left out."""

    def __repr__(self) -> str:
        return f"Imported({self.embedding!r}, {counted(len(self.repairs), 'repair')})"


@explains_arguments
def read_vectors(
    source: str | os.PathLike[str] | IO[bytes] | Mapping[str, bytes],
    name: str | None = None,
    top: int | None = None,
    progress: Progress = silent,
    *,
    member: str | None = None,
    encoding: str | None = None,
) -> Imported:
    """Read word2vec, GloVe, CSV, Parquet, Projector, NumPy, spaCy or model2vec vectors.

    `source` is a file, a folder, an archive, or several files' contents by name. `name` is what
    messages call it, `top` keeps only the first words, `member` picks one file of several, and
    `encoding` is that of the words where it is not UTF-8.
    """
    path = Path(source) if isinstance(source, str | os.PathLike) else None
    name = name or (path.name or str(path) if path else "the file")
    if top is not None and top < 1:
        raise LabError(f"The number of top words must be at least 1, not {top}.")
    check_encoding(encoding)
    try:
        with ExitStack() as opened, np.errstate(all="ignore"):
            found = _opened(path or source, member, opened)
            return _read(found, top, progress, member, encoding or "UTF-8", opened)
    except CancelledError:
        raise
    except EOFError:
        cause = "it is cut short: the compressed data ends early."
    except (pa.ArrowException, NotImplementedError) as error:
        cause = f"it is damaged or of an unknown kind ({str(error)[:200]})."
    except OSError as error:
        cause = f"{error.strerror or f'it is damaged ({error})'}."
    except (*DAMAGE, UnicodeError) as error:
        cause = f"it is damaged or cut short ({error})."
    except MemoryError:
        cause = "it does not fit in memory. Import only the top words."
    except LabError as error:
        cause = str(error)
    raise LabError(f"Cannot read {name}: {cause}")


def _opened(source: Any, member: str | None, opened: ExitStack) -> Unpacked:
    if isinstance(source, Mapping):
        files = [Member(name, partial(io.BytesIO, data)) for name, data in source.items()]
        return choose_member(files, member if len(files) > 1 else None, "upload")
    if not isinstance(source, Path):
        return Unpacked(source)
    if source.is_dir():
        found = choose_member(files_in(source, "**/*"), member, "folder")
    else:
        beside = {each.name: each for each in files_in(source.parent, "*")}
        found = Unpacked(source.open("rb"), source.name, beside)
    opened.enter_context(found.stream)
    return found


def _read(
    found: Unpacked,
    top: int | None,
    progress: Progress,
    member: str | None,
    encoding: str,
    opened: ExitStack,
) -> Imported:
    file = found.stream = (
        found.stream if found.stream.seekable() else io.BytesIO(found.stream.read())
    )
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    found = open_vector_files(found, member, opened)
    rows = _rows(found)

    def reported(batches: Iterable[Batch]) -> Iterator[Batch]:
        read = 0
        for batch in batches:
            read += len(batch[0])
            done = 1 if file.closed else file.tell() / size
            progress(min(1, max(done, read / top if top else 0)), None)
            yield batch

    rows.batches = reported(rows.batches)
    embedding = assemble(rows, top, encoding)
    return Imported(embedding, (*found.notes, *rows.repairs))


def _rows(found: Unpacked) -> Rows:
    """Tell the format from the first lines, and start reading it."""
    head = peek(stream := found.stream, _HEAD)
    if head.startswith(NUMPY_START) and found.name == "vectors":
        return spacy_rows(found)
    if head.startswith(NUMPY_START) or found.name.endswith(".bytes"):
        return paired_rows(found, stream, head)
    if re.match(rb'.{4}\0{4}\{"', head, re.DOTALL):
        return model2vec_rows(found)
    if head.startswith(b"PAR1\x15"):
        return parquet_rows(stream)
    for start, cause in _OTHER_FILES.items():
        if re.match(start, head, re.DOTALL) and not _HEADER.match(head):
            raise LabError(cause)
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        decoder = codecs.getincrementaldecoder("utf-16")()
        stream, head = _transformed(stream, lambda data: decoder.decode(bytes(data)).encode())
    if b"\r" in head and b"\n" not in head:
        stream, head = _transformed(stream, lambda data: bytes(data).replace(b"\r", b"\n"))
    head = head[len(stream.read(3)) :] if head.startswith(codecs.BOM_UTF8) else head
    if not head.strip():
        raise LabError("it is empty.")
    lines = _sample(head)
    preamble, first_cells = _numbers_alone(lines)
    # Whole numbers in the first column may be words, such as the nodes of a graph.
    fractions = sum(b"." in cell for cell in first_cells) > 1 and not _HEADER.match(head)
    if fractions or (first_cells and found.name.lower().endswith(".tsv") and found.word_list()):
        return paired_rows(found, stream, head[len(stream.read(preamble)) :])
    if header := _HEADER.match(head):
        return _headed_rows(stream, header, _sample(head[len(stream.read(header.end())) :]))
    lists, dim = find_list_layout(head), count_numbers(lines)
    if lists and (lists.names or lists.dim > dim):
        return list_rows(stream, lists)
    return _headless_rows(stream, lines, dim)


def _numbers_alone(lines: list[bytes]) -> tuple[int, list[bytes]]:
    """If the rows hold only numbers: the bytes of any titles above them, and each one's first."""
    preamble, first_cells = 0, list[bytes]()
    for line in lines:
        cells = re.findall(rb'[^\s,;"]+', line)
        numbers = [bool(NUMBER.fullmatch(cell)) for cell in cells]
        counting = len(cells) > 2 and cells == [b"%d" % i for i in range(len(cells))]
        title = not any(numbers) or line.startswith(b"# ") or not (preamble or all(numbers))
        if not first_cells and (counting or title):
            preamble += len(line) + 1
        elif all(numbers):
            first_cells += cells[:1]
        else:
            return 0, []
    return preamble, first_cells


def _transformed(stream: IO[bytes], change: Callable[[Any], bytes]) -> tuple[IO[bytes], bytes]:
    """A stream that is changed as it is read, and its head."""
    changed = io.BufferedReader(pa.TransformInputStream(pa.PythonFile(stream, "r"), change), _HEAD)
    return changed, changed.peek()


def _sample(head: bytes) -> list[bytes]:
    """The first lines, less one that the end of the head may have cut."""
    lines = head.split(b"\n", _SAMPLE_LINES)
    cut = len(lines) > _SAMPLE_LINES or (len(head) > _HEAD // 2 and len(lines) > 1)
    return lines[:-1] if cut else lines


def _headed_rows(stream: IO[bytes], header: re.Match[bytes], lines: list[bytes]) -> Rows:
    promised, dim = int(header[1]), int(header[2])
    if not 0 < dim <= MAX_DIM:
        raise LabError(f"its header gives {dim:,} dimensions; from 1 to {MAX_DIM:,} can be read.")
    filled = [line for line in lines if line.strip()]
    textual = sum(bool(_ENDS_IN_NUMBER.search(line[-80:])) for line in filled)
    if 2 * textual <= len(filled) and count_numbers(filled[:1]) < dim:
        one_row = len(lines[0].partition(b" ")[2]) == 4 * dim
        if one_row or _NOT_TEXT.search(b"".join(filled)):
            return binary_rows(stream, dim, promised)
    return text_rows(stream, dim, promised, first_line=header[0].count(b"\n") + 1)


def _headless_rows(stream: IO[bytes], lines: list[bytes], dim: int) -> Rows:
    layout = find_layout(b"\n".join(lines))
    if layout and sum(layout.numeric) >= dim + (layout.delimiter in ",;"):
        return delimited_rows(stream, layout)
    if not 0 < dim <= MAX_DIM:
        raise LabError(
            f"it is not a vector file: it starts {shown(b' '.join(lines))}, "
            "and not with a word and its numbers on each line."
        )
    return text_rows(stream, dim, None, first_line=1)
