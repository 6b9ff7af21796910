"""Unicode normalisation, so that a corpus and a query spell a word the same way."""

import unicodedata

_REPLACEMENTS = {
    **dict.fromkeys("’‘ʼ´", "'"),
    **dict.fromkeys("\u2010\u2011", "-"),
    # Soft hyphens, joiners and marks of direction are invisible. Trade marks would become letters.
    **dict.fromkeys("\u00ad\u2060\ufeff\u200e\u200f\u061c\u202a\u202b\u202c\u202d\u202e™℠", ""),
    **dict.fromkeys("\u2066\u2067\u2068\u2069\ufe0e\ufe0f", ""),
    "\u0640": "",  # It only stretches an Arabic word.
}


def normalise(text: str, keep_case: bool = False) -> str:
    """Unify accents, ligatures, soft hyphens, curly apostrophes and, unless kept, case."""
    if text.isascii():
        return text if keep_case else text.lower()
    text = _replaced(unicodedata.normalize("NFKC", _replaced(text)))
    if keep_case:
        return text
    # Lowering a Turkish İ would leave a second dot on the i.
    return unicodedata.normalize("NFC", text.lower().replace("i\u0307", "i"))


def _replaced(text: str) -> str:
    for old, new in _REPLACEMENTS.items():  # On long text, many times faster than str.translate.
        text = text.replace(old, new)
    return text
