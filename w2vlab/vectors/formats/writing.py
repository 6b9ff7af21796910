"""Vector files out. Every number is written so that it reads back as the same float32."""

import io
import os
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

import numpy as np
import orjson

from w2vlab.arguments import explains_arguments
from w2vlab.errors import LabError
from w2vlab.files.archives import COMPRESSIONS
from w2vlab.files.atomic import check_destination, replacing
from w2vlab.files.spreadsheets import escape_formula
from w2vlab.vectors.embedding import Embedding, RunLike, embedding_of
from w2vlab.vectors.formats.packing import metadata_path
from w2vlab.vectors.formats.rows import some


def _numbers(vector: np.ndarray, separator: bytes) -> bytes:
    """A JSON encoder is the quickest way to each float32's shortest exact spelling."""
    listed = orjson.dumps(np.ascontiguousarray(vector), option=orjson.OPT_SERIALIZE_NUMPY)
    return listed[1:-1].replace(b",", separator)


def _lines(words: Iterable[str], vectors: np.ndarray, separator: bytes) -> Iterator[bytes]:
    for word, vector in zip(words, vectors, strict=True):
        yield b"%b%b%b\n" % (word.encode(), separator, _numbers(vector, separator))


def _write_word2vec(embedding: Embedding, file: IO[bytes]) -> None:
    file.write(b"%d %d\n" % embedding.vectors.shape)
    _write_glove(embedding, file)


def _write_glove(embedding: Embedding, file: IO[bytes]) -> None:
    file.writelines(_lines(embedding.words, embedding.vectors, b" "))


def _write_binary(embedding: Embedding, file: IO[bytes]) -> None:
    file.write(b"%d %d\n" % embedding.vectors.shape)
    rows = zip(embedding.words, embedding.vectors.astype("<f4", copy=False), strict=True)
    file.writelines(b"%b %b\n" % (word.encode(), vector.tobytes()) for word, vector in rows)


def _column_names(embedding: Embedding) -> list[str]:
    return ["word", *(f"d{i + 1}" for i in range(embedding.dim))]


def _write_csv(embedding: Embedding, file: IO[bytes]) -> None:
    file.write((",".join(_column_names(embedding)) + "\n").encode("utf-8-sig"))
    cells = ['"' + escape_formula(word).replace('"', '""') + '"' for word in embedding.words]
    file.writelines(_lines(cells, embedding.vectors, b","))


def _write_parquet(embedding: Embedding, file: IO[bytes]) -> None:
    import pyarrow as pa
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


def _write_projector_vectors(embedding: Embedding, file: IO[bytes]) -> None:
    file.writelines(_numbers(vector, b"\t") + b"\n" for vector in embedding.vectors)


def _write_projector(embedding: Embedding, file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w") as archive:
        with archive.open("vectors.tsv", "w", force_zip64=True) as member:
            _write_projector_vectors(embedding, member)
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


def check_export(path: Path, format: str | None = None) -> list[Path]:
    """The files that an export to this path writes, or an error if it cannot."""
    paths = [path]
    if (format or format_of(path)) == "projector":
        if path.suffix.lower() in COMPRESSIONS:
            raise LabError("The Embedding Projector's files need a name in .zip or .tsv.")
        paths += [metadata_path(path)] if path.suffix.lower() == ".tsv" else []
    for each in paths:
        check_destination(each)
    return paths


@explains_arguments
def write_vectors(
    embedding: Embedding | RunLike, path: str | os.PathLike[str], format: str | None = None
) -> tuple[str, ...]:
    """Write the whole file or none of it, and return a note on any word that was respelt.

    The name gives the format, unless one of FORMATS is named, and may end in .gz, .bz2 or .xz.
    The Projector's two files go into a zip, or side by side where the name ends in .tsv.
    """
    embedding = embedding_of(embedding)
    path = Path(path)
    format = format or format_of(path)
    embedding, notes = respelt(embedding, format)
    with ExitStack() as opened:
        if beside := check_export(path, format)[1:]:
            labels = opened.enter_context(replacing(beside[0]))
            labels.write(_projector_metadata(embedding))
            labels.flush()
            _write_projector_vectors(embedding, opened.enter_context(replacing(path)))
            return notes
        file = opened.enter_context(replacing(path))
        if compression := COMPRESSIONS.get(path.suffix.lower()):
            file = opened.enter_context(compression[1](file, "wb"))
        FORMATS[format].write(embedding, file)
    return notes


def export_bytes(embedding: Embedding, format: str) -> tuple[str, bytes]:
    """The suffix and the content of a download."""
    embedding, _ = respelt(embedding, format)
    file = io.BytesIO()
    FORMATS[format].write(embedding, file)
    return FORMATS[format].suffix, file.getvalue()
