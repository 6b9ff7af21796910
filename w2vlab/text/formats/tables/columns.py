"""What a table's columns are called, and which of them holds its text."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from w2vlab.errors import LabError
from w2vlab.prose import listed
from w2vlab.text.metadata.filters import find_column
from w2vlab.words.rules import UNSPACED_SCRIPTS

Row = Sequence[str]

TEXT_NAMES = frozenset(
    "text texts body content contents description message comment comments review reviews "
    "sentence sentences abstract tweet tweets document article post transcript speech utterance "
    "response answer feedback summary notes paragraph passage texte texto testo tekst "
    "beschreibung bemerkung kommentar commentaire comentario commento текст".split()
)
_UNSPACED = re.compile(f"[{UNSPACED_SCRIPTS}]{{1,2}}")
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


def likeliest_text(words: Mapping[str, int]) -> str:
    """The column with the most words, unless one with a usual name has a third as many."""
    most = max(words.values())
    usual = [name for name, count in words.items() if is_text_name(name) and 3 * count >= most]
    # A record's own text comes before that of what it holds, such as "attachments.text".
    depth = min((name.count(".") for name in usual), default=0)
    outer = [name for name in usual if name.count(".") == depth]
    return max(outer or words, key=lambda name: words[name])


def named_columns(names: list[str], wanted: str) -> list[str]:
    """The columns that a text_column setting names. "body" may stand for "fields.body"."""

    def find(name: str) -> str | None:
        nested = (each for each in names if each.lower().endswith(f".{name.strip().lower()}"))
        numbered = find_column(f"column {name.strip()}", names)
        return find_column(name, names) or numbered or next(nested, None)

    for asked in ([wanted], wanted.split(",")):
        if all(found := list(map(find, asked))):
            return [name for name in dict.fromkeys(found) if name]
    raise LabError(f'it has no column "{wanted}". Its columns are {listed(names)}')


def words_by_column(rows: list[Row]) -> Counter[int]:
    """Words in each column's different cells, so that a repeated label counts once."""
    words: Counter[int] = Counter()
    for column, cell in dict.fromkeys(each for row in rows for each in enumerate(row) if each[1]):
        words[column] += word_count(cell)
    return words
