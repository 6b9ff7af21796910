import pytest

from w2vlab.text.tokenise.sentences import LONGEST


@pytest.mark.parametrize(
    "marked",
    [
        "Mr. Smith met Dr. Jones.|They left.",
        "U.S. policy changed.|The U.S. Navy did not.",
        "He moved to the U.S.|The rest stayed.",
        "J. R. R. Tolkien wrote it.|See No. 5 and Fig. 2 for more.|She said no.|Fine.",
        "Bring pens, paper, etc. and wait.|Fruit, e.g. Apples, is allowed.",
        "It costs 3.50 at example.com today.|Really?|Yes!",
        '"Stop!" she cried.|"Why?"|He ran (fast.)|The end.',
        "Well... maybe not.|It was 1851.|Whales abounded.",
        "the cat sat.|the dog ran.|did it?|yes",
        "the cat sat .|the dog ran .",
        "1. Open the lid.|Close it.",
        "Das ist z. B. gut.|Er ging.",
        "Он пришёл.|Она ушла.",
        "هل أنت هنا؟|نعم أنا هنا.",
    ],
)
def test_sentence_ends(read, marked):
    assert read(marked.replace("|", " ")).passages.to_pylist() == marked.split("|")


@pytest.mark.parametrize(
    "marked",
    ["今天下雨。|他说：“别走！”|我们留下了。", "猫がいる。|犬もいる？", "वह घर गया।|वह सो गया।"],
)
def test_stops_that_need_no_space(read, marked):
    assert read(marked.replace("|", "")).passages.to_pylist() == marked.split("|")


def test_a_line_with_no_stops_is_read_whole(read):
    corpus = read("oak and elm " * 4000 + "juniper")
    assert len(corpus.ids) == 12_001
    assert corpus.words[corpus.ids[-1]] == "juniper"
    assert corpus.sentence_starts[1] == LONGEST
    assert corpus.report.long_sentences == 1


def test_a_sentence_without_words_is_not_kept(read):
    assert read("One.\n\n* * *\n\nTwo.").passages.to_pylist() == ["One.", "Two."]
