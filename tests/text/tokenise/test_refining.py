import pytest

from w2vlab.errors import LabError
from w2vlab.text.corpus import sentences_of
from w2vlab.text.examples import example_corpus
from w2vlab.text.tokenise.refining import merge_phrases

TABLE = "year,text\n1890,The old mill.\n1950,the OLD mill\n1990,The. A new mill.\n"


def test_duplicates_are_kept_unless_asked(read):
    assert read(TABLE, "a.csv").document_count == 3
    corpus = read(TABLE, "a.csv", drop_duplicates=True)
    assert corpus.metadata["year"] == ("1890", "1990")
    assert corpus.report.duplicate_documents == 1


def test_the_filter_comes_before_duplicates_are_dropped(read):
    corpus = read(TABLE, "a.csv", where="year>1900", drop_duplicates=True)
    assert corpus.sources == ("a.csv, row 3", "a.csv, row 4")
    assert corpus.report.filtered_documents == 1


def test_a_filter_that_matches_nothing_shows_the_values(read):
    with pytest.raises(LabError, match="year holds 1890, 1950, 1990"):
        read(TABLE, "a.csv", where="year=2000")


def test_stop_words_leave_the_passages_as_written(read):
    corpus = read(TABLE, "a.csv", stop_words=["The", "a"])
    assert list(sentences_of(corpus)) == [["old", "mill"], ["old", "mill"], ["new", "mill"]]
    assert corpus.passages[2].as_py() == "A new mill."
    assert corpus.report.stop_words_dropped == 4
    with pytest.raises(LabError, match="every word"):
        read("the the", stop_words=["the"])


def test_planted_phrases_merge_inside_sentences_only(lines):
    text = "".join(f"w{n} new york times x{n}\nof the y{n} hong\nkong z{n}\n" for n in range(20))
    assert lines(text, phrases=True)[:3] == ["w0 new_york times x0", "of the y0 hong", "kong z0"]


def test_phrases_in_real_text(sotu):
    merged = merge_phrases(sotu)
    assert {"united_states", "great_britain", "social_security"} <= set(merged.words)
    assert "of_the" not in merged.words
    assert len(merged.ids) + merged.report.phrases_merged == len(sotu.ids)
    for before, after in zip(sentences_of(sotu, 0, 500), sentences_of(merged, 0, 500), strict=True):
        assert "_".join(before) == "_".join(after)


def test_settings_apply_to_the_toy():
    assert "king" not in example_corpus("toy", stop_words=["king"]).words
    assert example_corpus("toy", phrases=True).sentence_count == 1800
