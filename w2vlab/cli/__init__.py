"""The command line. A command's module is imported only when that command is asked for."""

import atexit
import errno
import gc
import io
import os
import runpy
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from w2vlab.errors import LabError
from w2vlab.files.scratch import cleanup_on_signal
from w2vlab.system import WINDOWS

COMMANDS = {
    "train": ("train", "Train vectors on text and write them to a file."),
    "tokens": ("text", "Print text as it is read, one sentence a line."),
    "neighbours": ("queries", "List the words nearest to a word."),
    "analogy": ("queries", 'Answer a sum such as "king - man + woman".'),
    "stability": ("train", "Retrain several times to see which neighbours hold."),
    "weat": ("weat", "Test whether two lists of words lean to two others."),
    "change": ("change", "Follow a word over time, or compare its use between groups."),
    "changes": ("change", "Rank the words that two texts use most differently."),
    "evaluate": ("queries", "Score vectors on similarity pairs or analogy questions."),
    "expand": ("lists", "Grow a word list from a few seeds."),
    "lists": ("lists", "Show or export the stored word lists."),
    "score": ("documents", "Score each document by a word list."),
    "themes": ("documents", "Sort documents into named themes."),
    "label": ("documents", "Fill in a column's missing labels, and find wrong ones."),
    "import": ("vectors", "Bring a vector file into the lab."),
    "convert": ("vectors", "Write vectors in another format."),
    "runs": ("runs", "List the stored runs."),
    "record": ("runs", "Print a run's settings, versions and methods paragraph."),
}
"""For each command, the module that defines `<name>_command`, and its line in the help."""


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = "neighbours" if cmd_name == "neighbors" else cmd_name
        if name not in COMMANDS:
            return None
        return getattr(import_module(f"w2vlab.cli.{COMMANDS[name][0]}"), f"{name}_command")

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        """The one place where an expected failure becomes a message and a non-zero exit."""
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except (LabError, OSError) as error:
            if not _is_closed_pipe(error):
                raise click.ClickException(str(error)) from None
            # The reader, such as `head`, has all it wants. Python flushes once more at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return None
        except MemoryError:
            raise click.ClickException("There is not enough memory for this.") from None
        return result


def _is_closed_pipe(error: Exception) -> bool:
    if WINDOWS and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None and not sys.stdout.isatty()
    return isinstance(error, BrokenPipeError)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="w2vlab", message="w2vlab %(version)s")
def commands() -> None:
    """A visual lab for word embeddings.

    With no command, w2vlab opens the lab in your browser. Streamlit's options pass through to it,
    as in `w2vlab --server.port 8600`.
    """


@cleanup_on_signal()
def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("--") and "." in arguments[0]):
        return open_lab(arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Searching the libraries' many objects for cycles, as they load and at exit, is wasted time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # Left to read the arguments itself, click expands * and ~ on Windows, whose shells do not.
    commands(prog_name="w2vlab")


def app_path() -> Path:
    """A wheel carries the app, its pages and its settings inside the package."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "lab" / "app.py"
    return installed if installed.exists() else package.parent / "app.py"


def open_lab(options: list[str]) -> None:
    """Become `streamlit run app.py`, which reads the .streamlit folder beside the app."""
    sys.argv = ["streamlit", "run", str(app_path()), *options]
    runpy.run_module("streamlit", run_name="__main__")
