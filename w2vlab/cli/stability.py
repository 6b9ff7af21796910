"""w2vlab stability"""

from typing import Any

import click

from w2vlab.cli.console import print_table, progress_bar, tell
from w2vlab.cli.corpora import corpus_from, with_corpus
from w2vlab.cli.methods import settings_from, with_method
from w2vlab.workspace.stability import RUNS, stability, stability_text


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
