import json
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest
from gensim.models import KeyedVectors

from w2vlab.cli import train
from w2vlab.errors import LabError
from w2vlab.options import options_of
from w2vlab.text.reading import read_corpus
from w2vlab.text.settings import ReadSettings
from w2vlab.training.methods import METHODS
from w2vlab.workspace.models import open_stored
from w2vlab.workspace.store import Store, delete_text
from w2vlab.workspace.texts import Reading, open_reading

QUICK = "train --example toy --method ppmi-svd"
TEXT = "The cat sat on the well-known mat. The Dog sat on the old rug.\n" * 30


@pytest.mark.parametrize("name", ["out.txt", "out.bin"])
def test_train_writes_what_python_trains_and_stores_it(w2vlab, toy_run, name):
    result = w2vlab("train --example toy -o", name)
    peer = KeyedVectors.load_word2vec_format(name, binary=name.endswith(".bin"))
    assert tuple(peer.index_to_key) == toy_run.embedding.words
    np.testing.assert_array_equal(peer.vectors, toy_run.embedding.vectors)
    assert result.stdout.startswith("Sound: ")
    assert "100%" in result.stderr
    (entry,) = Store().runs.entries()
    assert open_stored(Store(), entry.key).corpus.digest == toy_run.corpus_digest


def test_a_records_command_reproduces_the_run(w2vlab):
    Path("my text.txt").write_text(TEXT)
    options = "--dim 3 --window 2 --negatives 2 --epochs 2 --min-count 1 --subsample 0 --seed 7"
    reading = "--threads 1 --device cpu --keep-case --keep-hyphens --stop-words old,on"
    w2vlab(f"train -o first.vec --name mine {options} {reading}", "my text.txt")
    record = json.loads(w2vlab("record mine").stdout)
    assert (record["settings"]["seed"], record["reading"]["stop_words"]) == (7, ["old", "on"])
    w2vlab("", *shlex.split(record["command"])[1:])
    assert Path("vectors.vec").read_bytes() == Path("first.vec").read_bytes()


def test_the_record_of_a_piped_text_reads_from_the_pipe(w2vlab):
    w2vlab("train - -o first.vec --name mine --method ppmi-svd", stdin=TEXT)
    w2vlab("", *shlex.split(json.loads(w2vlab("record mine").stdout)["command"])[1:], stdin=TEXT)
    assert Path("vectors.vec").read_bytes() == Path("first.vec").read_bytes()


@pytest.mark.parametrize("method", METHODS)
def test_every_record_reproduces_even_with_the_first_result_among_the_texts(w2vlab, method):
    Path("books").mkdir()
    Path("books/a.txt").write_text(TEXT)
    short = "--epochs 2" if hasattr(METHODS[method].settings, "epochs") else ""
    w2vlab(f"train books -o books/first.vec --name mine --method {method} {short}")
    w2vlab("", *shlex.split(json.loads(w2vlab("record mine").stdout)["command"])[1:])
    assert Path("vectors.vec").read_bytes() == Path("books/first.vec").read_bytes()


