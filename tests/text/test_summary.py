import pytest

from w2vlab.text import summary

TABLE = """team,text
red,Disk full. Best wishes.
blue,Fan loud! Best wishes.
red,disk full. best wishes
"""


@pytest.fixture(scope="module")
def corpus(read):
    return read(TABLE, "a.csv")


def test_what_a_minimum_count_keeps(corpus):
    assert summary.coverage(corpus, 2) == summary.Coverage(2, 4, 10, 2, 2)
    assert summary.kept_and_dropped(corpus, 2)["count"].tolist() == [10, 2, 0, 0, 0, 0, 3, 0, 0]


def test_the_vocabulary_is_searched_as_it_was_normalised(corpus):
    found = summary.vocabulary(corpus, 2, "F")
    assert found[["word", "count", "kept"]].values.tolist() == [
        ["full", 2, True],
        ["fan", 1, False],
    ]
    assert summary.vocabulary(corpus, 2, "zzz").empty


def test_the_preview_sets_words_beside_their_passage(corpus):
    assert summary.preview(corpus, 2, 1).values.tolist() == [
        [3, "fan loud", "Fan loud!", "a.csv, row 3"]
    ]
    assert len(summary.preview(corpus, 4)) == 2


def test_repeats(corpus):
    repeats = summary.repeats(corpus)
    assert repeats.sentences[["times", "sentence"]].values.tolist() == [
        [3, "Best wishes."],
        [2, "Disk full."],
    ]
    assert (repeats.share, repeats.documents) == (0.5, 1)


def test_notes_put_what_matters_first(read, zipped):
    corpus = read(zipped({".hidden": "x", "a.csv": "1,one two\n2,three", "b.txt": ""}), "z")
    assert summary.notes(corpus)["file"].tolist() == ["z/b.txt", "z/a.csv", "z/.hidden"]


def test_files_and_metadata(corpus):
    file = summary.files(corpus).iloc[0]
    assert (file["format"], file["text column"], file["line ends"]) == (
        "table",
        "text",
        "end sentences",
    )
    assert summary.columns(corpus).values.tolist() == [["team", 2, 0, "red, blue"]]
    assert summary.words_by(corpus, "Team").values.tolist() == [["red", 2, 8], ["blue", 1, 4]]


def test_the_tables_to_download_are_whole(read):
    words = [f"w{n}" for n in range(2500)]
    corpus = read("\n".join(" ".join(words[at : at + 500]) for at in range(0, 2500, 500)))
    assert set(summary.vocabulary(corpus, 1, top=None).word) == set(words)
    assert " ".join(summary.preview(corpus, longest=None)["as written"]).split() == words
