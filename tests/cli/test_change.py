import numpy as np
import pytest

from w2vlab.text.corpus import sentences_of
from w2vlab.text.examples import SENSES, toy_corpus
from w2vlab.trust.change.sides import swap_words


@pytest.fixture
def speeches(tmp_path):
    """From 2002 on, "bank" leaves the river for money."""
    random, rows = np.random.default_rng(0), ["year,party,text"]
    for row in range(240):
        year = 2000 + row // 60
        words = random.choice(SENSES["money" if year > 2001 else "river"], 4)
        rows.append(f"{year},{'ab'[row % 2]},The bank {' '.join(words)}.")
    (tmp_path / "speeches.csv").write_text("\n".join(rows))
    return "change speeches.csv --word bank"


def test_a_word_is_followed_and_compared(w2vlab, speeches, toy_file):
    result = w2vlab(f"{speeches} --vectors toy.vec --over year --toward loan --bins 2")
    rows = [line.split("\t") for line in result.stdout.splitlines()]
    assert [row[0] for row in rows] == ["group", "2000 to 2001", "2002 to 2003"]
    assert 'moves towards "loan"' in result.stderr
    result = w2vlab(f"{speeches} --between party --within year")
    assert 'no evidence that the use of "bank" differs by party, with year held' in result.stderr


def test_slips_are_named(w2vlab, speeches):
    w2vlab(speeches, fails="either --over or --between")
    w2vlab(f"{speeches} --over month", fails='no metadata column "month"')
    w2vlab(f"{speeches} --over year --within party", fails="--over takes one word")
    w2vlab("changes speeches.csv", fails="two files")


def test_two_files_are_scanned(w2vlab, tmp_path):
    for name, corpus in (("a", toy_corpus(1)), ("b", swap_words(toy_corpus(2), "king", "river"))):
        lines = (" ".join(sentence).capitalize() + "." for sentence in sentences_of(corpus))
        (tmp_path / f"{name}.txt").write_text("\n".join(lines))
    lines = w2vlab("changes a.txt b.txt --top 2").stdout.splitlines()
    assert {line.split("\t")[0] for line in lines} == {"word", "king", "river"}
