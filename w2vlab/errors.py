"""Expected failures. Each door shows the message as it is, with no traceback."""


class LabError(Exception):
    """Something the user can put right. The message is plain text and names the cause."""


class UnknownWordError(LabError):
    """A word has no vector."""

    def __init__(self, word: str, reason: str, suggestions: tuple[str, ...] = ()) -> None:
        offer = f" Near spellings: {', '.join(suggestions)}." if suggestions else ""
        super().__init__(f'"{word}" {reason}.{offer}')
        self.word = word
        self.suggestions = suggestions


class CancelledError(LabError):
    """Raised by a progress callback to stop the work that called it."""
