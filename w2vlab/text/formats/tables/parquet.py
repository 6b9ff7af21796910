"""Parquet tables."""

import io
from collections.abc import Iterator
from itertools import chain, islice

import pyarrow as pa
from pyarrow import parquet

from w2vlab.errors import LabError
from w2vlab.prose import listed
from w2vlab.text.formats.inputs import Input, damaged
from w2vlab.text.formats.tables.columns import Row, column_names
from w2vlab.text.formats.tables.records import flattened
from w2vlab.text.formats.tables.rows import SAMPLE_ROWS, Table, reporting

_BATCH = 256
_DAMAGE = (OSError, pa.ArrowInvalid, pa.ArrowNotImplementedError, UnicodeDecodeError)


def read_parquet(file: Input) -> Table:
    try:
        source = parquet.ParquetFile(io.BytesIO(file.data))
        schema = source.schema_arrow
    except _DAMAGE as error:
        raise damaged(error) from None
    unread = [each.name for each in schema if _is_opaque(each.type)]
    if not (wanted := [name for name in schema.names if name not in unread]):
        raise LabError("it holds no text")
    # The fields of a struct become columns with dotted names, as they do in JSON.
    names = _flat(schema.empty_table().select(wanted)).column_names

    def rows() -> Iterator[Row]:
        try:
            for batch in source.iter_batches(_BATCH, columns=wanted):
                file.upload.check(batch.nbytes, file.report.name)
                yield from zip(*map(_cells, _flat(pa.table(batch)).columns), strict=True)
        except _DAMAGE as error:
            raise damaged(error) from None

    numbered = reporting(rows(), source.metadata.num_rows, file.progress)
    first = list(islice(numbered, SAMPLE_ROWS))
    note = [f"Columns of bytes or of vectors were left out: {listed(unread)}."] if unread else []
    sample, names = [row for _, row in first], column_names(names, len(names))
    return Table(file.report.noting(*note), names, chain(first, numbered), sample)


def _is_opaque(kind: pa.DataType) -> bool:
    """Pictures, sound and embeddings."""
    inner = [kind.field(number).type for number in range(kind.num_fields)]
    if inner and not pa.types.is_struct(kind) and pa.types.is_floating(inner[0]):
        return True
    return any(pa.types.is_binary(each) or _is_opaque(each) for each in inner)


def _flat(table: pa.Table) -> pa.Table:
    while any(pa.types.is_struct(each.type) for each in table.schema):
        table = table.flatten()
    return table


def _cells(column: pa.ChunkedArray) -> list[str]:
    if pa.types.is_nested(column.type):
        records = map(flattened, column.to_pylist())
        return [max(record.values(), key=len, default="") for record in records]
    try:
        return [cell or "" for cell in column.cast(pa.large_string()).to_pylist()]
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):  # Bytes that are not text.
        return [""] * len(column)
