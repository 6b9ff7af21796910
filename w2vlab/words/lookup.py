"""How a typed word is found among those of a text or a model, and why it may not be."""

import re
import unicodedata
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from w2vlab.errors import UnknownWordError
from w2vlab.words.normalise import normalise
from w2vlab.words.rules import (
    WEB_ADDRESS,
    WordRules,
    spelt,
    with_phrases,
    without_elisions,
    words_of,
)

_SUGGESTIONS = 5
# Signs that may be the point of what was typed, as in C++, #tag or -man.
_SIGNS = re.compile(r"[#-&(-+/<->@\[-^`{-~−–—€£]|(?<!\w)-|-(?!\w)")


class Lexicon(NamedTuple):
    """The words of a corpus or an embedding, and how they came to be."""

    words: Sequence[str]
    numbers: Mapping[str, int]
    """Each word's place in `words`."""
    rules: WordRules
    own_text: bool = True
    """False for imported vectors, whose text no setting can read again."""
    rare: Mapping[str, int] = {}
    """Counts of the words that were seen fewer than `min_count` times."""
    min_count: int = 1


def find_word(lexicon: Lexicon, typed: str) -> int | None:
    """The word's number: as typed, or else after the steps that the text went through."""
    for spelling in _spellings(lexicon, typed):
        if (number := lexicon.numbers.get(spelling)) is not None:
            return number
    return None


def _spellings(lexicon: Lexicon, typed: str) -> Iterator[str]:
    rules = lexicon.rules
    yield typed
    yield (cased := normalise(typed.strip(), True))
    yield (plain := spelt(typed.strip(), rules))
    if lexicon.own_text and not _SIGNS.search(cased) and len(read := _read(lexicon, typed)) == 1:
        yield read[0]
    # The ways in which a vector file may have it.
    others = () if rules.keep_case else (normalise(cased), cased.title(), cased.upper())
    for spelling in (cased, plain, *others):
        yield "_".join(spelling.split())
        yield unicodedata.normalize("NFD", spelling)
        yield spelling.replace("'", "’")


def _read(lexicon: Lexicon, typed: str) -> list[str]:
    """The words that the text would have here, less an elided one in front: l'eau asks for eau."""
    rules, first = lexicon.rules, spelt(typed.strip(), lexicon.rules).split(" ")[0]
    words = words_of(typed.encode(errors="replace").decode(), rules)
    if rules.phrases:
        words = with_phrases(words, ChainMap(lexicon.numbers, lexicon.rare))  # type: ignore[arg-type]
    elided = without_elisions(first, rules).count(" ")
    return words[elided:] or words


