"""w2vlab runs and w2vlab record"""

import click

from w2vlab.cli.console import print_rows, tell
from w2vlab.workspace.entries import Entry
from w2vlab.workspace.store import Store


@click.command()
def runs_command() -> None:
    """List the stored runs, the last used first. A key or a name can stand for VECTORS."""
    store = Store()
    if not (entries := store.runs.entries()):
        return tell(f"No runs are stored in {store.folder}.")
    print_rows(["key", "name", "words", "dim", "size", "created", "settings"], map(_row, entries))


def _row(entry: Entry) -> list[object]:
    size = f"{entry.size / 1e6:,.1f} MB"
    if entry.damage:
        return [entry.key, "", "", "", size, "", f"damaged: {entry.damage}"]
    facts = entry.facts
    settings = [f"{name}={value}" for name, value in facts.get("settings", {}).items()]
    made = " ".join([facts.get("method", "imported"), *settings])
    return [
        entry.key,
        ", ".join(entry.names),
        facts["words"],
        facts["dim"],
        size,
        facts["created"],
        made,
    ]


@click.command()
@click.argument("run")
def record_command(run: str) -> None:
    """Print, as JSON, the record of the stored RUN, given by key or name.

    It holds the corpus digest, every setting, the seed, the versions, a methods paragraph and the
    command that reproduces the run.
    """
    from w2vlab.cli.vectors import stored_run
    from w2vlab.workspace.models import run_entry
    from w2vlab.workspace.record import record_of

    key = stored_run(run, f"There is no stored run called {run}.").key
    print(record_of(Store(), run_entry(Store(), key)).as_json())
