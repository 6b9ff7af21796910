import re
import unicodedata
from collections import Counter

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from icu4py.breakers import WordBreaker

from w2vlab.text.corpus import sentences_of
from w2vlab.text.settings import ReadSettings
from w2vlab.text.tokenise.words import split_texts, split_words
from w2vlab.words.normalise import normalise
from w2vlab.words.rules import words_of

quick = settings(max_examples=120, derandomize=True, deadline=None, database=None)
AWKWARD = "aeZ09 .,!?'’-_\"(\n\r\té\u0301ﬁ\u00ad\u00a0İΣßЖ银行。नदीภา😀"
texts = st.text(AWKWARD, max_size=60) | st.text(max_size=40)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Error 404 follows E1234 when 2FA is on.", "error 404 follows e1234 when 2fa is on"),
        ("Don’t, ‘don't’", "don't don't"),
        ("cafe\u0301 CAFÉ ﬁrst vil\u00adlage no\u00a0break", "café café first village no break"),
        ("3.14, 1,000 and v2.0", "3.14 1,000 and v2.0"),
        ("_very_ snake_case—well-known", "very snake_case well known"),
        ("İstanbul Windows™ \u200fשלום\u200f", "istanbul windows שלום"),
        ("किसान खेतों में हैं", "किसान खेतों में हैं"),
        ("我们喜欢音乐", "我们 喜欢 音乐"),
        ("ฉันชอบกินข้าว", "ฉัน ชอบ กิน ข้าว"),
        ("مرحبـــا", "مرحبا"),
        ("😀 — … ©", ""),
        ("", ""),
    ],
)
def test_words(text, words):
    assert split_words(text) == words.split()


@pytest.mark.parametrize(
    ("chosen", "words"),
    [
        ({"keep_case": True}, "A well known C COVID 19 rule no"),
        ({"keep_hyphens": True}, "a well-known c covid-19 rule no"),
        ({"split_on_spaces": True}, "a well-known c++ covid-19 rule--no!"),
        ({"stop_words": ["A", "No"]}, "well known c covid 19 rule"),
    ],
)
def test_settings_act_alike_on_a_query_and_a_corpus(lines, chosen, words):
    text = "A well-known C++ COVID\u201119 rule--no!"
    assert split_words(text, ReadSettings(**chosen)) == words.split()
    assert lines(text, **chosen) == [words]


def test_a_query_merges_only_known_phrases():
    merged = split_words("The United States of Mind", ReadSettings(phrases=True), {"united_states"})
    assert merged == ["the", "united_states", "of", "mind"]


@quick
@given(st.text("abZé09 .,;:'-\"(Ж银行न", max_size=60))
def test_the_shortcuts_agree_with_the_word_breaker_on_whole_text(text):
    expected = [each for each in WordBreaker(normalise(text), "en") if any(map(str.isalnum, each))]
    assert split_words(text) == expected


@quick
@given(texts, st.booleans(), st.booleans(), st.booleans())
@example("a\0b\x1bc", False, False, False)
def test_a_corpus_holds_the_words_of_a_query(read, text, case, hyphens, spaces):
    chosen = {"keep_case": case, "keep_hyphens": hyphens, "split_on_spaces": spaces}
    text = "start " + text.replace("\n", "\n\n").replace("\r", " ").replace("\t", " ")
    text = re.sub("[\x80-\x9f]", "", text)  # These would be mended, as doubly encoded.
    corpus = read(text, encoding="utf-8", **chosen)
    words = [word for sentence in sentences_of(corpus) for word in sentence]
    assert words == split_words(text, corpus.settings)
    assert words == words_of(re.sub("[\0-\x1f]", " ", text), corpus.settings)
    assert dict(zip(corpus.words, corpus.counts, strict=True)) == Counter(words)
    assert len(corpus.passages) == corpus.sentence_count


@quick
@given(texts)
def test_words_are_normalised_and_hold_no_space(text):
    for word in split_words(text):
        assert word.split() == [word]
        assert normalise(word) == word


@quick
@given(texts)
def test_composed_and_decomposed_text_agree(text):
    composed, decomposed = (unicodedata.normalize(form, text) for form in ("NFC", "NFD"))
    assert split_words(composed) == split_words(decomposed)


@quick
@given(texts)
def test_no_letter_or_digit_is_lost(text):
    def letters(text):
        return [each for each in text if unicodedata.category(each) in ("Ll", "Lo", "Nd")]

    assert letters("".join(split_words(text))) == letters(normalise(text))


@quick
@given(st.lists(texts, max_size=4))
def test_many_texts_at_once(some):
    assert split_texts(some) == [split_words(text) for text in some]
