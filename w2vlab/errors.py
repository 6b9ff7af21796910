"""Expected failures. The lab and the command line show their messages with no traceback."""

from collections.abc import Mapping
from typing import Any


class LabError(Exception):
    """Something the user can put right. The message is plain text and names the cause."""


class UnknownWordError(LabError, KeyError):
    """A word has no vector, or is not in a text.

    `setting` holds the reading or training settings that would keep it, if any would.
    """

    def __init__(
        self,
        word: str,
        reason: str,
        suggestions: tuple[str, ...] = (),
        setting: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(word, reason, suggestions, setting)
        self.word, self.reason, self.suggestions = word, reason, suggestions
        self.setting = dict(setting or {})

    def __str__(self) -> str:
        others = [each for each in self.suggestions if f'"{each}"' not in self.reason]
        offer = f" Near spellings: {', '.join(others)}." if others else ""
        return f'"{self.word}" {self.reason}.{offer}'


class CancelledError(Exception):
    """Raised by a progress callback to stop the work that called it. Nothing has gone wrong."""


def at_least(lowest: int, /, **arguments: float) -> None:
    """Refuse any of the named arguments that is below `lowest`."""
    for name, value in arguments.items():
        if value < lowest:
            raise LabError(f"{name} must be at least {lowest}, not {value}.")
