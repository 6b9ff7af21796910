"""How files become words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from w2vlab.errors import LabError
from w2vlab.options import Checked, option, options_of


@dataclass(frozen=True)
class ReadSettings(Checked):
    text_column: str | None = option(
        None, "Text column", "The column or field that holds the text; found unasked if empty."
    )
    keep_case: bool = option(False, "Keep case", "Treat Bank and bank as different words.")
    keep_hyphens: bool = option(False, "Keep hyphenated words", "Treat well-known as one word.")
    split_on_spaces: bool = option(
        False, "Split on spaces only", "For text that is already split into words."
    )
    stop_words: tuple[str, ...] = option((), "Stop words", "Words to leave out.")
    phrases: bool = option(False, "Merge phrases", "Join frequent pairs, such as united_states.")
    drop_duplicates: bool = option(
        False, "Drop duplicate documents", "Keep only the first of documents with the same words."
    )
    where: str | None = option(
        None, "Filter", "Keep the documents whose metadata match, such as party=Whig or year<1900."
    )
    encoding: str | None = option(
        None, "Encoding", "The encoding of text files, such as cp1252; detected if empty."
    )


def read_settings(chosen: Mapping[str, Any]) -> ReadSettings:
    """Settings from keyword arguments, naming any that does not exist."""
    names = [each.name for each in options_of(ReadSettings)]
    if unknown := sorted(chosen.keys() - set(names)):
        raise LabError(f"There is no corpus setting {unknown[0]}. They are {', '.join(names)}.")
    return ReadSettings(**chosen)
