"""Small helpers for the sentences and labels that users read."""


def counted(number: int, noun: str, plural: str = "") -> str:
    """Such as "1 word" or "1,200 words". Give `plural` where it is not the noun plus s."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def shortened(text: str, longest: int) -> str:
    """The text, cut to at most `longest` characters, with an ellipsis where it was cut."""
    return text if len(text) <= longest else text[: longest - 1] + "…"
