import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from w2vlab.errors import UnknownWordError
from w2vlab.text.concordance import Passage, excerpt, find_marks, find_uses, passages_of
from w2vlab.text.reading import Source, read_corpus
from w2vlab.ui.widgets.display import passage_html


def marked(passage):
    return [(passage.text[start:end], word) for start, end, word in passage.marks]


@pytest.fixture(scope="module")
def letters():
    first = Source("a.txt", b"The Whale dived. No whaler saw it. Whale upon whale rose.")
    return read_corpus(first, Source("b.txt", b"A ship met the whale."))


def test_uses_name_their_position_sentence_and_document(letters):
    uses = find_uses(letters, "WHALE")
    assert uses.positions.tolist() == [1, 7, 9, 15]
    assert uses.sentences.tolist() == [0, 2, 2, 3]
    assert uses.documents.tolist() == [0, 0, 0, 1]


def test_an_unused_word_gets_near_spellings(letters):
    with pytest.raises(UnknownWordError, match=r"never used.*whale"):
        find_uses(letters, "whlae")


def test_passages_keep_the_original_text_and_name_the_source(letters):
    first, second = passages_of(letters, [2, 3], ["whale", "ship"])
    assert (first.text, first.source) == ("Whale upon whale rose.", "a.txt")
    assert (marked(second), second.source) == ([("ship", 1), ("whale", 0)], "b.txt")


@pytest.mark.parametrize(
    ("text", "word", "found"),
    [
        ("The ﬁsh and the FISH, not the fisher", "fish", ["ﬁsh", "FISH"]),
        ("Un Cafe\u0301 noir", "café", ["Cafe\u0301"]),
        ("The whale’s tail, the 'whale'", "whale", ["whale"]),
        ("The whale’s tail", "whale's", ["whale’s"]),
        ("the United  States of", "united_states", ["United  States"]),
        ("我爱北京，用iPhone拍", "北京", ["北京"]),
        ("我爱北京，用iPhone拍", "iphone", ["iPhone"]),
        ("किताब क", "क", ["क"]),
        ("ΟΔΟΣ", "οδος", ["ΟΔΟΣ"]),
        ("a+b (c)", "(c)", ["(c)"]),
    ],
)
def test_marks_fall_on_whole_words_however_they_were_written(text, word, found):
    assert [text[start:end] for start, end, _ in find_marks(text, [word])] == found


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(max_size=200), st.text(max_size=200), st.integers(10, 120))
def test_shortening_keeps_the_marked_word(before, after, width):
    text = f"{before} needle {after}"
    passage = excerpt(Passage(text, "", find_marks(text, ["needle"])), width)
    assert ("needle", 0) in marked(passage)
    assert len(passage.text) <= width + 4


def test_markup_in_the_text_stays_text():
    html = passage_html(Passage("<b> <img src=x> &amp;", "<i>.txt", ((0, 3, 0),)))
    assert "&lt;b&gt;</mark> &lt;img src=x&gt; &amp;amp;" in html
    assert "&lt;i&gt;.txt" in html
