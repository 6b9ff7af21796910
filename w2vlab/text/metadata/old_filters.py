"""The filter as release 0.1.0 understood it, so that its runs still find their text.

A built-in corpus is not stored but read again. That release compared as strings whatever it did not
take for numbers, so today's filter may choose other documents by the same words, or refuse them.
"""

import operator
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from w2vlab.errors import LabError
from w2vlab.text.corpus import Corpus
from w2vlab.text.metadata.filters import cells_of
from w2vlab.words.normalise import normalise

_SIGNS: dict[str, Callable[[Any, Any], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "==": operator.eq,
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "~": operator.contains,
}
_CONDITION = re.compile(f"(.+?)({'|'.join(_SIGNS)})(.*)", re.DOTALL)
# In "party=Law and Order" the "and" joins nothing, since no condition follows it.
_AND = re.compile(r"(?:\s+and\s+|;)(?=(?:(?!\sand\s)[^;])*[=<>~])", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")
_ISO_DATE = re.compile(r"\d{4}-\d\d")
_TYPED_DATE = re.compile(r"\d\d?[/.-]\d\d?[/.-]\d+")


def matching_by_old_rules(corpus: Corpus, where: str) -> np.ndarray:
    """Which documents meet every condition. `a|b` allows either value; `~` means "contains"."""
    matching = np.ones(corpus.document_count, bool)
    for condition in _AND.split(where):
        parsed = _CONDITION.fullmatch(condition.strip())
        if not parsed:
            raise LabError(f'The filter "{condition}" is not of the form party=Whig or year<1900.')
        name, sign, value = parsed.groups()
        cells = cells_of(corpus, name)
        wanted = [normalise(each.strip().strip("\"'")) for each in value.split("|")]
        combine = all if sign == "!=" else any
        verdicts = {
            cell: combine(_holds(normalise(cell.strip()), sign, each) for each in wanted)
            for cell in dict.fromkeys(cells)
        }
        matching &= np.fromiter((verdicts[cell] for cell in cells), bool, len(cells))
    return matching


def _holds(cell: str, sign: str, value: str) -> bool:
    compare = _SIGNS[sign]
    if sign == "~":
        return compare(cell, value)
    if _NUMBER.fullmatch(cell) and _NUMBER.fullmatch(value):
        return compare(float(cell), float(value))
    if _ISO_DATE.match(cell) and re.fullmatch(r"\d{4}(-\d\d){0,2}", value):
        return compare(cell[: len(value)], value)  # So date<=2020 takes in all of 2020.
    if sign[0] in "<>" and (date := _TYPED_DATE.match(cell) or _TYPED_DATE.match(value)):
        raise LabError(f'The date "{date[0]}" cannot be put in order. Write dates as 2024-12-31.')
    if sign[0] in "<>" and (not cell or _NUMBER.fullmatch(value) or _ISO_DATE.match(value)):
        return False
    return compare(cell, value)
