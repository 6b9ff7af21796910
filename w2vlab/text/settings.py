"""How files become words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from w2vlab.errors import LabError
from w2vlab.options import option, options_of
from w2vlab.words.rules import WordRules

FILE_FORMATS = tuple(
    "auto text csv json html markdown xml tei jats alto feed conllu vertical mail whatsapp "
    "subtitles references".split()
)
SEPARATOR_NAMES = {
    "tab": "\t",
    "\\t": "\t",
    "space": " ",
    "comma": ",",
    "semicolon": ";",
    "none": "",
}


@dataclass(frozen=True)
class ReadSettings(WordRules):
    text_column: str | None = option(
        None, "Text column", "The column or field that holds the text; found unasked if empty."
    )
    drop_duplicates: bool = option(
        False, "Drop duplicate documents", "Keep only the first of documents with the same words."
    )
    drop_boilerplate: bool = option(
        False, "Drop repeated lines", "Keep only the first of a sentence that many documents have."
    )
    where: str | None = option(
        None, "Filter", "Keep the documents whose metadata match, such as party=Whig or year<1900."
    )
    encoding: str | None = option(
        None, "Encoding", "The encoding of text files, such as cp1252; detected if empty."
    )
    file_format: str = option(
        "auto",
        "Format",
        "How to read text files. auto goes by their content.",
        choices=FILE_FORMATS,
    )
    header_row: int | None = option(
        None,
        "Header row",
        "The row of a table that names its columns, or 0 for none; found unasked if empty.",
        low=0,
        high=1000,
    )
    separator: str | None = option(
        None, "Separator", "One character between cells, or tab, space or none; detected if empty."
    )


def read_settings(chosen: Mapping[str, Any]) -> ReadSettings:
    """Settings from keyword arguments, naming any that does not exist."""
    names = [each.name for each in options_of(ReadSettings)]
    if unknown := sorted(chosen.keys() - set(names)):
        raise LabError(f"There is no corpus setting {unknown[0]}. They are {', '.join(names)}.")
    return ReadSettings(**chosen)
