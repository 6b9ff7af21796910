import numpy as np
import pytest

from w2vlab.errors import LabError, UnknownWordError
from w2vlab.vectors.embedding import Embedding, find_row, row_of
from w2vlab.words.lookup import near_spellings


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
    assert near_spellings(embedding.lexicon, "knig") == ("king", "kind", "ring")
    assert near_spellings(embedding.lexicon, "elephant") == ()


def test_a_rare_word_says_why_it_is_missing():
    with pytest.raises(UnknownWordError, match="seen 3 times; the minimum is 5"):
        row_of(vocabulary("a", rare={"whale": 3}, min_count=5), "Whale")


def test_an_embedding_behaves_like_a_mapping():
    embedding = Embedding(["king", "queen"], [[1, 2], [3, 4]])
    assert (list(embedding), len(embedding)) == (["king", "queen"], 2)
    assert ["King" in embedding, "pawn" in embedding, 0 in embedding] == [True, False, False]
    assert embedding["queen"].tolist() == [3, 4]
    assert embedding[["queen", "king"]].tolist() == [[3, 4], [1, 2]]
    with pytest.raises(KeyError, match=r'^"pawn" is not'):
        embedding["pawn"]


def test_an_embedding_does_not_change_with_the_callers_arrays():
    vectors, counts = np.ones((2, 2), np.float32), np.ones(2, np.int64)
    view = vectors.view()
    view.flags.writeable = False
    made = [Embedding(["a", "b"], each, counts) for each in (vectors, view)]
    vectors[:], counts[:] = 7, 7
    assert {int(each.vectors.max()) for each in made} | {int(made[0].counts.max())} == {1}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((["a", "a"], [[1], [2]]), '"a" is listed twice'),
        ((["a", "b"], [[1], [np.nan]]), '"b" holds NaN'),
        ((["a", "b"], [[1], [2]], [5]), "one count each"),
    ],
)
def test_an_embedding_refuses_what_cannot_be_right(arguments, cause):
    with pytest.raises(LabError, match=cause):
        Embedding(*arguments)
