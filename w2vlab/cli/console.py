"""Results go to stdout and everything else to stderr, both as literal text."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from w2vlab.progress import Progress, silent

if TYPE_CHECKING:
    import pandas as pd


def tell(*messages: str) -> None:
    sys.stdout.flush()  # A log that takes both streams keeps their order.
    for message in messages:
        print(_harmless(message) if sys.stderr.isatty() else message, file=sys.stderr)


def print_table(frame: pd.DataFrame) -> None:
    """A column with nothing in it, such as the counts of imported vectors, is left out."""
    frame = frame.dropna(axis="columns", how="all") if len(frame) else frame
    cells = frame.astype(object).where(frame.notna(), "")
    print_rows(frame.columns, cells.itertuples(index=False))


def print_rows(names: Iterable[str], body: Iterable[Iterable[object]]) -> None:
    """Aligned columns for a person; tab-separated ones for a pipe or a file."""
    rows = [[_cell(value) for value in row] for row in (names, *body)]
    if not sys.stdout.isatty():
        sys.stdout.writelines("\t".join(row) + "\n" for row in rows)
        return
    from rich.cells import cell_len

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        padded = (c + " " * (width - cell_len(c)) for c, width in zip(row, widths, strict=True))
        print("  ".join(padded).rstrip())


@contextmanager
def progress_bar(label: str, lasting: bool = False) -> Iterator[Progress]:
    """A bar on a terminal. A lasting one stays when done, and its last state reaches a log too."""
    if not (lasting or sys.stderr.isatty()):
        yield silent
        return
    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(
        bars.TextColumn(label, markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeRemainingColumn(elapsed_when_finished=True),
        bars.TextColumn("{task.description}"),
        console=Console(stderr=True),
        transient=not lasting,
        auto_refresh=sys.stderr.isatty(),
        refresh_per_second=4,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=1)
        yield lambda done, loss: bar.update(
            task, completed=min(done, 0.999), description=f"loss {loss:.3f}" if loss else None
        )
        bar.update(task, completed=1)


def _cell(value: object) -> str:
    return f"{value:.4f}" if isinstance(value, float) else _harmless(str(value))


def _harmless(text: str) -> str:
    """Spell out control characters, which would break a row or steer the terminal."""
    return "".join(ascii(c)[1:-1] if c < " " or "\x7f" <= c <= "\x9f" else c for c in text)
