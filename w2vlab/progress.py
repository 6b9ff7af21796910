"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[float, float | None], None]
"""Called often with the share done and the current loss, if any. It may raise to cancel."""


def silent(done: float, loss: float | None) -> None:
    """Report to no one."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """Report one stage, which takes the whole from `start` to `end`."""
    return lambda done, loss: progress(start + done * (end - start), loss)
