"""w2vlab weat"""

from pathlib import Path
from typing import Any

import click

from w2vlab.analysis.weat import describe_weat, weat
from w2vlab.cli.console import print_rows, progress_bar, tell
from w2vlab.cli.flags import stacked
from w2vlab.cli.vectors import open_vectors, stored_run, with_vectors
from w2vlab.errors import LabError
from w2vlab.trust.ranges import weat_range
from w2vlab.trust.stability import RUNS, Reruns
from w2vlab.words.lists import parse_words
from w2vlab.workspace.models import open_stored
from w2vlab.workspace.slow_results import store_reruns, stored_reruns
from w2vlab.workspace.store import Store

SETS = {"x": "targets", "y": "other targets", "a": "attributes", "b": "other attributes"}


@click.command()
@with_vectors("--vocabulary")
@stacked(
    *(
        click.option(f"-{name}", f"--{name}", required=True, metavar="WORDS", help=f"The {what}.")
        for name, what in SETS.items()
    )
)
@click.option(
    "--check",
    is_flag=True,
    help=f"Judge a stored run's text, on {RUNS} resamples. They are trained once, and kept.",
)
def weat_command(x: str, y: str, a: str, b: str, check: bool, **source: Any) -> None:
    """Test whether the targets X lean to the attributes A, rather than B, more than Y do.

    Separate each list's words with commas or spaces. VECTORS is a vector file or a stored run.
    """
    sets = [parse_words(words) for words in (x, y, a, b)]
    result = weat(open_vectors(**source), *sets)
    if missing := [word for words in result.missing.values() for word in words]:
        tell(f"Left out, having no vector: {', '.join(missing)}.")
    if result.guessed:
        tell(f"From spelling alone: {', '.join(result.guessed)}.")
    names = "effect_size", "p_value", "published_p_value", "attribute_p_value"
    rows = [(name, getattr(result, name)) for name in names]
    said = f"{describe_weat(result)} For a conclusion about a stored run's text, add --check."
    if check:
        checked = weat_range(_reruns(source["vectors"]), *sets)
        names = "effect_size", "lowest", "highest", "p_value"
        rows += [(f"resampled_{name}", getattr(checked, name)) for name in names]
        said = checked.summary
    print_rows(["measure", "value"], rows)
    tell(said)


def _reruns(name: str) -> Reruns:
    needs = "--check needs a stored run that has its text, such as `w2vlab train` makes."
    if name == "-" or Path(name).exists():
        raise LabError(needs)
    store = Store()
    if (model := open_stored(store, stored_run(name, needs).key)).corpus is None:
        raise LabError(needs)
    with progress_bar("Retraining") as progress:
        return stored_reruns(store, model) or store_reruns(store, model, progress)
