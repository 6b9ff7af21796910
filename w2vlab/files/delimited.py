"""Splitting CSV, TSV and their kin into rows, for texts, vectors and evaluation sets alike."""

import importlib.util
from collections.abc import Iterable, Iterator
from typing import Any

SEPARATORS = "\t;|,"


def _private_csv() -> Any:
    """Our own instance of Python's parser, whose limit on a cell's length nobody else shares."""
    spec: Any = importlib.util.find_spec("_csv")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(2**31 - 1)
    return module


_csv = _private_csv()


def split_rows(
    lines: Iterable[str], separator: str, padded: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """The number of each row's last line, and its cells. `padded` drops spaces after separators.

    Quotes follow RFC 4180, but a line whose stray quote would swallow others is read on its own.
    """
    source = iter(lines)
    in_row: list[str] = []
    put_back: list[str] = []

    def remembered() -> Iterator[str]:
        while (line := put_back.pop() if put_back else next(source, None)) is not None:
            in_row.append(line)
            yield line

    dialect = {"delimiter": separator, "skipinitialspace": padded}
    number = 0
    while True:
        try:
            for row in _csv.reader(remembered(), strict=True, **dialect):
                if len(in_row) > 1 and separator == "\t" and _have_equal_tabs(in_row):
                    break
                number += len(in_row)
                in_row.clear()
                yield number, row
            else:
                return
        except _csv.Error:
            pass
        line = in_row[0]
        put_back += reversed(in_row[1:])
        in_row.clear()
        number += 1
        quote = None if line.count('"') % 2 else '"'
        yield number, next(_csv.reader([line], quotechar=quote, **dialect))


def _have_equal_tabs(lines: list[str]) -> bool:
    """Such lines are whole rows of a file written with no quoting, not one quoted cell."""
    tabs = {line.count("\t") for line in lines if line.strip()}
    return len(tabs) == 1 and tabs != {0}
