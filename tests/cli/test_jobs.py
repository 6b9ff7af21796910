import io

import pandas as pd
import pytest
from click.testing import CliRunner

from w2vlab import write_vectors
from w2vlab.cli import commands


@pytest.fixture
def run(tmp_path, monkeypatch, toy_run):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("W2VLAB_HOME", str(tmp_path / "home"))
    write_vectors(toy_run, "toy.vec")
    return lambda line, typed=None: CliRunner().invoke(commands, line.split(), input=typed)


def test_a_list_is_grown_by_key_stored_and_exported(run):
    first, *_ = pd.read_table(io.StringIO(run("expand toy.vec river").stdout)).word
    run("expand toy.vec river --list water --ask", "y\nn\nq\n")
    assert run("lists").stdout == "name\twords\trejected\nwater\t2\t1\n"
    assert run("lists water --solr").stdout == f"river, {first}\n"
    assert "no list called" in run("lists fire").stderr


def test_labels_are_written_beside_every_row_and_never_over_the_input(run, toy):
    texts = list(dict.fromkeys(toy.passages.to_pylist()))[:200]
    truth = pd.Series(["water" if "river" in text else "other" for text in texts])
    pd.DataFrame({"team": truth[:150], "body": pd.Series(texts)}).to_csv("in.csv", index=False)
    assert "is an input" in run("label in.csv --column team -o in.csv").stderr
    run("label in.csv --column team --vectors toy.vec -o out.csv")
    rows = pd.read_csv("out.csv")
    assert list(rows.text) == texts
    assert (rows.predicted == truth)[150:].mean() > 0.9
