from dataclasses import asdict, replace

import pytest

from w2vlab.analysis.evaluation.scores import evaluate
from w2vlab.analysis.evaluation.sets import parse_set
from w2vlab.errors import CancelledError, LabError
from w2vlab.text.corpus import from_sentences, sentences_of
from w2vlab.text.examples import SENSES
from w2vlab.training.methods import METHODS, fit, settings_for
from w2vlab.trust import sweeps
from w2vlab.vectors.embedding import Embedding


def test_a_sweep_changes_one_setting_and_the_score_follows(toy):
    trials = sweeps.sweep(toy, "dim", [16, 2], "ppmi-svd", window=3)
    small, large = trials.runs.values()
    assert asdict(small.settings) | {"dim": 16} == asdict(large.settings)
    assert large.settings.window == 3
    table = sweeps.score_trials(trials).table
    assert table.dim.tolist() == [2, 16]
    assert table.score[0] < 0.6 < table.score[1]
    differing = sweeps.compare_settings(small, large).query("differs")
    assert differing.to_numpy().tolist() == [["Dimensions", "2", "16", True]]


def test_runs_with_different_vocabularies_answer_the_same_items(toy):
    trials = sweeps.sweep(toy, "min_count", [1, 160], "ppmi-svd", dim=4)
    common = trials.runs[160].embedding
    lines = [f"{common.words[0]} {word} {i}" for i, word in enumerate(toy.words[1:])]
    pairs = parse_set("\n".join(lines))
    table = sweeps.score_trials(trials, pairs).table
    assert table.covered.tolist() == [len(common) - 1] * 2
    assert table.score[1] == pytest.approx(evaluate(common, pairs).score[0])


def test_a_capped_method_gains_nothing_by_skipping_questions(toy, toy_run):
    whole = toy_run.embedding
    rows = [row for row, word in enumerate(whole.words) if word != "girl"]
    capped = Embedding([whole.words[row] for row in rows], whole.vectors[rows])
    runs = {"whole": toy_run, "capped": replace(toy_run, embedding=capped)}
    questions = parse_set("man woman king queen\nman woman boy girl\nman woman cat dog")
    table = sweeps.score_trials(sweeps.Trials(toy, "method", runs, {}), questions).table
    assert (table.score.tolist(), table.covered.tolist()) == ([1, 0.5], [2, 1])


def test_text_that_the_questions_do_not_cover_gets_a_score_that_needs_none(toy):
    foreign = from_sentences([[f"{word}ж" for word in each] for each in sentences_of(toy)])
    scores = sweeps.score_trials(sweeps.sweep(foreign, "rate", [0.001, 0.1], "glove"))
    assert scores.measure.startswith("Agreement")
    assert scores.table.score[0] + 0.3 < scores.table.score[1]
    assert scores.table.verdict.tolist() == ["undertrained", "sound"]


def test_one_refused_method_does_not_stop_the_rest_but_cancelling_does(toy):
    def trainer(corpus, settings, progress):
        if settings.method != "ppmi-svd":
            raise failure
        return fit(corpus, settings, progress)

    failure = LabError("Too large.")
    trials = sweeps.compare_methods(toy, trainer=trainer, dim=8)
    assert trials.runs["ppmi-svd"].embedding.dim == 8
    assert set(trials.refused) == set(METHODS) - {"ppmi-svd"}
    assert sweeps.trial_neighbours(trials, "loan", 1)[0] in SENSES["money"]
    failure = CancelledError("Cancelled.")
    with pytest.raises(CancelledError):
        sweeps.compare_methods(toy, trainer=trainer)


@pytest.mark.parametrize("method", METHODS)
def test_every_setting_has_values_to_sweep(toy, method):
    settings = settings_for(toy, method)
    for option in sweeps.sweepable(settings):
        values = sweeps.sweep_values(toy, settings, option)
        assert getattr(settings, option.name) in values
        assert len(values) > 1
    with pytest.raises(LabError, match="no setting colour"):
        sweeps.sweep(toy, "colour", [1], method)
