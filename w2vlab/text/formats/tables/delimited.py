"""CSV, TSV and their kin."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from statistics import mean

from w2vlab.errors import LabError
from w2vlab.files.delimited import SEPARATORS, split_rows
from w2vlab.text.formats.inputs import Input
from w2vlab.text.formats.tables.columns import Row, filled, word_count
from w2vlab.text.formats.tables.exports import as_export
from w2vlab.text.formats.tables.headers import find_header, names_text
from w2vlab.text.formats.tables.rows import Table, reporting, table_of_rows
from w2vlab.text.settings import SEPARATOR_NAMES, ReadSettings

_DECLARED = re.compile(rb'"?sep=(.)"?[,;]*\r?\n')
_NAME = re.compile(r"[^\W\d]\w*( \w+)?")
_SAMPLE_BYTES = 1 << 18
_SAMPLE_ROWS = 100


def read_delimited(file: Input) -> Table:
    text, separator = file.data, _chosen_separator(file.settings)
    if declared := _DECLARED.match(text):
        text = text[declared.end() :]
    if separator is None:
        wanted = file.settings.text_column
        separator = declared[1].decode(errors="replace") if declared else _separator(text, wanted)
    rows = reporting(_rows(text, separator), text.count(b"\n") + 1, file.progress)
    return as_export(table_of_rows(rows, file.report, file.settings, separator or " "), file)


def _chosen_separator(settings: ReadSettings) -> str | None:
    if not settings.separator:
        return None
    separator = SEPARATOR_NAMES.get(settings.separator.lower(), settings.separator)
    if len(separator) > 1 or separator in ('"', "\n", "\r"):
        raise LabError(
            f'the separator must be one character, tab, space or none, not "{separator}"'
        )
    return separator


def is_table(text: bytes, settings: ReadSettings) -> bool:
    """Whether a file that claims to be plain text is a spreadsheet's export.

    It takes a chosen separator in most rows (or any, if a header row is chosen), a header that
    names a text column, or else tabs that set short labels beside a text.
    """
    chosen = _chosen_separator(settings)
    if chosen is None and settings.header_row is not None:
        chosen = _separator(text, settings.text_column)
    if chosen:
        rows = _sample(text, chosen)
        return sum(len(row) > 1 for row in rows) >= 0.7 * len(rows)
    wanted, head = settings.text_column, text[:4000].splitlines()[:10]
    if not any(b"\t" in line.strip() or _could_be_header(line, wanted) for line in head):
        return False
    separator = _separator(text, wanted)
    rows = _sample(text, separator) if separator else []
    if len(rows) < 2:
        return False
    header, start, _ = find_header(rows, wanted)
    body = rows[start:]
    width, regular = Counter(map(len, body or rows)).most_common(1)[0]
    if regular < 0.8 * len(body) or 2 * sum(filled(row) > 1 for row in body) <= len(body):
        return False
    if header and names_text(header, wanted):
        return len(header) == width
    words = [mean(word_count(row[c]) for row in body if len(row) == width) for c in range(width)]
    *labels, longest = sorted(words)
    return separator == "\t" and longest >= 3 and (header is not None or max(labels) <= 2)


def _could_be_header(line: bytes, wanted: str | None) -> bool:
    cells = re.split("[;|,]", line.decode(errors="replace").replace('"', ""))
    return (
        len(cells) > 1 and not any(c.startswith(" ") for c in cells) and names_text(cells, wanted)
    )


def _separator(text: bytes, wanted: str | None) -> str:
    """The separator that gives the most regular table; none if it has one column."""
    scores = {each: _regularity(_sample(text, each), each, wanted) for each in SEPARATORS}
    best = max(scores, key=lambda each: scores[each])
    return best if scores[best][0] > 0.5 else ""


def _regularity(rows: list[Row], separator: str, wanted: str | None) -> tuple[float, int]:
    """The share of rows that have the commonest width, plus one if a header names the text."""
    split = [row for row in rows if len(row) > 1]
    if not split:
        return 0, 0
    width, regular = Counter(map(len, split)).most_common(1)[0]
    header = next((row for row in rows[:10] if names_text(row, wanted)), None)
    # In prose a comma or a semicolon has a space after it, and words before it.
    spaced = sum(row[1][:1].isspace() and word_count(row[0]) > 0 for row in split)
    is_title = rows[1:2] == split[:1] and _are_names(split[0]) and regular > max(1, 2 * spaced)
    if header is rows[0] and len(header) == 1 and not is_title:
        return 0, 0
    has_header = header is not None and len(header) > 1
    has_header |= _are_names(rows[0]) and len(rows[0]) == width and regular == len(rows) > 2
    labelled = mean(word_count(row[0]) for row in split) < 1.5 and regular == len(rows)
    if not has_header and separator in ",;" and spaced > 0.8 * len(split) and not labelled:
        return 0, 0
    titles = min(rows.index(split[0]), 5)
    keyed = sum(row[0].isdigit() for row in split) > 0.8 * len(rows)
    return regular / (len(rows) - titles * (len(split) > 1)) + has_header + keyed / 2, width


def _are_names(cells: Row) -> bool:
    return len(cells) > 1 and all(_NAME.fullmatch(cell.strip(' "')) for cell in cells)


def _sample(text: bytes, separator: str) -> list[Row]:
    rows = (row for row in _rows(text[:_SAMPLE_BYTES], separator) if filled(row))
    return list(islice(rows, _SAMPLE_ROWS))


def _rows(text: bytes, separator: str) -> Iterator[Row]:
    delimiter = separator or "\x1f"
    first = text[:1000].decode(errors="replace").strip().splitlines()[:1]
    padded = any(f"{delimiter} " in line and _are_names(line.split(delimiter)) for line in first)
    lines = io.TextIOWrapper(io.BytesIO(text), "utf-8", "replace", newline="")
    return (row for _, row in split_rows(lines, delimiter, padded))
