"""Small helpers for the sentences and labels that users read."""

from collections.abc import Iterable


def counted(number: int, noun: str, plural: str = "") -> str:
    """Such as "1 word" or "1,200 words". Give `plural` where it is not the noun plus s."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def shortened(text: str, longest: int) -> str:
    """The text, cut to at most `longest` characters, with an ellipsis where it was cut."""
    return text if len(text) <= longest else text[: longest - 1] + "…"


def file_size(size: int) -> str:
    """Such as "12 kB" or "1,200.5 MB"."""
    return f"{size / 1e6:,.1f} MB" if size >= 1e6 else f"{max(1, round(size / 1e3))} kB"


def p_text(p_value: float) -> str:
    """Such as "p = 0.032" or "p < 0.001"."""
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.{3 if p_value < 0.1 else 2}f}"


def listed(values: Iterable[str], most: int = 20) -> str:
    """The first few different values, for a message."""
    different = [value[:60] for value in dict.fromkeys(values)]
    more = f" and {len(different) - most:,} more" if len(different) > most else ""
    return ", ".join(different[:most]) + more
