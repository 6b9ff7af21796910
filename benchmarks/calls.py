"""Each public Python function and each command, timed once, as a Markdown table.

python -m benchmarks.calls FILE|sotu|toy [--only explore context change documents ...]

A time includes whatever the call is the first to import. Commands run as whole processes, and
those that take a text read it anew and use the stored run's vectors. CPU seconds are summed over
the threads, and suffer less from other work on the machine. For a text ten times as long, see
`benchmarks.scale --grow`.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from inspect import isfunction
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np

import w2vlab
from w2vlab.cli import COMMANDS
from w2vlab.openers import words as suggestions
from w2vlab.openers.documents import change_words, grouping_columns, suggested_splits
from w2vlab.text.corpus import Corpus
from w2vlab.text.examples import EXAMPLES
from w2vlab.training.run import Run
from w2vlab.trust.change.sides import POSITION
from w2vlab.trust.change.uses import TELLING_WORDS
from w2vlab.vectors.pretrained import is_downloaded
from w2vlab.workspace.models import save_run
from w2vlab.workspace.store import Store

RUN = "timed"


@dataclass(frozen=True)
class Case:
    text: list[str]
    """The arguments that name the text in a command."""
    corpus: Corpus
    run: Run
    """Stored under the name RUN."""
    word: str
    folder: Path


def clocks() -> np.ndarray:
    """Wall time, and the CPU time of this process and its finished children."""
    return np.array([perf_counter(), sum(os.times()[:4])])


class Stopwatch:
    """Stands for the package, and prints a row the first time that each function is called."""

    def __init__(self) -> None:
        self.timed: set[str] = set()

    def __getattr__(self, name: str) -> Any:
        def call(*args: Any, **kwargs: Any) -> Any:
            started = clocks()
            result = getattr(w2vlab, name)(*args, **kwargs)
            self.record(name, started)
            return result

        return call

    def command(self, *arguments: str) -> None:
        started = clocks()
        program = [sys.executable, "-m", "w2vlab", *arguments]
        if (ended := subprocess.run(program, capture_output=True, check=False)).returncode:
            raise RuntimeError(ended.stderr.decode())
        self.record(f"w2vlab {arguments[0]}", started)

    def record(self, name: str, started: np.ndarray) -> None:
        if name not in self.timed:
            self.timed.add(name)
            wall, cpu = clocks() - started
            print(f"| `{name}` | {wall:.2f} | {cpu:.2f} |", flush=True)


def explore(lab: Stopwatch, case: Case) -> None:
    corpus, run, model, word = case.corpus, case.run, case.run.embedding, case.word
    words, (sum_text, expected) = (
        suggestions.example_words(model),
        suggestions.example_analogy(model),
    )
    other = lab.neighbours(model, word, word_filter=TELLING_WORDS).word[0]
    lab.nearest(model, lab.vector_of(model, word))
    lab.similarity(model, word, other)
    lab.why_close(corpus, word, other)
    lab.analogy(model, sum_text)
    lab.check_analogy(model, sum_text, expected)
    lab.sum_figure(lab.sum_path(model, sum_text))
    lab.odd_one_out(model, words)
    lab.pairs_figure(lab.pair_arrows(model, suggestions.example_pairs(model)))
    lab.count_table(corpus, words)
    lab.table_figure(lab.ppmi_table(corpus, words), "PPMI")
    lab.cosine_table(model, words)
    lab.vector_table(model, words)
    layout = lab.word_map(model)
    lab.map_figure(layout, lab.map_clusters(layout))
    lab.map_table(layout)
    across, up, placed = suggestions.example_axes(model)
    lab.axes_figure(lab.place_on_axes(model, placed, across, up))
    lab.axis_ends(model, across)
    lab.weat_figure(lab.weat(model, *suggestions.example_weat(model)[0]))
    lab.loss_figure(run.history)


def context(lab: Stopwatch, case: Case) -> None:
    model, placed = case.run.embedding, lab.with_positions(case.corpus)
    lab.attend(*[model.units[:20]] * 3)
    result = lab.in_context(model, *lab.context_example(model))
    lab.context_bars(lab.bank_bars(model))
    lab.attention_heatmap(result.readings[0])
    senses = lab.find_senses(model, placed, case.word, 2)
    lab.uses_table(senses, placed)
    lab.uses_figure(senses, placed)
    lab.shares_figure(lab.sense_shares(senses, placed, POSITION))
    lab.sense_trajectory_figure(lab.sense_trajectory(senses, placed, POSITION))


def change(lab: Stopwatch, case: Case) -> None:
    """A text without columns is followed, and divided, by position."""
    model, corpus = case.run.embedding, w2vlab.with_positions(case.corpus)
    columns, (word, *words) = grouping_columns(corpus), change_words(model, corpus)
    followed = lab.trajectory(model, corpus, word, columns.over[0])
    lab.trajectory_figure(followed)
    lab.path_figure(followed)
    lab.difference_figure(lab.difference(model, corpus, words, columns.between[0]))
    lab.swap_words(lab.random_halves(corpus)[1], word, words[0])
    sides = lab.split_corpus(corpus, *suggested_splits(corpus)[0])
    lab.change_figure(lab.changes(*sides).table.head(15))
    lab.command("change", *case.text, "--vectors", RUN, "--word", word, "--over", columns.over[0])
    for side, against in suggested_splits(case.corpus)[:1]:
        lab.command("changes", *case.text, "--side", side, "--against", against)


def documents(lab: Stopwatch, case: Case) -> None:
    model, corpus, folder = case.run.embedding, case.corpus, case.folder
    index = lab.index_documents(model, corpus)
    lab.search(index, case.word)
    lab.document_table(index)
    scores = lab.score_documents(index, list(lab.expand(model, [case.word]).word))
    lab.write_tables(scores, folder / "tables")
    lab.check_tables(scores, folder / "tables")
    themes = lab.find_themes(index)
    lab.theme_table(themes, index)
    lab.themes_figure(themes, index)
    lab.save_embedder(index.embedder, folder / "embedder.npz")
    texts = corpus.passages[:1000].to_pylist()
    lab.embed_texts(lab.load_embedder(folder / "embedder.npz"), texts)
    rows = [*case.text, "--vectors", RUN, "-o", str(folder / "rows.csv")]
    lab.command("expand", RUN, case.word, "--list", "seeds")
    lab.command("lists")
    lab.command("score", *rows, "--list", "seeds")
    lab.command("themes", *rows)
    for column in grouping_columns(corpus).between[:1]:
        lab.theme_shares(themes, index, column)
        lab.predict_labels(model, corpus, column)
        lab.held_out_accuracy(model, corpus, column)
        lab.learning_figure(lab.learning_curve(model, corpus, column))
        lab.command("label", *rows, "--column", column)


def check(lab: Stopwatch, case: Case) -> None:
    run, counted = case.run, w2vlab.train(case.corpus, "ppmi-svd")
    lab.verdict(run, case.corpus)
    lab.compare_settings(run, counted)
    lab.compare_neighbours(run, counted, case.word)
    lab.neighbour_overlap(run, counted)
    aligned = lab.aligned_map(run, counted, suggestions.example_words(run.embedding))
    lab.aligned_figure(aligned, ["first", "second"])
    lab.parse_set(w2vlab.ENGLISH.read_text("utf-8"))
    lab.evaluate(run, lab.read_set(w2vlab.ENGLISH))
    lab.evaluate_in_detail(run, w2vlab.ENGLISH)


def borrow(lab: Stopwatch, case: Case) -> None:
    """Only once the vectors have been downloaded."""
    if is_downloaded("english"):
        english, started = lab.pretrained("english"), clocks()
        run = w2vlab.train(case.corpus, start=english)
        lab.record('train(start="english")', started)
        lab.borrowed_words(run)
        lab.borrowed_neighbours(run, case.word)


def commands(lab: Stopwatch, case: Case) -> None:
    vectors, model = str(case.folder / "trained.vec"), case.run.embedding
    lab.command("--help")
    lab.command("tokens", *case.text)
    lab.command("train", *case.text, "--seed", "1", "-o", vectors)
    lab.command("neighbours", vectors, case.word)
    lab.command("analogy", vectors, suggestions.example_analogy(model)[0])
    sets = zip("xyab", suggestions.example_weat(model)[0], strict=True)
    lab.command("weat", RUN, *(f"--{name}={','.join(words)}" for name, words in sets))
    lab.command("evaluate", vectors)
    lab.command("import", vectors)
    lab.command("convert", vectors, str(case.folder / "converted.bin"))
    lab.command("runs")
    lab.command("record", RUN)


def ranges(lab: Stopwatch, case: Case) -> None:
    model, reruns = case.run.embedding, lab.rerun(case.corpus, case.run)
    result = lab.reliable_neighbours(reruns, case.word)
    lab.reliability_figure(result.table, result.runs)
    lab.similarity_range(reruns, *suggestions.example_words(model)[:2])
    lab.analogy_range(reruns, *suggestions.example_analogy(model))
    across, _, placed = suggestions.example_axes(model)
    lab.ranges_figure(lab.axis_ranges(reruns, placed, across))
    lab.weat_range(reruns, *suggestions.example_weat(model)[0])


def retrain(lab: Stopwatch, case: Case) -> None:
    lab.stability(case.corpus, case.word)
    lab.sweep(case.corpus, "window", [2, 5, 10])
    trials = lab.compare_methods(case.corpus)
    lab.score_trials(trials)
    lab.carrying_pieces(trials.runs["fasttext"], case.word + case.word[-1])
    lab.command("stability", *case.text, "--word", case.word)


GROUPS = {
    group.__name__: group
    for group in (explore, context, change, documents, check, borrow, commands, ranges, retrain)
}


def measure(name: str, groups: list[str], folder: Path) -> None:
    lab = Stopwatch()
    print(f"| Call on {Path(name).name} | Seconds | CPU seconds |\n|---|--:|--:|")
    text = ["--example", name] if name in EXAMPLES else [name]
    corpus = lab.example_corpus(name) if name in EXAMPLES else lab.read_corpus(name)
    lab.from_sentences(lab.sentences_of(corpus, 0, 10_000))
    lab.from_texts(corpus.passages[:10_000].to_pylist())
    run = lab.train(corpus)
    save_run(Store(), corpus, run, name=RUN)
    lab.write_vectors(run, folder / "vectors.vec")
    lab.read_vectors(folder / "vectors.vec")
    for group in groups:
        GROUPS[group](lab, Case(text, corpus, run, suggestions.example_word(run.embedding), folder))
    functions = {each for each in vars(w2vlab)["__all__"] if isfunction(getattr(w2vlab, each))}
    untimed = (functions | {f"w2vlab {each}" for each in COMMANDS}) - lab.timed
    print(f"\n{corpus}. Not timed: {', '.join(sorted(untimed))}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", help="a text file, sotu or toy")
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=list(GROUPS))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["W2VLAB_HOME"] = folder
        measure(options.text, options.only, Path(folder))


if __name__ == "__main__":
    main()
