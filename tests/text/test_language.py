import numpy as np
import pytest

from w2vlab.errors import LabError
from w2vlab.text.concordance import find_uses, passages_of
from w2vlab.text.corpus import from_sentences
from w2vlab.text.language import function_words, language_of, lemmas_of

FRENCH = (
    "L’eau du lac est froide. Une eau claire coule vers l’étang. Aujourd'hui elle boit un verre "
    "d’eau près des chevaux, parce qu’elle a soif."
)


def test_function_words_come_from_the_list_of_the_language(read, story):
    found = function_words(read(story.text))
    assert {"the", "and"} <= found
    assert "lighthouse" not in found
    french = read(FRENCH)
    assert language_of(french) == language_of(french.words) == "fr"
    assert {"du", "une", "elle"} <= function_words(french.words)
    assert lemmas_of(["chevaux", "xqz"], french) == ["cheval", "xqz"]


def test_in_an_unknown_language_they_are_common_and_evenly_spread():
    random = np.random.default_rng(0)
    sentences = [
        ["0", "1", *(f"2{n}" for n in random.integers(150, size=3)), *["99"] * 9 * (place < 100)]
        for place in range(1000)
    ]
    corpus = from_sentences(sentences)
    assert (language_of(corpus), function_words(corpus)) == ("", {"0", "1"})
    assert function_words(sorted(corpus.words)) == set()


TURKISH = "Işık pencereden girdi. Bu ışık çok güzel. IŞIK söndü. İnce bir ip ve ince bir dal var."


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        (
            "L’eau qu'elle boit aujourd'hui, quelqu'un",
            "fr",
            "l eau qu elle boit aujourd'hui quelqu'un",
        ),
        ("Dell'acqua e un'altra", "Italian", "dell acqua e un altra"),
        ("L'aigua d'aquí", "ca", "l aigua d aquí"),
        ("L'eau, I'd say", "en", "l'eau i'd say"),
        ("IRMAK Irmak I\u0307nce", "tr", "ırmak ırmak ince"),
        ("كَتَبَ كتب שָׁלוֹם", None, "كتب كتب שלום"),
        ("คำถามนี้สำคัญ", None, "คำถาม นี้ สำคัญ"),
        ("ຄຳຖາມສຳຄັນ", None, "ຄຳ ຖາມ ສຳຄັນ"),
    ],
)
def test_a_language_has_its_own_spelling(lines, text, language, expected):
    assert lines(text, language=language) == [expected]


def test_the_language_is_detected_unless_it_is_set(read):
    assert {"eau", "étang", "aujourd'hui"} <= set(read(FRENCH).words)
    assert read(TURKISH).counts[read(TURKISH).words.index("ışık")] == 3
    assert "l'eau" in read(FRENCH, language="none").words
    with pytest.raises(LabError, match='no language "Elvish"'):
        read(FRENCH, language="Elvish")


def test_lemmas_and_the_ready_stop_words(lines):
    text = "The whales were swimming, and a man went with them."
    assert lines(text, language="en", lemmas=True, drop_function_words=True) == [
        "whale swim man go"
    ]
    with pytest.raises(LabError, match='Set "Language"'):
        lines("1 2 3", lemmas=True)
    with pytest.raises(LabError, match="not known for Thai"):
        lines("1 2 3", lemmas=True, language="th")


@pytest.mark.parametrize(
    ("text", "chosen", "typed", "marked"),
    [
        (FRENCH, {}, "l'étang", ["étang"]),
        (FRENCH, {"lemmas": True}, "cheval", ["chevaux"]),
        (TURKISH, {}, "IŞIK", ["Işık", "ışık", "IŞIK"]),
        ("كَتَبَ الوَلَدُ", {}, "كُتُب", ["كَتَبَ"]),
    ],
)
def test_a_query_is_found_and_marked_in_the_text_as_written(read, text, chosen, typed, marked):
    corpus = read(text, **chosen)
    passages = passages_of(corpus, find_uses(corpus, typed).sentences, [typed])
    assert [each.text[start:end] for each in passages for start, end, _ in each.marks] == marked


def test_an_elided_word_is_not_taken_for_a_unit(lines):
    assert lines("Il m'aime.", language="fr", lemmas=True) == ["il m aimer"]