def closest(typed: str, words: Sequence[str]) -> tuple[str, ...]:
    """The few words that are fewest edits away; of equals, the earlier ones."""
    from rapidfuzz import distance, process

    edits = max(0, min(len(typed) - 1, 1 + len(typed) // 4, 3))
    found = process.extract(
        typed, words, scorer=distance.OSA.distance, score_cutoff=edits, limit=_SUGGESTIONS
    )
    return tuple(word for word, _, _ in found)


def near_spellings(lexicon: Lexicon, typed: str) -> tuple[str, ...]:
    """The word in another case, then the closest words, frequent ones first."""
    any_case = lexicon._replace(rules=replace(lexicon.rules, keep_case=False))
    recased = [each for each in _spellings(any_case, typed) if each in lexicon.numbers]
    close = closest(spelt(typed.strip(), lexicon.rules), lexicon.words)
    return tuple(dict.fromkeys([*recased, *close]))[:_SUGGESTIONS]


class _Cause(NamedTuple):
    reason: str
    suggestions: Sequence[str] = ()
    setting: Mapping[str, Any] = {}


def missing_word(lexicon: Lexicon, typed: str, otherwise: str) -> UnknownWordError:
    """The error that says why `find_word` found nothing; `otherwise` if no rule is the cause."""
    read = _read(lexicon, typed)
    if not lexicon.own_text:
        plain = spelt(typed.strip(), lexicon.rules)
        cause = _dropped(lexicon, plain) or _tagged(lexicon, typed) or _split(lexicon, typed, read)
    elif len(read) == 1 and not _SIGNS.search(normalise(typed.strip())):
        cause = _dropped(lexicon, read[0])
    else:
        cause = _dropped(lexicon, spelt(typed.strip(), lexicon.rules)) or _split(
            lexicon, typed, read
        )
    reason, suggestions, setting = cause or _Cause(otherwise)
    offered = tuple(suggestions[:_SUGGESTIONS]) or near_spellings(lexicon, typed)
    return UnknownWordError(typed, reason, offered, setting if lexicon.own_text else {})


def _dropped(lexicon: Lexicon, word: str) -> _Cause | None:
    """Why one word, as read, has no place of its own."""
    rules = lexicon.rules
    if word in rules.left_out:
        others = tuple(
            each
            for each in rules.stop_words
            if word not in replace(rules, stop_words=(each,), drop_function_words=False).left_out
        )
        setting: dict[str, Any] = {"stop_words": others} if others != rules.stop_words else {}
        if word in replace(rules, stop_words=others).left_out:
            setting["drop_function_words"] = False
        return _Cause("is a stop word, so it was left out", (), setting)
    seen = lexicon.rare.get(word, 0)
    times = "once" if seen == 1 else f"{seen} times"
    phrases = (
        [each for each in lexicon.words if "_" in each and word in each.split("_")]
        if rules.phrases
        else []
    )
    if phrases:
        alone = f", and was seen only {times} on its own" if seen else ""
        return _Cause(
            f'is part of the merged phrase "{phrases[0]}"{alone}', phrases, {"phrases": False}
        )
    if seen:
        return _Cause(
            f"was seen {times}; the minimum is {lexicon.min_count}", (), {"min_count": seen}
        )
    return None


def _split(lexicon: Lexicon, typed: str, read: list[str]) -> _Cause | None:
    """Why what was typed is not one word."""
    rules, plain = lexicon.rules, normalise(typed.strip())
    if (
        lexicon.own_text
        and not (rules.old_rules or rules.split_on_spaces)
        and re.search(WEB_ADDRESS, plain)
    ):
        return _Cause("is a web address, and those are left out", (), {"split_on_spaces": True})
    known = [word for word in read if word in lexicon.numbers]
    quoted = " and ".join(f'"{word}"' for word in read[:4]) + " and more" * (len(read) > 4)
    if len(read) > 1 and (" " in plain or all(map(str.isalnum, plain))):
        could_merge = len(read) == len(known) == 2 and not rules.phrases
        count = "two" if len(read) == 2 else len(read)
        return _Cause(
            f"is {count} words, {quoted}", known, {"phrases": True} if could_merge else {}
        )
    # A text that lacks one of the parts never had the whole.
    seen = all(w in lexicon.numbers or w in lexicon.rare or w in rules.left_out for w in read)
    if not (lexicon.own_text and read and seen):
        return None
    if len(words_of(typed, replace(rules, keep_hyphens=True))) == 1 < len(read):
        return _Cause(f"is split at its hyphen, into {quoted}", known, {"keep_hyphens": True})
    return _Cause(f"is read as {quoted}", known, {"split_on_spaces": True})


def _tagged(lexicon: Lexicon, typed: str) -> _Cause | None:
    """The word as a vector file may label it: /c/en/river, river_NOUN, river|NOUN, river.n.01."""
    word = "_".join(normalise(typed).split())
    tagged = re.compile(
        rf"(?:/c/\w+/|/en/|ENTITY/|[a-z]{{2}}[:/])(?i:{re.escape(word)})(?:/\w)?"
        rf"|(?i:{re.escape(word)})(?:[_|/:][A-Z][A-Z$]+|[-._#][nvarsj](?:[.#]\d+)?)"
    )
    forms = (each for each in lexicon.words if word in each.lower() and tagged.fullmatch(each))
    found = sorted(islice(forms, 200), key=lambda each: not each.startswith("/c/en/"))
    return _Cause("is in this vocabulary only with a tag", found) if word and found else None
