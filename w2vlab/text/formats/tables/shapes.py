"""Files of one shape in one upload share one choice of text column."""

from collections import Counter
from dataclasses import dataclass, field, replace

from w2vlab.text.formats.tables.columns import is_text_name, likeliest_text
from w2vlab.text.formats.tables.rows import Table
from w2vlab.text.report import Documents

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