def test_the_lab_can_read_the_files_another_way_and_delete_them(w2vlab):
    for name in ("books/1851/a.txt", "books/1952/b.md", "books/.secret", "c.txt"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(f"{TEXT} Zebra {len(name)}")
    expected = read_corpus("books", "c.txt", keep_case=True)
    w2vlab("train books c.txt -o a.vec --method ppmi-svd")
    shutil.rmtree("books")
    (text,) = Store().texts.entries()
    assert b"secret" not in (text.folder / "file-0").read_bytes()
    again = open_reading(Store(), Reading(text.key, expected.settings))
    assert (again.digest, again.sources) == (expected.digest, expected.sources)
    assert again.metadata == expected.metadata
    delete_text(Store(), text.key)
    assert not any(path.is_file() and path.stat().st_size for path in Path("home").rglob("*"))


def test_text_from_a_pipe_is_stored_as_it_was_read(w2vlab):
    w2vlab("train - -o a.vec --method ppmi-svd", stdin=TEXT)
    (entry,) = Store().runs.entries()
    assert "rug" in open_stored(Store(), entry.key).corpus.words


def test_every_setting_has_a_flag(w2vlab):
    flags = w2vlab("train --help").stdout.split()
    for settings in (ReadSettings, *(method.settings for method in METHODS.values())):
        assert {"--" + each.name.replace("_", "-") for each in options_of(settings)} <= set(flags)


def test_a_stored_subword_run_answers_for_a_typo(w2vlab):
    w2vlab("train --example toy -o a.vec --method fasttext --epochs 4 --name pieces")
    result = w2vlab("neighbours pieces princesss")
    assert result.stdout.splitlines()[1].startswith("princess\t")
    assert "sum of its pieces" in result.stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("train empty.txt -o out", "empty"),
        ("train absent.txt -o out", "absent.txt"),
        ("train a.txt -o out --min-count 999", "No word reaches the minimum count"),
        ("train a.txt -o out --dim 300", "more than the data has"),
        ("train a.txt -o out --window 0", "--window must be from"),
        ("train a.txt -o out --subsample nan", "--subsample must be from"),
        ("train a.txt -o out --method glove --negatives 3", "--negatives does not apply"),
        ("train -o out", "either files or --example"),
        ("train a.txt --example toy -o out", "either files or --example"),
        ("train a.txt -o nowhere/out", "no folder nowhere"),
        ("train a.txt -o .", "is a folder"),
        ("train a.txt -o ./a.txt", "is an input"),
        ("train . -o a.txt", "is an input"),
    ],
)
def test_bad_input_is_refused_before_training(w2vlab, monkeypatch, line, cause):
    monkeypatch.delattr(train, "fit")
    Path("empty.txt").touch()
    Path("a.txt").write_text(TEXT)
    w2vlab(line, fails=cause)
    assert sorted(path.name for path in Path().iterdir()) == ["a.txt", "empty.txt"]
    assert Path("a.txt").read_text() == TEXT


def test_the_file_is_written_even_if_the_store_cannot_be(w2vlab):
    Path("home").write_text("a file where the folder should be")
    assert "will not appear in the lab" in w2vlab(f"{QUICK} -o a.vec").stderr
    assert Path("a.vec").read_text().startswith("45 16\n")


def test_the_run_is_stored_even_if_the_file_cannot_be(w2vlab, monkeypatch):
    def full(*arguments):
        raise LabError("No space left on device.")

    monkeypatch.setattr(train, "write_output", full)
    w2vlab(f"{QUICK} -o a.vec --name saved", fails="No space left")
    w2vlab("convert saved b.vec")
    assert Path("b.vec").read_text().startswith("45 16\n")


def test_a_poor_model_is_flagged_with_the_flags_that_mend_it(w2vlab):
    said = w2vlab("train --example toy -o a.vec --epochs 1 --rate 0.001").stdout
    assert said.startswith("Undertrained")
    assert w2vlab("train --example toy -o a.vec" + said.split("Try:")[1]).stdout.startswith("Sound")


def test_stability_counts_the_runs(w2vlab):
    line = "stability --example toy --method ppmi-svd --runs 3 --top 6 --word"
    rows = [row.split("\t") for row in w2vlab(line, "river").stdout.splitlines()[1:]]
    assert {row[0] for row in rows} == {"water", "fish", "shore", "boat", "stream", "bank"}
    assert all("in the top 6 in 3 of 3 runs" in row for row in rows)
    w2vlab(line, "rivre", fails="rivre")


def test_tokens_prints_sentences_and_names_a_skipped_file(w2vlab):
    Path("a.txt").write_text("The Café is open. [Bold] E1234!", "utf-8")
    Path("empty.txt").touch()
    result = w2vlab("tokens a.txt empty.txt")
    assert result.stdout == "the café is open\nbold e1234\n"
    assert "empty.txt" in result.stderr
    assert w2vlab("tokens - --keep-case --stop-words is", stdin="It is On").stdout == "It On\n"
