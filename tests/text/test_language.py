import numpy as np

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
