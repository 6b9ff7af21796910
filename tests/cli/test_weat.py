import pytest

from w2vlab.analysis.weat import weat

SETS = (
    "king,queen,prince,princess river,water,fish,ghost crown,throne,palace boat,shore,stream,loan"
)
FLAGS = " ".join(f"-{name} {words}" for name, words in zip("xyab", SETS.split(), strict=True))


def figures(result):
    return {name: float(value) for name, value in map(str.split, result.stdout.splitlines()[1:])}


def test_a_file_gets_both_tests_and_no_word_on_its_text(w2vlab, toy_file, toy_run):
    result = w2vlab(f"weat toy.vec {FLAGS}")
    expected = weat(toy_run, *(words.split(",") for words in SETS.split()))
    for name, value in figures(result).items():
        assert value == pytest.approx(getattr(expected, name), abs=1e-4)
    assert "no vector: ghost" in result.stderr
    assert "In this text" not in result.stderr
    w2vlab(f"weat toy.vec --check {FLAGS}", fails="needs a stored run")


def test_a_stored_run_is_checked_on_resamples_that_are_kept(w2vlab, tmp_path):
    w2vlab("train --example toy -o toy.vec --method ppmi-svd --name mine")
    result = w2vlab(f"weat mine --check {FLAGS}")
    assert figures(result)["resampled_lowest"] > 1
    assert "In this text X leans to A" in result.stderr
    assert len(list(tmp_path.rglob("reruns.zip"))) == 1
