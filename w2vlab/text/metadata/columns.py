"""Gathering the metadata of many documents into columns, in memory that matches what is filled."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

_FREE_CELLS = 10**6
_CELLS_PER_VALUE = 50


def rare_columns(filled: Mapping[str, int], documents: int) -> list[str]:
    """Of a large table that is nearly all gaps, the columns that under 2% of its documents fill."""
    if len(filled) * documents <= _FREE_CELLS + _CELLS_PER_VALUE * sum(filled.values()):
        return []
    return [column for column, count in filled.items() if count * _CELLS_PER_VALUE < documents]


def rare_columns_note(rare: Sequence[str]) -> str:
    return f"Fields that few documents have were left out: {len(rare):,}, such as {rare[0][:60]}."


class MetadataBuilder:
    def __init__(self) -> None:
        self.documents = 0
        self._runs: dict[str, list[tuple[int, Sequence[str]]]] = defaultdict(list)
        self._filled: Counter[str] = Counter()

    def add(self, columns: Mapping[str, Sequence[str]], documents: int) -> None:
        """Add the next documents, which need not have the columns of the earlier ones."""
        for column, cells in columns.items():
            runs = self._runs[column]
            if filled := len(cells) - cells.count(""):
                runs.append((self.documents, cells))
                self._filled[column] += filled
        self.documents += documents

    def build(self) -> tuple[dict[str, list[str]], list[str]]:
        """The columns that hold something, with gaps as empty text; and the rare ones left out."""
        rare = rare_columns(self._filled, self.documents)
        wanted, columns = self._filled.keys() - rare, {}
        for column, runs in self._runs.items():
            if column in wanted:
                cells = columns[column] = [""] * self.documents
                for start, run in runs:
                    cells[start : start + len(run)] = run
        return columns, rare
