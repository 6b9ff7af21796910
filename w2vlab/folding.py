"""The one spelling under which a corpus and a query meet."""

import unicodedata

_FOLDS = str.maketrans("’‘ʼ", "'''", "\u00ad\u2060\ufeff")


def fold(text: str, keep_case: bool = False) -> str:
    """Fold accents, ligatures, soft hyphens, curly apostrophes and, unless kept, case."""
    text = unicodedata.normalize("NFKC", text.translate(_FOLDS))
    return text if keep_case else text.lower()
