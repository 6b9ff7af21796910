"""Vector files out. Every number is written so that it reads back as the same float32."""

import io
import os
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from w2vlab.errors import LabError
from w2vlab.spreadsheets import defused
from w2vlab.vectors.destination import replacing
from w2vlab.vectors.embedding import Embedding
from w2vlab.vectors.packing import COMPRESSIONS, metadata_path
from w2vlab.vectors.rows import some

_NUMBERS_PER_BLOCK = 1 << 18
_BLOCKS_AT_ONCE = 8


def _lines(vectors: np.ndarray, separator: str, words: Sequence[str] = ()) -> Iterator[pa.Buffer]:
    """Blocks of finished lines. Arrow finds each number's shortest spelling, on every core."""
    count, dim = vectors.shape
    step = max(1, _NUMBERS_PER_BLOCK // dim)

    def block(start: int) -> pa.Buffer:
        numbers = pa.array(vectors[start : start + step].ravel()).cast(pa.string())
        bounds = np.arange(0, len(numbers) + 1, dim, dtype=np.int32)
        lines = pc.binary_join(pa.ListArray.from_arrays(bounds, numbers), separator)
        if words:
            labels = pa.array(words[start : start + step], pa.string())
            lines = pc.binary_join_element_wise(labels, lines, separator)
        lines = pc.binary_join_element_wise(lines, "", "\n")
        return lines.buffers()[2][: pc.sum(pc.binary_length(lines)).as_py()]

    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        starts = range(0, count, step)
        for first in range(0, len(starts), _BLOCKS_AT_ONCE):
            yield from pool.map(block, starts[first : first + _BLOCKS_AT_ONCE])


def _write_lines(file: IO[bytes], lines: Iterator[pa.Buffer]) -> None:
    for block in lines:
        file.write(memoryview(block))


def _write_word2vec(embedding: Embedding, file: IO[bytes]) -> None:
    file.write(b"%d %d\n" % embedding.vectors.shape)
    _write_lines(file, _lines(embedding.vectors, " ", embedding.words))


def _write_glove(embedding: Embedding, file: IO[bytes]) -> None:
    _write_lines(file, _lines(embedding.vectors, " ", embedding.words))


def _write_binary(embedding: Embedding, file: IO[bytes]) -> None:
    file.write(b"%d %d\n" % embedding.vectors.shape)
    rows = zip(embedding.words, embedding.vectors.astype("<f4", copy=False), strict=True)
    file.writelines(b"%b %b\n" % (word.encode(), vector.tobytes()) for word, vector in rows)


def _column_names(embedding: Embedding) -> list[str]:
    return ["word", *(f"d{i + 1}" for i in range(embedding.dim))]


def _write_csv(embedding: Embedding, file: IO[bytes]) -> None:
    file.write((",".join(_column_names(embedding)) + "\n").encode("utf-8-sig"))
    cells = ['"' + defused(word).replace('"', '""') + '"' for word in embedding.words]
    _write_lines(file, _lines(embedding.vectors, ",", cells))


def _write_parquet(embedding: Embedding, file: IO[bytes]) -> None:
    from pyarrow import parquet

    columns = [pa.array(embedding.words, pa.string()), *embedding.vectors.T]
    table = pa.table(columns, names=_column_names(embedding))
    parquet.write_table(table, file, row_group_size=1 << 16, use_dictionary=False)


def _projector_metadata(embedding: Embedding) -> bytes:
    """Always two columns: the Projector skips a line that is only a blank-looking word."""
    counted = embedding.counts is not None
    values = range(1, len(embedding) + 1) if embedding.counts is None else embedding.counts.tolist()
    lines = (f"{word}\t{value}\n" for word, value in zip(embedding.words, values, strict=True))
    return f"word\t{'count' if counted else 'rank'}\n{''.join(lines)}".encode()


def _write_projector(embedding: Embedding, file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w") as archive:
        with archive.open("vectors.tsv", "w", force_zip64=True) as member:
            _write_lines(member, _lines(embedding.vectors, "\t"))
        archive.writestr(zipfile.ZipInfo("metadata.tsv"), _projector_metadata(embedding))


@dataclass(frozen=True)
class Format:
    label: str
    suffix: str
    write: Callable[[Embedding, IO[bytes]], None]
    separators: str = ""
    """Characters that no word can hold in this format."""


FORMATS = {
    "word2vec": Format("word2vec text", ".vec", _write_word2vec, " \r\n"),
    "binary": Format("word2vec binary", ".bin", _write_binary, " \r\n"),
    "glove": Format("GloVe text", ".glove.txt", _write_glove, " \r\n"),
    "projector": Format("Embedding Projector", ".zip", _write_projector, "\t\r\n"),
    "csv": Format("CSV", ".csv", _write_csv),
    "parquet": Format("Parquet", ".parquet", _write_parquet),
}


def format_of(path: Path) -> str:
    """The format that a file name asks for; word2vec text if it asks for none."""
    name = (path.stem if path.suffix.lower() in COMPRESSIONS else path.name).lower()
    suffixes = {each.suffix: key for key, each in FORMATS.items()}
    suffixes |= {".glove": "glove", ".tsv": "projector"}
    return next((key for suffix, key in suffixes.items() if name.endswith(suffix)), "word2vec")


def respelt(embedding: Embedding, format: str) -> tuple[Embedding, tuple[str, ...]]:
    """Join with underscores the words that the format would split, and say which they were."""
    if format not in FORMATS:
        raise LabError(f"The format must be one of {', '.join(FORMATS)}, not {format!r}.")
    chosen, text = FORMATS[format], "".join(embedding.words)
    if not any(separator in text for separator in chosen.separators):
        return embedding, ()
    separator = re.compile(f"[{chosen.separators}]")
    words = tuple(separator.sub("_", word) for word in embedding.words)
    changed = some([word for word in embedding.words if separator.search(word)])
    if clashes := [word for word, times in Counter(words).items() if times > 1]:
        raise LabError(
            f"{chosen.label} cannot hold {changed}, and underscores would give two words "
            f"the spelling {some(clashes)}. Export CSV or Parquet."
        )
    note = f"{chosen.label} cannot hold the white space in {changed}: it became an underscore."
    return replace(embedding, words=words), (note,)


def write_vectors(
    embedding: Embedding, path: str | os.PathLike[str], format: str | None = None
) -> tuple[str, ...]:
    """Write the whole file or none of it, and return a note on any word that was respelt.

    The name gives the format, unless one of FORMATS is named, and may end in .gz, .bz2 or .xz.
    The Projector's two files go into a zip, or side by side where the name ends in .tsv.
    """
    path = Path(path)
    format = format or format_of(path)
    embedding, notes = respelt(embedding, format)
    with ExitStack() as opened:
        if format == "projector" and path.suffix.lower() == ".tsv":
            labels = opened.enter_context(replacing(metadata_path(path)))
            labels.write(_projector_metadata(embedding))
            labels.flush()
            _write_lines(opened.enter_context(replacing(path)), _lines(embedding.vectors, "\t"))
            return notes
        file = opened.enter_context(replacing(path))
        if compression := COMPRESSIONS.get(path.suffix.lower()):
            if format == "projector":
                raise LabError("The Embedding Projector's files need a name in .zip or .tsv.")
            file = opened.enter_context(compression[1](file, "wb"))
        FORMATS[format].write(embedding, file)
    return notes


def export_bytes(embedding: Embedding, format: str) -> tuple[str, bytes]:
    """The suffix and the content of a download."""
    embedding, _ = respelt(embedding, format)
    file = io.BytesIO()
    FORMATS[format].write(embedding, file)
    return FORMATS[format].suffix, file.getvalue()
