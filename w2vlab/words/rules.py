"""The settings that decide what a word is, and the steps from text to words that they ask for."""

import re
import string
from collections.abc import Container
from dataclasses import dataclass, field, fields, replace
from functools import cached_property

from w2vlab.errors import LabError
from w2vlab.options import Checked, option, options_of
from w2vlab.words.languages import (
    DOTLESS_I,
    ELISIONS,
    NO_LANGUAGE,
    language_code,
    lemma_of,
    stop_list,
    with_local_spelling,
)
from w2vlab.words.normalise import normalise

UNSPACED_SCRIPTS = (
    "\u0e00-\u0eff\u0f00-\u109f\u1780-\u17ff\u2e80-\u2fdf\u3005-\u3007\u3040-\u30ff\u31f0-\u31ff"
    "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff"
)
"""For a regular expression's brackets: the scripts with no spaces between words. They are Thai,
Lao, Tibetan, Burmese, Khmer, Chinese and Japanese."""

WEB_ADDRESS = (
    r"(?i)(?:(?:https?|ftps?)://|(?:^|[^\w./@-])(?:www\.[a-z0-9-]+\.|"
    r"(?:[a-z0-9-]+\.)+(?:com|org|edu|gov|co|ly|be|gl|uk|de|fr|eu|ru|cn|jp)/))"
    f'[^ <>"“”«»—…\u3000-\u303f\uff00-\uff65{UNSPACED_SCRIPTS}]*'
)
"""A pattern for both RE2 and `re`. A bare name, such as asp.net, is a word."""

KEPT_HYPHEN = "\u2054"
"""Unicode's rules keep this kind of underscore inside a word, so it stands in for a hyphen."""
_INNER_HYPHEN = re.compile(r"-(?<=[^\s!-/:-@\[-`{-~—–“”]-)(?=[^\W_])")
_BETWEEN_SPACES = re.compile(r"\S+|\n")


@dataclass(frozen=True)
class WordRules(Checked):
    language: str | None = option(
        None, "Language", "Such as French or fr, or none; detected if empty."
    )
    keep_case: bool = option(False, "Keep case", "Treat Bank and bank as different words.")
    keep_hyphens: bool = option(False, "Keep hyphenated words", "Treat well-known as one word.")
    split_on_spaces: bool = option(
        False, "Split on spaces only", "For text that is already split into words."
    )
    lemmas: bool = option(False, "Lemmas", "Read whales as whale, and went as go.")
    drop_function_words: bool = option(
        False, "Drop function words", "Leave out the language's ready list of stop words."
    )
    stop_words: tuple[str, ...] = option((), "Stop words", "Words to leave out.")
    phrases: bool = option(False, "Merge phrases", "Join frequent pairs, such as united_states.")
    old_rules: bool = option(
        False, "Rules of 0.1.0", "Split words and apply the filter as release 0.1.0 did."
    )
    detected_language: str = field(default="", compare=False)
    """Filled in when a text is read with no language set."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.language is not None:
            object.__setattr__(self, "language", language_code(self.language))
        if self.old_rules and (self.language or self.lemmas or self.drop_function_words):
            raise LabError('Release 0.1.0 knew no languages. Turn off "Rules of 0.1.0" first.')

    @property
    def language_in_force(self) -> str:
        """The code of the language that was set or detected; "" if there is none."""
        return "" if self.language == NO_LANGUAGE else self.language or self.detected_language

    @property
    def word_rules(self) -> "WordRules":
        """These rules alone, without the other fields of a subclass."""
        return WordRules(**{each.name: getattr(self, each.name) for each in fields(WordRules)})

    def unlike(self, other: "WordRules") -> list[str]:
        """The names of the settings by which the same text would give other words."""
        names = [each.name for each in options_of(WordRules) if each.name != "language"]
        languages = self.language_in_force, other.language_in_force
        matters = self.lemmas or self.drop_function_words or {*ELISIONS, *DOTLESS_I} & {*languages}
        differing = [name for name in names if getattr(self, name) != getattr(other, name)]
        return differing + ["language"] * bool(matters and languages[0] != languages[1])

    @cached_property
    def left_out(self) -> frozenset[str]:
        """Every stop word, spelt as the text's words are."""
        words = {spelt(word.strip(), self) for word in self.stop_words}
        if self.drop_function_words:
            listed = stop_list(self.language_in_force)
            words |= {spelt(each, self) for word in listed for each in (word, word.capitalize())}
        return frozenset(words | {lemma(word, self) for word in words})


def spelt(text: str, rules: WordRules) -> str:
    """The text in the one spelling that these rules give each word."""
    if rules.old_rules:
        return normalise(text, rules.keep_case)
    return with_local_spelling(text, rules.language_in_force, rules.keep_case)


def lemma(word: str, rules: WordRules) -> str:
    """The word's dictionary form, if the rules ask for it."""
    if not rules.lemmas:
        return word
    found = spelt(lemma_of(word, rules.language_in_force), rules)
    return found if len(found.split()) == 1 else word


def without_elisions(text: str, rules: WordRules) -> str:
    """A space for the apostrophe of l'eau. The text is `spelt` already, and keeps its length."""
    elision = None if rules.split_on_spaces else ELISIONS.get(rules.language_in_force)
    return elision.sub(" ", text) if elision else text


def segments(text: str, rules: WordRules) -> list[str]:
    """The text cut into words, punctuation and spaces, with KEPT_HYPHEN for each hyphen kept."""
    from icu4py.breakers import WordBreaker

    text = without_elisions(spelt(text, rules), rules)
    if rules.split_on_spaces:
        return _BETWEEN_SPACES.findall(text)
    if rules.keep_hyphens:
        text = _INNER_HYPHEN.sub(KEPT_HYPHEN, text)
    return list(WordBreaker(text, "en"))


def words_of(text: str, rules: WordRules) -> list[str]:
    """The words of a short text, before phrases and stop words. Long ones go through Arrow."""
    if rules.split_on_spaces:
        return [lemma(word, rules) for word in segments(" ".join(text.split()), rules)]
    pieces = (
        piece if rules.old_rules else re.sub(WEB_ADDRESS, ",", piece) for piece in text.split()
    )
    cut = segments("\n".join(piece.strip(string.punctuation) for piece in pieces), rules)
    words = (each.strip("_").replace(KEPT_HYPHEN, "-") for each in cut)
    return [lemma(word, rules) for word in words if any(map(str.isalnum, word.split(" ")[0]))]


def with_phrases(words: list[str], known: Container[str]) -> list[str]:
    """Join neighbours wherever `known` holds their phrase."""
    merged: list[str] = []
    for word in words:
        if merged and f"{merged[-1]}_{word}" in known:
            merged[-1] += f"_{word}"
        else:
            merged.append(word)
    return merged


def as_written(rules: WordRules) -> WordRules:
    """The same rules, but with every word left in its own form."""
    return replace(rules, lemmas=False) if rules.lemmas else rules
