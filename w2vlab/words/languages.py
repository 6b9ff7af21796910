"""What differs between languages: how to tell them, their spelling, stop words and lemmas."""

import re
from functools import cache

import pycld2

from w2vlab.errors import LabError
from w2vlab.words.normalise import normalise

_ISO_CODES = {"iw": "he", "jw": "jv", "zh-Hant": "zh", "sr-ME": "sr"}
LANGUAGES = {
    _ISO_CODES.get(code, code): name.replace("_", " ").title()
    for name, code in reversed(pycld2.LANGUAGES)
    if name in pycld2.DETECTED_LANGUAGES and not code.startswith(("xx", "zzp"))
}
"""Each language's name in English, by its code."""
NO_LANGUAGE = "none"

_NOT_WORDS = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe-\U0010ffff]")
# These lists hold only words of grammar. The ISO ones cover more languages, but the longer of
# them also take "man", "world" and "work".
_SHORT_LISTS = {
    **{"da": "DANISH", "de": "GERMAN", "en": "EN_PLUS", "es": "SPANISH", "fr": "FRENCH"},
    **{"it": "ITALIAN", "nl": "DUTCH", "no": "NORWEGIAN", "pt": "PORTUGUESE", "ru": "RUSSIAN"},
    **{"sv": "SWEDISH", "tr": "TURKISH"},
}
_ALSO = {
    "en": "also cannot could may might must shall upon us would whose within without yet "
    "can't i'd i'll i'm i've he's that's there's they're we're we've thee thou thy unto ye",
    "fr": "a cet cette comme dont donc leurs ni où si tous tout être avoir jusqu lorsqu puisqu",
}
_LEMMA_CODES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs"}

_ELIDED = {
    "fr": "l d j m n s t c ç qu jusqu lorsqu puisqu quoiqu",
    "it": "l d m n s t c v un gl all dall dell nell sull coll quell quest bell sant tutt anch com "
    "dov cos senz nessun ciascun quant mezz grand",
    "ca": "l d m n s t",
}


def _elision(elided: list[str]) -> re.Pattern[str]:
    """The apostrophe after one of these words; not that of aujourd'hui or quelqu'un."""
    after_one = "|".join(rf"(?<=(?<![^\W_]){word}')" for word in elided)
    return re.compile(rf"(?i)'(?:{after_one})(?=\w)")


ELISIONS = {language: _elision(words.split()) for language, words in _ELIDED.items()}
DOTLESS_I = ("tr", "az")
"""Languages in which I is the capital of ı."""
_VOWEL_MARKS = re.compile("[\u064b-\u0652\u0670\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7]+")
_NEEDS_VOWEL_MARKS = ("yi", "ks")
# NFKC takes these Thai and Lao letters apart, and the word breaker's dictionaries have them whole.
_TAKEN_APART = {
    "\u0e4d\u0e32": "\u0e33",
    "\u0ecd\u0eb2": "\u0eb3",
    "\u0eab\u0e99": "\u0edc",
    "\u0eab\u0ea1": "\u0edd",
}


def language_code(typed: str) -> str | None:
    """The code of a language given by its code or its English name; None for an empty text."""
    codes = {name.lower(): code for code, name in LANGUAGES.items()}
    codes |= {code: code for code in (*LANGUAGES, NO_LANGUAGE)} | {"nb": "no"}
    wanted = re.split("[-_]", typed.strip().lower())[0]  # pt-BR is pt.
    if wanted in ("", "auto"):
        return None
    if wanted not in codes:
        raise LabError(
            f'There is no language "{typed}". Give a name or a code: French, fr or none.'
        )
    return codes[wanted]


def with_local_spelling(text: str, language: str, keep_case: bool) -> str:
    """As `normalise`, with Turkish capitals and without the optional marks of Arabic and Hebrew."""
    if language in DOTLESS_I and not keep_case:
        text = normalise(text, True).replace("I", "ı")
    text = normalise(text, keep_case)
    if text.isascii():
        return text
    for parts, letter in _TAKEN_APART.items():
        text = text.replace(parts, letter)
    return text if language in _NEEDS_VOWEL_MARKS else _VOWEL_MARKS.sub("", text)


def detect_language(text: str) -> str:
    """A code in LANGUAGES, or "" if the text is too short, mixed or in no language."""
    reliable, _, found = pycld2.detect(_NOT_WORDS.sub(" ", text), isPlainText=True)
    _, code, percent, _ = found[0]
    code = _ISO_CODES.get(code, code)
    return code if reliable and percent > 50 and code in LANGUAGES else ""


@cache
def stop_list(language: str) -> frozenset[str]:
    """The language's stop words in small letters; none if no library lists them."""
    if language in _SHORT_LISTS:
        from bm25s import stopwords

        listed = getattr(stopwords, f"STOPWORDS_{_SHORT_LISTS[language]}")
    else:
        import stopwordsiso

        listed = stopwordsiso.stopwords(language)
    return frozenset(map(normalise, [*listed, *_ALSO.get(language, "").split()]))


@cache
def has_lemmas(language: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return _LEMMA_CODES.get(language, language) in SUPPORTED_LANGUAGES


def lemma_of(word: str, language: str) -> str:
    """The word's dictionary form; the word itself if none is known. Small letters stay small."""
    from simplemma import lemmatize

    # The dictionaries take the l of l'aigua for a litre.
    is_elided = len(word) == 1 and word.lower() in _ELIDED.get(language, "").split()
    if not word or is_elided or not has_lemmas(language):
        return word
    lemma = lemmatize(word, _LEMMA_CODES.get(language, language))
    return normalise(lemma, keep_case=not word.islower())
