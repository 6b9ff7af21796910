import inspect
import pickle
import re
import subprocess
import sys
from dataclasses import is_dataclass
from importlib.metadata import version
from pathlib import Path
from typing import get_args, get_type_hints

import numpy as np
import pandas as pd
import pytest

import w2vlab
from w2vlab.errors import CancelledError
from w2vlab.results import Result


def test_importing_the_package_loads_no_library():
    code = "import sys, w2vlab; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pandas", "pyarrow", "plotly", "torch"} & set(modules)


def test_every_public_name_loads_and_is_in_the_manual():
    pages = Path(__file__).parents[1].glob("docs/*.md")
    documented = set(re.findall(r"\w+", " ".join(page.read_text("utf-8") for page in pages)))
    assert [name for name in w2vlab.__all__ if getattr(w2vlab, name) is None] == []
    assert set(w2vlab.__all__) - documented == set()


def test_a_run_stands_for_its_embedding(toy_run):
    assert w2vlab.neighbours(toy_run, "king").equals(w2vlab.neighbours(toy_run.embedding, "king"))
    assert w2vlab.neighbour_overlap(toy_run, second=toy_run).overlap.min() == 1


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="neighbors"):
        _ = w2vlab.neighbors


def public_calls():
    return [call for name in w2vlab.__all__ if inspect.isfunction(call := getattr(w2vlab, name))]


def test_the_version_is_the_installed_one():
    assert w2vlab.__version__ == version("w2vlab")


def test_every_call_can_be_pickled():
    assert all(pickle.loads(pickle.dumps(call)) is call for call in public_calls())


def test_no_signature_asks_for_an_embedding_without_allowing_a_run():
    for call in public_calls():
        hints = get_type_hints(call)
        hints.pop("return")
        assert w2vlab.Embedding not in hints.values(), call


def test_every_result_class_knows_how_to_show_itself():
    values = (w2vlab.Embedding, w2vlab.Corpus)
    for call in public_calls():
        returned = get_type_hints(call)["return"]
        for kind in filter(is_dataclass, (returned, *get_args(returned))):
            assert issubclass(kind, (Result, *values)), call


def test_results_print_on_a_line_and_show_in_a_notebook(toy, toy_run):
    trials = w2vlab.sweep(toy, "dim", [4, 8], "ppmi-svd")
    shown = {
        "queen": w2vlab.check_analogy(toy_run, "king - man + woman"),
        "crown": w2vlab.why_close(toy, "king", "queen"),
        "loan": w2vlab.find_senses(toy_run, toy, "bank"),
        "Mean cosine": w2vlab.verdict(toy_run, toy),
        "negatives": toy_run,
        "losses": toy_run.history,
        "ppmi-svd": trials,
        "verdict": w2vlab.score_trials(trials),
        "king": w2vlab.aligned_map(toy_run, toy_run, ["king", "queen", "man"]),
        "&lt;b&gt;": w2vlab.parse_set("<b> cat 1"),
    }
    for expected, result in shown.items():
        assert len(repr(result)) < 200
        assert "\n" not in repr(result)
        assert expected in result._repr_html_().partition("<table")[2]


def test_a_map_shows_its_figure_in_a_notebook(toy_run, monkeypatch):
    monkeypatch.setattr("plotly.io.renderers.default", "plotly_mimetype")
    [figure] = w2vlab.word_map(toy_run, method="PCA")._repr_mimebundle_().values()
    assert "queen" in str(figure["data"])


def test_an_unknown_word_crosses_a_process_boundary(toy_run):
    with pytest.raises(w2vlab.UnknownWordError) as raised:
        w2vlab.neighbours(toy_run, "kign")
    again = pickle.loads(pickle.dumps(raised.value))
    assert (str(again), again.word) == (str(raised.value), "kign")
    assert "king" in again.suggestions


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda run, text: w2vlab.train("book.txt"), "corpus must be a Corpus.* not 'book.txt'"),
        (lambda run, text: w2vlab.neighbours(run, 2020), "word must be text, not 2020"),
        (lambda run, text: w2vlab.neighbours(run, "king", "5"), "top must be a whole number"),
        (lambda run, text: w2vlab.odd_one_out(run, ["a", None, 1]), "must be .*list of strings"),
        (lambda run, text: w2vlab.find_themes(text), "index_documents returns, not this Corpus"),
        (lambda run, text: w2vlab.reliable_neighbours(run, "king"), "what rerun returns"),
        (lambda run, text: w2vlab.find_senses(run, text, "bank", seed=-1), "seed must be at least"),
        (lambda run, text: w2vlab.nearest(run, "king"), "neighbours takes a word"),
        (lambda run, text: w2vlab.Embedding(["a", "b"], [[1], [1, 2]]), "a table of numbers"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(toy_run, toy, call, cause):
    with pytest.raises(w2vlab.LabError, match=cause):
        call(toy_run, toy)


def test_other_failures_are_left_as_they_are(toy):
    def failing(done, loss):
        raise ValueError("mine")

    with pytest.raises(ValueError, match="mine"):
        w2vlab.train(toy, "ppmi-svd", progress=failing)
    with pytest.raises(TypeError, match="missing 1 required"):
        w2vlab.train()


def test_cancelling_is_not_a_failure():
    assert not issubclass(CancelledError, w2vlab.LabError)


def test_one_word_can_be_excluded_without_a_list(toy_run):
    found = w2vlab.nearest(toy_run, toy_run.embedding["king"], exclude="king")
    assert found.equals(w2vlab.neighbours(toy_run, "king"))


def test_tables_take_a_series_of_words(toy):
    words, contexts = ["king", "queen"], ["he", "she"]
    for table in (w2vlab.count_table, w2vlab.ppmi_table):
        found = table(toy, pd.Series(words, name="x"), pd.Series(contexts))
        assert found.equals(table(toy, words, contexts))


def test_vectors_go_to_gensim_and_back(toy_run, tmp_path):
    keyed = w2vlab.to_gensim(toy_run)
    ours = w2vlab.neighbours(toy_run, "king").word.tolist()
    assert [word for word, _ in keyed.most_similar("king")] == ours
    assert keyed.get_vecattr("king", "count") == 150
    back = w2vlab.from_gensim(keyed)
    keyed.vectors[:] = 0
    assert back.words == toy_run.embedding.words
    assert np.array_equal(back.vectors, toy_run.embedding.vectors)
    assert np.array_equal(back.counts, toy_run.embedding.counts)
    w2vlab.write_vectors(back, tmp_path / "toy.vec")
    assert w2vlab.from_gensim(keyed.load_word2vec_format(tmp_path / "toy.vec")).counts is None
