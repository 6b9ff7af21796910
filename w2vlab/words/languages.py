"""What libraries know of each language: how to tell it, its stop words and its lemmas."""

import re
from functools import cache

import pycld2

from w2vlab.normalise import normalise

_ISO_CODES = {"iw": "he", "jw": "jv", "zh-Hant": "zh", "sr-ME": "sr"}
LANGUAGES = {
    _ISO_CODES.get(code, code): name.replace("_", " ").title()
    for name, code in reversed(pycld2.LANGUAGES)
    if name in pycld2.DETECTED_LANGUAGES and not code.startswith(("xx", "zzp"))
}
"""Each language's name in English, by its code."""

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

    if not word or not has_lemmas(language):
        return word
    lemma = lemmatize(word, _LEMMA_CODES.get(language, language))
    return normalise(lemma, keep_case=not word.islower())
