import pytest
from click.testing import CliRunner

from w2vlab.cli import commands
from w2vlab.vectors.formats.writing import write_vectors


@pytest.fixture
def w2vlab(tmp_path, monkeypatch):
    """Run a command in an empty folder, with an empty store; it must succeed unless `fails`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("W2VLAB_HOME", str(tmp_path / "home"))

    def run(line, *more, fails=None, stdin=None):
        result = CliRunner().invoke(commands, [*line.split(), *more], stdin, catch_exceptions=False)
        assert (result.exit_code != 0) == bool(fails), result.output
        assert (fails or "") in result.stderr
        return result

    return run


@pytest.fixture
def toy_file(tmp_path, toy_run):
    write_vectors(toy_run.embedding, tmp_path / "toy.vec")
    return tmp_path / "toy.vec"
