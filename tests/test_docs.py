"""The manual's examples run as they are written."""

import re
import shlex
import textwrap
from pathlib import Path

import pytest
from click.testing import CliRunner
from plotly.graph_objects import Figure

from w2vlab.cli import COMMANDS, commands
from w2vlab.text.corpus import sentences_of
from w2vlab.text.examples import example_corpus
from w2vlab.training.methods import train

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    """Each fenced block, padded so that a traceback gives its line in the page."""
    text = page.read_text("utf-8")
    for match in re.finditer(rf"^ *```{language}\n(.*?)^ *```", text, re.MULTILINE | re.DOTALL):
        yield "\n" * text.count("\n", 0, match.start(1)) + textwrap.dedent(match[1])


PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("W2VLAB_HOME", str(tmp_path / ".home"))


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(blocks(page, "python"))], ids=lambda page: page.name
)
def test_python_examples_run(page, monkeypatch, request):
    """The plain State of the Union and its default run are those that the other tests share."""

    def corpus_of(name, **chosen):
        shared = name == "sotu" and not chosen
        return request.getfixturevalue("sotu") if shared else example_corpus(name, **chosen)

    def run_of(corpus, *method, **chosen):
        shared = corpus.name == "sotu" and not method and not chosen
        if shared and corpus is request.getfixturevalue("sotu"):
            return request.getfixturevalue("sotu_run")
        return train(corpus, *method, **chosen)

    monkeypatch.setattr("w2vlab.example_corpus", corpus_of)
    monkeypatch.setattr("w2vlab.train", run_of)
    monkeypatch.setattr(Figure, "show", lambda figure, *_, **__: figure.to_json())
    namespace = {"__name__": "__main__"}
    for block in blocks(page, "python"):
        exec(compile(block, page, "exec"), namespace)


def test_command_examples_run_and_cover_every_command(toy):
    sentences = [" ".join(sentence) for sentence in sentences_of(toy)]
    Path("book.txt").write_text("\n".join(sentences))
    Path("tickets.csv").write_text(
        "team,body\n" + "".join(f"{'ab'['river' in s]},{s}\n" for s in sentences)
    )
    Path("pairs.tsv").write_text("king\tqueen\t8\nriver\twater\t9\nking\tloan\t1\n")
    shown = set()
    for block in blocks(ROOT / "docs" / "command-line.md", "console"):
        for line in re.findall(r"^(?:\$ )?w2vlab (.*)", block, re.MULTILINE):
            arguments = shlex.split(line, comments=True)
            result = CliRunner().invoke(commands, arguments, catch_exceptions=False)
            assert result.exit_code == 0, f"w2vlab {line}\n{result.output}"
            shown.add(arguments[0])
    assert shown >= set(COMMANDS)
