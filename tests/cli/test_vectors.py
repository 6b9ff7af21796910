from pathlib import Path

import pytest
from gensim.models import KeyedVectors

from w2vlab.workspace.store import Store


def rows(result):
    return [line.split("\t") for line in result.stdout.splitlines()[1:]]


def test_neighbours_and_analogies_agree_with_gensim(w2vlab, toy_file):
    peer = KeyedVectors.load_word2vec_format(toy_file)
    for line, expected in {
        "neighbours toy.vec KING": peer.most_similar("king", topn=3),
        "analogy toy.vec king - man + woman": peer.most_similar(["king", "woman"], ["man"], topn=3),
    }.items():
        found = {word: float(score) for word, score in rows(w2vlab(f"{line} --top 3"))}
        assert found == pytest.approx(dict(expected), abs=1e-4)
    assert rows(w2vlab("analogy toy.vec", "king - man + woman"))[0][0] == "queen"


def test_words_are_printed_as_they_are(w2vlab):
    Path("a.vec").write_text("a 1 0\n[bold]:smile: 4 1\n=1+1 3 1\n\x1b[2J 2 1\nnull 1 1\n")
    words = [row[0] for row in rows(w2vlab("neighbours a.vec a"))]
    assert words == ["[bold]:smile:", "=1+1", r"\x1b[2J", "null"]


def test_evaluate_gives_a_score_only_where_something_is_covered(w2vlab, toy_file):
    Path("known.txt").write_text(": royal\nman woman king queen\nman woman duke duchess\n")
    Path("other.txt").write_text("cat\tdog\t7\ncar\tbus\t5\ncup\tsky\t1\nstray\n")
    table = rows(result := w2vlab("evaluate toy.vec known.txt other.txt"))
    assert "other.txt: skipped lines" in result.stderr
    assert table[0][3:7] == ["1.0000", "1", "2", "0.5000"]
    assert table[-1][3:6] == ["none", "0", "3"]


def test_import_reports_repairs_and_the_run_stands_for_a_file(w2vlab):
    Path("a.vec").write_text("9 2\na 1 0\na 5 5\nb 1 1\nc 0 1\n")
    result = w2vlab("import a.vec --top 2 --name mine")
    assert 'Duplicate words keep their first vector: "a"' in result.stderr
    ((key, *listed),) = rows(w2vlab("runs"))
    assert key in result.stdout
    assert listed[:3] == ["mine", "2", "2"]
    for run in (key, key[:6], "mine"):
        w2vlab(f"convert {run} b.txt --format glove")
        assert Path("b.txt").read_text() == "a 1.0 0.0\nb 1.0 1.0\n"
    w2vlab("record mine", fails="no record")


def test_a_damaged_run_hides_no_other_and_a_shared_name_is_not_guessed(w2vlab, toy_file):
    for top in (2, 3, 4):
        w2vlab(f"import toy.vec --name same --top {top}")
    (Store().runs.entries()[0].folder / "entry.json").write_text("{")
    assert sorted(row[1] for row in rows(w2vlab("runs"))) == ["", "same", "same"]
    w2vlab("neighbours same bank", fails="fits 2 runs")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("neighbours toy.vec kign", "Near spellings: king"),
        ("neighbours toy.vec king --top 0", "at least 1"),
        ("neighbours absent.vec king", "no file or stored run called absent.vec"),
        ("analogy toy.vec king - duke", '"duke" is not in the vocabulary'),
        ("evaluate toy.vec absent.txt", "absent.txt"),
        ("import absent.vec", "No such file"),
        ("convert toy.vec toy.vec --top 2", "is an input"),
        ("convert toy.vec a.zip.gz", ".zip or .tsv"),
        ("convert bad.vec toy.vec", 'line 3 ("b")'),
        ("record absent", "no stored run"),
    ],
)
def test_bad_input_gets_one_message_and_harms_no_file(w2vlab, toy_file, line, cause):
    Path("bad.vec").write_text("2 2\na 1 0\nb 1\n")
    before = toy_file.read_bytes()
    assert w2vlab(line, fails=cause).output.count("\n") == 1
    assert toy_file.read_bytes() == before
