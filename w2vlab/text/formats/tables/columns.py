"""What a table's columns are called, and which of them holds its text."""

import re
from collections import Counter
from collections.abc import Sequence

from w2vlab.errors import LabError
from w2vlab.text.filters import find_column, listed

Row = Sequence[str]

TEXT_NAMES = frozenset(
    "text texts body content contents description message comment comments review reviews "
    "sentence sentences abstract tweet tweets document article post transcript speech utterance "
    "response answer feedback summary notes paragraph passage texte texto testo tekst".split()
)
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff]{1,2}")
_WORD = re.compile(r"(?<!\S)[^\s\w]*[^\W\d_]")


def cell_of(row: Row, column: int) -> str:
    return row[column].strip() if column < len(row) else ""


def word_count(cell: str) -> int:
    """A quick estimate, in which an address or a code counts once and a number not at all."""
    return len(_WORD.findall(_UNSPACED.sub(" w ", cell[:2000])))


def filled(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())


def is_text_name(name: str) -> bool:
    return re.split("[._ ]", name.lower())[-1] in TEXT_NAMES


def column_names(header: Row | None, width: int) -> list[str]:
    """A different name for each column; "column 3" where it has none."""
    names: dict[str, None] = {}
    for number in range(width):
        name = " ".join(cell_of(header or (), number).split()) or f"column {number + 1}"
        names[f"{name} ({number + 1})" if name in names else name] = None
    return list(names)


def text_columns(
    names: list[str], rows: list[Row], wanted: str | None
) -> tuple[list[int], list[str]]:
    """The columns to read, and the names of others that hold much text."""
    if wanted:
        return _named(names, wanted), []
    words = words_by_column(rows)
    most = max(words.values(), default=0)
    usual = [
        column
        for column, name in enumerate(names)
        if is_text_name(name) and 3 * words[column] >= most
    ]
    chosen = max(usual or range(len(names)), key=lambda column: words[column])
    others = [c for c in range(len(names)) if c != chosen and words[c] >= 3 * len(rows) > 0]
    return [chosen], [names[column] for column in others]


def _named(names: list[str], wanted: str) -> list[int]:
    for asked in ([wanted], wanted.split(",")):
        found = [find_column(name, names) or find_column(f"column {name}", names) for name in asked]
        if all(found):
            return [names.index(name) for name in dict.fromkeys(found) if name]
    raise LabError(f'it has no column "{wanted}". Its columns are {listed(names)}')


def words_by_column(rows: list[Row]) -> Counter[int]:
    """Words in each column's different cells, so that a repeated label counts once."""
    words: Counter[int] = Counter()
    for column, cell in dict.fromkeys(item for row in rows for item in enumerate(row)):
        words[column] += word_count(cell)
    return words
