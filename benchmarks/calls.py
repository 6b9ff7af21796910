"""Each public Python function and each command, timed once, as a Markdown table.

python -m benchmarks.calls FILE|sotu|toy [--only quick|retraining]

A time includes whatever the call is the first to import. Commands run as whole processes.
CPU seconds are summed over the threads, and suffer less from other work on the machine.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from inspect import isfunction
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np

import w2vlab
from w2vlab.cli import COMMANDS
from w2vlab.openers import words as suggestions
from w2vlab.openers.words import example_axes, example_weat
from w2vlab.text.corpus import Corpus
from w2vlab.text.examples import EXAMPLES
from w2vlab.training.run import Run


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
        program = [sys.executable, "-c", "from w2vlab.cli import main; main()"]
        subprocess.run([*program, *arguments], check=True, stdout=subprocess.DEVNULL)
        self.record(f"w2vlab {arguments[0]}", started)

    def record(self, name: str, started: np.ndarray) -> None:
        if name not in self.timed:
            self.timed.add(name)
            wall, cpu = clocks() - started
            print(f"| `{name}` | {wall:.2f} | {cpu:.2f} |", flush=True)


def explore(lab: Stopwatch, corpus: Corpus, run: Run, word: str) -> None:
    model = run.embedding
    words, (sum_text, expected) = (
        suggestions.example_words(model),
        suggestions.example_analogy(model),
    )
    other = lab.neighbours(model, word).word[0]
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
    across, up, placed = example_axes(model)
    lab.axes_figure(lab.place_on_axes(model, placed, across, up))
    lab.axis_ends(model, across)
    lab.weat_figure(lab.weat(model, *example_weat(model)[0]))
    lab.loss_figure(run.history)


def in_context(lab: Stopwatch, corpus: Corpus, run: Run, word: str, folder: Path) -> None:
    model = run.embedding
    lab.attend(*[model.units[:20]] * 3)
    result = lab.in_context(model, *lab.context_example(model))
    lab.context_bars(lab.bank_bars(model))
    lab.attention_heatmap(result.readings[0])
    labelled = in_documents(corpus)
    senses = lab.find_senses(model, labelled, word)
    lab.uses_table(senses, labelled)
    lab.uses_figure(senses, labelled)
    lab.shares_figure(lab.sense_shares(senses, labelled, "half"))
    index = lab.index_documents(model, corpus)
    lab.search(index, word)
    lab.document_table(index)
    lab.save_embedder(index.embedder, folder / "embedder.npz")
    texts = corpus.passages[:1000].to_pylist()
    lab.embed_texts(lab.load_embedder(folder / "embedder.npz"), texts)
    lab.held_out_accuracy(model, labelled, "half")


def in_documents(corpus: Corpus) -> Corpus:
    """Every three sentences as a document, labelled by its half of the text."""
    starts = np.append(np.arange(0, corpus.sentence_count, 3), corpus.sentence_count)
    count = len(starts) - 1
    halves = tuple("first" if 2 * number < count else "second" for number in range(count))
    sources = tuple(map(str, range(count)))
    return replace(corpus, document_starts=starts, sources=sources, metadata={"half": halves})


def check(lab: Stopwatch, corpus: Corpus, run: Run, word: str) -> None:
    counted = lab.train(corpus, "ppmi-svd")
    lab.verdict(run, corpus)
    lab.compare_settings(run, counted)
    lab.compare_neighbours(run, counted, word)
    lab.neighbour_overlap(run, counted)
    aligned = lab.aligned_map(run, counted, suggestions.example_words(run.embedding))
    lab.aligned_figure(aligned, ["first", "second"])
    lab.parse_set(w2vlab.ENGLISH.read_text("utf-8"))
    lab.evaluate(run, lab.read_set(w2vlab.ENGLISH))
    lab.evaluate_in_detail(run, w2vlab.ENGLISH)
    lab.split_corpus(in_documents(corpus), "half=first")
    first, second = lab.random_halves(corpus)
    swapped = lab.swap_words(second, word, suggestions.example_words(run.embedding)[-1])
    lab.change_figure(lab.changes(first, swapped).table.head(15))


def retrain(lab: Stopwatch, corpus: Corpus, run: Run, word: str) -> None:
    lab.stability(corpus, word)
    result = lab.reliable_neighbours(lab.rerun(corpus, run), word)
    lab.reliability_figure(result.table, result.runs)
    lab.sweep(corpus, "window", [2, 5, 10])
    trials = lab.compare_methods(corpus)
    lab.score_trials(trials)
    lab.carrying_pieces(trials.runs["fasttext"], word + word[-1])


def commands(lab: Stopwatch, text: list[str], run: Run, word: str, folder: Path) -> None:
    vectors = str(folder / "trained.vec")
    lab.command("--help")
    lab.command("tokens", *text)
    lab.command("train", *text, "-o", vectors, "--name", "timed")
    lab.command("neighbours", vectors, word)
    lab.command("analogy", vectors, suggestions.example_analogy(run.embedding)[0])
    lab.command("evaluate", vectors)
    lab.command("import", vectors)
    lab.command("convert", vectors, str(folder / "converted.bin"))
    lab.command("runs")
    lab.command("record", "timed")


def measure(name: str, only: str | None, folder: Path) -> None:
    lab = Stopwatch()
    print(f"| Call on {Path(name).name} | Seconds | CPU seconds |\n|---|--:|--:|")
    text = ["--example", name] if name in EXAMPLES else [name]
    corpus = lab.example_corpus(name) if name in EXAMPLES else lab.read_corpus(name)
    lab.from_sentences(lab.sentences_of(corpus, 0, 10_000))
    run = lab.train(corpus)
    lab.write_vectors(run, folder / "vectors.vec")
    lab.read_vectors(folder / "vectors.vec")
    word = suggestions.example_word(run.embedding)
    if only != "retraining":
        explore(lab, corpus, run, word)
        in_context(lab, corpus, run, word, folder)
        check(lab, corpus, run, word)
        commands(lab, text, run, word, folder)
    if only != "quick":
        retrain(lab, corpus, run, word)
        lab.command("stability", *text, "--word", word)
    functions = {each for each in vars(w2vlab)["__all__"] if isfunction(getattr(w2vlab, each))}
    untimed = (functions | {f"w2vlab {each}" for each in COMMANDS}) - lab.timed
    print(f"\n{corpus}. Not timed: {', '.join(sorted(untimed))}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", help="a text file, sotu or toy")
    parser.add_argument("--only", choices=("quick", "retraining"), help="which calls to time")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["W2VLAB_HOME"] = folder
        measure(options.text, options.only, Path(folder))


if __name__ == "__main__":
    main()
