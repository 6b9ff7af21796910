from dataclasses import replace

import pytest

from tests.pages.conftest import control
from w2vlab import read_corpus
from w2vlab.text.examples import toy_corpus
from w2vlab.trust.change.sides import swap_words


@pytest.fixture(autouse=True)
def _start_unasked(monkeypatch):
    monkeypatch.setattr("w2vlab.ui.state.background.AUTOMATIC_SECONDS", 1000)


def said(lab):
    return " ".join(each.value for each in (*lab.main.markdown, *lab.main.caption, *lab.warning))


def test_the_toy_is_followed_by_position_and_nothing_is_found(open_page):
    lab = open_page("change")
    assert 'no evidence that the use of "bank" differs by position' in said(lab)
    assert "supports 2 senses" in said(lab)
    assert "function words" in said(lab)
    control(lab, "word").set_value("bnak").run()
    assert "Near spellings: bank" in said(lab)


def test_a_word_is_followed_towards_a_word_a_list_and_an_axis(open_page, sotu, sotu_run):
    targets = {"toward": "social", "list": "medicare, medicaid", "axis": "war-peace"}
    lab = open_page("change", (sotu, sotu_run), **targets)
    assert 'towards "social" and "medicare + medicaid"' in said(lab)
    control(lab, "periods").set_value("1790, 1900, 2030").run()
    assert "1790 to 1899" in said(lab)
    control(lab, "periods").set_value("soon, late, never").run()
    assert "must be numbers" in said(lab)


def test_a_confounded_difference_says_so_until_the_column_is_held(open_page, sotu, sotu_run):
    lab = open_page("change", (sotu, sotu_run), view="Between groups", words="immigration")
    assert "confounded with year" in said(lab)
    control(lab, "within").set_value("year").run()
    assert "confounded with year" not in said(lab)
    assert "with year held fixed" in said(lab)


def test_the_scan_finds_a_planted_swap_and_hides_the_unused_models_verdict(open_page):
    def verdicts(lab):
        return [each.value for each in lab.sidebar.markdown if "badge" in each.value]

    assert verdicts(open_page("change"))
    lab = open_page("change", view="Any word", swap="king, river")
    assert "tested, 2 differ" in said(lab)
    assert not verdicts(lab)
    control(lab, "plant").set_value(False).run()
    assert "tested, 0 differ" in said(lab)


def test_an_uploaded_corpus_is_scanned_against_another(open_page):
    mine = replace(swap_words(toy_corpus(3), "boy", "loan"), name="mine")
    link = {"view": "Any word", "sides": "Another corpus", "the-numbers-and-the-method": "true"}
    lab = open_page("change", stored=mine, method="ppmi-svd", other_corpus="toy", **link)
    assert set(lab.main.dataframe[0].value.word[:2]) == {"boy", "loan"}


def test_a_few_books_are_compared_by_file_with_no_false_alarm(open_page, toy, tmp_path):
    text = "\n".join(f"{sentence}." for sentence in toy.passages.to_pylist())
    for name in ("one", "two"):
        (tmp_path / f"{name}.txt").write_text(f"{name} book.\n{text}")
    books = read_corpus(sorted(tmp_path.glob("*.txt")))
    lab = open_page("change", stored=books, view="Between groups")
    said = " ".join(each.value for each in lab.main.caption)
    assert control(lab, "between").value == "file"
    assert "of its book" in said
    assert "confounded" not in said
