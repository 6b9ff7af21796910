"""w2vlab train"""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from w2vlab.cli.console import progress_bar, tell
from w2vlab.cli.corpora import corpus_from, with_corpus
from w2vlab.cli.flags import flag
from w2vlab.cli.methods import settings_from, with_method
from w2vlab.cli.outputs import check_output, with_format, write_output
from w2vlab.errors import LabError
from w2vlab.text.corpus import Corpus
from w2vlab.training.methods import METHODS, fit, settings_for
from w2vlab.training.run import Run
from w2vlab.vectors.destination import is_device
from w2vlab.workspace.models import save_run
from w2vlab.workspace.store import Store
from w2vlab.workspace.texts import Reading, add_files


@click.command()
@click.option("-o", "--output", type=Path, metavar="OUT", required=True, help="The file to write.")
@with_format
@click.option("--name", help="What the lab calls the run.")
@with_method
@with_corpus
def train_command(
    output: Path, format: str | None, name: str | None, method: str, **values: Any
) -> None:
    """Train vectors on text, write them most frequent word first, and store the run for the lab.

    A FILE may be a folder, or - for standard input.
    """
    files, example = values["files"], values["example"]
    chosen = settings_from(method, values)
    check_output(output, format, files)
    corpus = corpus_from(values)
    settings = settings_for(corpus, method, **chosen)
    tell(f"Read {len(corpus.ids):,} words. Settings: {_as_flags(asdict(settings))}")
    # The text is stored while the trainer loads, which leaves a core idle.
    with ThreadPoolExecutor(1) as aside:
        text = aside.submit(lambda: None if example else add_files(Store(), corpus, files))
        with progress_bar(METHODS[method].label, lasting=True) as progress:
            run = fit(corpus, settings, progress)
    try:
        write_output(run.embedding, output, format)
    finally:  # Even if the file fails, the training is not lost: `w2vlab convert` can export it.
        _store(corpus, run, text, name=name, example=example, paths=files)
    # Where the vectors themselves go to a pipe, nothing may follow them.
    (tell if is_device(output) else print)(_verdict(corpus, run))


def _store(corpus: Corpus, run: Run, text: Future[Reading | None], **facts: Any) -> None:
    try:
        key = save_run(Store(), corpus, run, reading=text.result(), **facts)
        tell(f"Stored for the lab as run {key}.")
    except (LabError, OSError) as error:
        tell(f"The run will not appear in the lab. {error}")


def _verdict(corpus: Corpus, run: Run) -> str:
    from w2vlab.workspace.verdict import verdict

    found = verdict(run, corpus)
    return f"{found}\nTry: {_as_flags(found.fix)}" if found.fix else str(found)


def _as_flags(settings: dict[str, Any]) -> str:
    return " ".join(f"{flag(name)} {value}" for name, value in settings.items())
