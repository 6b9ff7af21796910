"""Where a table's header is, if it has one, and which column holds its text."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import median

from w2vlab.errors import LabError
from w2vlab.text.metadata import find_column, listed

Row = Sequence[str]

TEXT_NAMES = frozenset(
    "text texts body content contents description message comment comments review reviews "
    "sentence sentences abstract tweet tweets document article post transcript speech utterance "
    "response answer feedback summary notes paragraph passage texte texto testo tekst".split()
)
_OTHER_NAMES = frozenset("id date year label title name author subject category".split())
_MOST_TITLE_ROWS = 20
_FIGURE = re.compile(r"\W{0,3}(?:[A-Z]{1,6}[-_ ]?)?\d[\d\W]*(?:[A-Za-z]{1,3}[\d\W]*){0,2}")
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff]{1,2}")
_WORD = re.compile(r"(?<!\S)[^\s\w]*[^\W\d_]")


def word_count(cell: str) -> int:
    """A quick estimate, in which an address or a code counts once and a number not at all."""
    return len(_WORD.findall(_UNSPACED.sub(" w ", cell[:2000])))


def filled(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())


def names_text(row: Row, wanted: str | None) -> bool:
    """Whether this row holds the wanted column's name, or a usual name of a text column."""
    if any(_is_figure(cell) for cell in row if cell.strip() != wanted):
        return False
    asked = [wanted, *wanted.split(",")] if wanted else []
    return any(find_column(name, row) is not None for name in asked) or any(
        cell.strip().lower() in TEXT_NAMES for cell in row
    )


def find_header(rows: list[Row], wanted: str | None) -> tuple[Row | None, int]:
    """The header, and where the data starts, given the first rows that are not empty."""
    typical = median(map(filled, rows[len(rows) // 2 :]))
    text = _wordiest(rows)
    candidates = []
    for number, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        if filled(row) < min(2, typical):
            continue
        if names_text(row, wanted) and not _recurs(row, rows[number + 1 :]):
            return row, number + 1
        if _stands_out(row, rows[number + 1 :], text, typical):
            candidates.append(number)
        elif cell_of(row, text) and 2 * filled(row) > typical:
            break
    else:
        number = 0
    # A title above a table of one column looks like its data.
    if typical == 1:
        for above, row in enumerate(rows[:4]):
            if filled(row) == 1 and names_text(row, wanted) and not _recurs(row, rows[above + 1 :]):
                return row, above + 1
    if not candidates:
        return None, _first_data(rows, number, text)
    best = max(candidates, key=lambda each: (filled(rows[each]), -each))
    return rows[best], best + 1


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
    words = _words_by_column(rows)
    most = max(words.values(), default=0)
    usual = [
        column
        for column, name in enumerate(names)
        if re.split("[._ ]", name.lower())[-1] in TEXT_NAMES and 3 * words[column] >= most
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


def _words_by_column(rows: list[Row]) -> Counter[int]:
    """Words in each column's different cells, so that a repeated label counts once."""
    words: Counter[int] = Counter()
    for column, cell in dict.fromkeys(item for row in rows for item in enumerate(row)):
        words[column] += word_count(cell)
    return words


def _wordiest(rows: list[Row]) -> int:
    return _words_by_column(rows[-200:]).most_common(1)[0][0]


def _stands_out(row: Row, below: list[Row], text: int, typical: float) -> bool:
    """Whether this row differs from those below it as a header does."""
    below = below[:200]
    if not below or _recurs(row, below):
        return False
    if word_count(cell_of(row, text)) > 3 and (
        cell_of(row, text)[-1] in ".!。" or _repeats(row, below) > 0
    ):
        return False
    for column, cell in enumerate(row):
        cells = [value for each in below if (value := cell_of(each, column))]
        if cell.strip() and cells and sum(map(_is_figure, cells)) >= 0.6 * len(cells):
            return not _is_figure(cell)
    if any(cell.strip().lower() in _OTHER_NAMES for cell in row):
        return True
    name, lengths = cell_of(row, text), [word_count(cell_of(each, text)) for each in below]
    longest = 3 if typical > 1 else 1
    is_short = 0 < word_count(name) <= longest and name[-1] not in ".!?。"
    return is_short and median(lengths) >= 2 * word_count(name) + 2


def _first_data(rows: list[Row], full: int, text: int) -> int:
    """With no header, only what has nothing in the text column, or is short, can be a title."""
    is_data = (
        (text > 0 and cell_of(row, text)) or word_count(cell_of(row, text)) > 8
        for row in rows[:full]
    )
    return next((number for number, data in enumerate(is_data) if data), full)


def _recurs(row: Row, below: list[Row]) -> bool:
    return 2 * _repeats(row, below) >= filled(row)


def _repeats(row: Row, below: list[Row]) -> int:
    """How many of its cells come again in their columns, short of the whole row's repeating."""
    others = [each for each in below[:200] if list(each) != list(row)]
    return sum(
        any(cell_of(each, column) == cell.strip() for each in others)
        for column, cell in enumerate(row)
        if cell.strip()
    )


def _is_figure(cell: str) -> bool:
    """A number, a date or a reference such as INC-204."""
    return len(cell) < 40 and _FIGURE.fullmatch(cell.strip()) is not None


def cell_of(row: Row, column: int) -> str:
    return row[column].strip() if column < len(row) else ""
