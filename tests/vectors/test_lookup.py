import numpy as np
import pytest

from w2vlab.errors import UnknownWordError
from w2vlab.vectors.embedding import Embedding
from w2vlab.vectors.lookup import find_row, near_spellings, row_of


def vocabulary(*words, **facts):
    return Embedding(words, np.eye(len(words)), **facts)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("Bank", "Bank"),
        ("BANK", "bank"),
        (" ﬁsh ", "fish"),
        ("don’t", "don't"),
        ("it's", "it’s"),
        ("new york", "New_York"),
        ("nato", "NATO"),
        ("café", "cafe\u0301"),
    ],
)
def test_a_word_is_found_as_people_type_it(typed, found):
    words = ("bank", "Bank", "fish", "don't", "it’s", "New_York", "NATO", "cafe\u0301")
    assert words[find_row(vocabulary(*words), typed)] == found


def test_kept_case_must_match_but_is_suggested():
    embedding = vocabulary("NATO", "note", keep_case=True)
    with pytest.raises(UnknownWordError) as raised:
        row_of(embedding, "nato")
    assert raised.value.suggestions[0] == "NATO"


def test_near_spellings_go_by_edits_then_frequency_through_the_whole_vocabulary():
    filler = [f"x{i:06}" for i in range(60_000)]
    words = ["kind", "ring", *filler, "king"]
    embedding = Embedding(words, np.zeros((len(words), 1)))
    assert near_spellings(embedding, "knig") == ("king", "kind", "ring")
    assert near_spellings(embedding, "elephant") == ()


def test_a_rare_word_says_why_it_is_missing():
    with pytest.raises(UnknownWordError, match="seen 3 times; the minimum is 5"):
        row_of(vocabulary("a", rare={"whale": 3}, min_count=5), "Whale")
