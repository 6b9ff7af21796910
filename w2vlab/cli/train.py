"""The commands that train: w2vlab train and w2vlab stability."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import click

from w2vlab.cli.console import print_table, progress_bar, tell
from w2vlab.cli.flags import flag, given, stacked, with_options
from w2vlab.cli.text import corpus_from, with_corpus
from w2vlab.cli.vectors import check_output, open_vectors, stored_run, with_format, write_output
from w2vlab.errors import LabError
from w2vlab.files.atomic import is_device
from w2vlab.options import Option, options_of
from w2vlab.text.corpus import Corpus
from w2vlab.training.borrowing import Start, open_start
from w2vlab.training.methods import METHODS, fit, settings_for
from w2vlab.training.run import Run
from w2vlab.training.word2vec.settings import FROM_THE_TEXT
from w2vlab.trust.stability import RUNS, stability, stability_text
from w2vlab.vectors.pretrained import PRETRAINED
from w2vlab.workspace.models import run_entry, save_run, stored_start
from w2vlab.workspace.store import Store
from w2vlab.workspace.texts import Reading, add_files


def _options_of(method: str) -> dict[str, Option]:
    return {each.name: each for each in options_of(METHODS[method].settings)}


def _options() -> list[Option]:
    """Every method's options, once each, saying which methods take them."""
    versions: dict[str, dict[str, Option]] = {}
    for method in METHODS:
        for name, each in _options_of(method).items():
            versions.setdefault(name, {})[method] = each
    return [_merged(by_method) for by_method in versions.values()]


def _merged(by_method: dict[str, Option]) -> Option:
    first, *others = by_method.values()
    if any(each.default != first.default for each in others):
        first = replace(first, default=None)
    if any((each.low, each.high) != (first.low, first.high) for each in others):
        first = replace(first, low=None, high=None)
    only = "" if len(by_method) == len(METHODS) else f" For {', '.join(by_method)}."
    return replace(first, help=first.help + only)


with_method = stacked(
    click.option(
        "--method",
        type=click.Choice(list(METHODS), case_sensitive=False),
        default=next(iter(METHODS)),
        show_default=True,
        help="How to make the vectors. Settings with no default adapt to the text.",
    ),
    with_options(_options()),
)
"""The arguments that `settings_from` takes."""


def settings_from(method: str, values: dict[str, Any]) -> dict[str, Any]:
    """Check the settings that were given, before any reading, and remove them from `values`."""
    chosen = given({each.name: values.pop(each.name) for each in _options()})
    own = _options_of(method)
    for name, value in chosen.items():
        if name not in own:
            raise LabError(
                f"{flag(name)} does not apply to --method {method}, "
                f"which takes {', '.join(map(flag, own))}."
            )
        replace(own[name], name=flag(name)).checked(value)
    if (start := chosen.get("start")) not in FROM_THE_TEXT:
        chosen["start"] = _start(str(start))
    return chosen


def _start(text: str) -> Start:
    """Pretrained vectors, a vector file, or a stored run by its name or key."""
    if text in PRETRAINED:
        return Start(text, PRETRAINED[text].label, open_vectors(text, None))
    if Path(text).exists():
        return replace(open_start(open_vectors(text, None)), name=text)
    absent = f"--start takes auto, counts, random or vectors, and there are none called {text}."
    return stored_start(Store(), stored_run(text, absent).key)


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
            run = fit(corpus, settings, progress, chosen["start"] if settings.source else None)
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
        if facts["name"] and (others := run_entry(Store(), key).names[1:]):
            tell(f"These settings were stored before, so it is also called {', '.join(others)}.")
    except (LabError, OSError) as error:
        tell(f"The run will not appear in the lab. {error}")


def _verdict(corpus: Corpus, run: Run) -> str:
    from w2vlab.trust.verdict import verdict

    found = verdict(run, corpus)
    change = found.fix or found.step
    return f"{found}\nTry: {_as_flags(change)}" if change else str(found)


def _as_flags(settings: dict[str, Any]) -> str:
    return " ".join(f"{flag(name)} {value}" for name, value in settings.items())


@click.command()
@click.option("--word", required=True, help="The word whose neighbours are in question.")
@click.option("--top", default=10, show_default=True, help="How many neighbours to judge.")
@click.option("--runs", default=RUNS, show_default=True, help="How many resamples to train on.")
@with_method
@with_corpus
def stability_command(word: str, top: int, runs: int, method: str, **values: Any) -> None:
    """Retrain on resampled text and with new seeds, and say which neighbours of a word hold."""
    chosen = settings_from(method, values)
    corpus = corpus_from(values)
    with progress_bar("Retraining") as progress:
        result = stability(corpus, word, method, top=top, runs=runs, progress=progress, **chosen)
    print_table(stability_text(result))
    tell(result.summary)
