"""Lists as people type them."""

import re
from collections.abc import Iterable

# A comma before exactly three digits belongs to a number such as 1,000.
_SEPARATOR = re.compile(r"[;\n，、；،]|(?<!\d),|,(?!\d{3}(?!\d))")


def split_items(text: str) -> list[str]:
    """What stands between commas, semicolons or line ends, without repeats."""
    items = (" ".join(item.split()) for item in _SEPARATOR.split(text))
    return list(dict.fromkeys(filter(None, items)))


def parse_words(text: str) -> list[str]:
    """Like `split_items`, but spaces separate where nothing else does."""
    return split_items(text) if _SEPARATOR.search(text) else list(dict.fromkeys(text.split()))


def single_words(text: str) -> tuple[str, ...]:
    """For a setting whose items hold no space, so that spaces always separate too."""
    return tuple(word for item in split_items(text) for word in item.split())


def join_words(words: Iterable[str]) -> str:
    """The text that `parse_words` reads as these words."""
    text = ", ".join(words)
    return f"{text}," if " " in text and not _SEPARATOR.search(text) else text
