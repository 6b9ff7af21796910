"""What a page may ask about the model on screen and the visitor's stored work."""

from dataclasses import replace
from typing import Any

from w2vlab.errors import LabError
from w2vlab.options import options_of
from w2vlab.progress import Progress, silent
from w2vlab.text.corpus import Corpus
from w2vlab.text.settings import ReadSettings
from w2vlab.training.methods import estimate_seconds, fit
from w2vlab.training.run import Run
from w2vlab.training.settings import Settings
from w2vlab.ui.shell.visitor import my_store
from w2vlab.ui.state.background import AUTOMATIC_SECONDS
from w2vlab.ui.state.choice import change_reading, change_training, choose
from w2vlab.ui.state.loading import choice_of, load_state, request_start
from w2vlab.ui.state.names import run_labels, text_labels
from w2vlab.ui.widgets.display import NotReadyError
from w2vlab.vectors.pretrained import PRETRAINED, is_downloaded
from w2vlab.workspace.models import Model, open_stored, train_model
from w2vlab.workspace.texts import last_reading, open_reading, reading_of

__all__ = [
    "Model",
    "apply_settings",
    "chosen_corpus",
    "current_corpus",
    "current_model",
    "current_run",
    "open_corpus",
    "open_model",
    "open_run",
    "stored_corpora",
    "stored_models",
    "trained",
]

_VECTORS_ONLY = "Choose a corpus in the sidebar, or upload your text."


def current_model() -> Model:
    if model := load_state().model:
        return model
    if load_state().choice.source in PRETRAINED:
        raise NotReadyError("This page fills in once the vectors have been downloaded.")
    raise NotReadyError("This page fills in once a model has been trained.")


def current_corpus() -> Corpus:
    """The corpus of the model on screen."""
    if (corpus := current_model().corpus) is None:
        raise LabError(f"This needs the text, and these vectors come without it. {_VECTORS_ONLY}")
    return corpus


def current_run() -> Run:
    if (run := current_model().run) is None:
        raise LabError(f"This needs a model trained here, not imported vectors. {_VECTORS_ONLY}")
    return run


def chosen_corpus() -> Corpus:
    """The sidebar's corpus, whether or not it has been trained on."""
    now = load_state()
    if now.corpus is not None:
        return now.corpus
    if now.model and not now.stale:
        return current_corpus()
    raise NotReadyError("This page fills in once the text has been read.")


def apply_settings(**changes: Any) -> None:
    """For `on_click`: train the model on screen again with these settings.

    They may be of training, `method` included, or of reading.
    """
    if (now := load_state()).stale and now.model:
        choose(choice_of(now.model))
    names = changes.keys() & {option.name for option in options_of(ReadSettings)}
    change_reading(**{name: changes.pop(name) for name in names})
    change_training(**changes)
    request_start()


def open_run(run: Run) -> None:
    """For `on_click`: put on screen another run of the corpus that is on screen."""
    choose(choice_of(replace(current_model(), run=run)))
    request_start()


def stored_models() -> dict[str, str]:
    """This visitor's runs and imported vectors by key, the newest first; then pretrained ones."""
    downloaded = {name: each.label for name, each in PRETRAINED.items() if is_downloaded(name)}
    return run_labels(my_store()) | downloaded


def stored_corpora() -> dict[str, str]:
    """The examples and this visitor's texts by key. No two labels are the same."""
    return text_labels(my_store())


def open_model(key: str) -> Model:
    return open_stored(my_store(), key)


def open_corpus(key: str, progress: Progress = silent) -> Corpus:
    """One of `stored_corpora`, read as it last was."""
    return open_reading(my_store(), last_reading(my_store(), key), progress)


def trained(corpus: Corpus, settings: Settings, progress: Progress = silent) -> Run:
    """Find or train a run, on the page's thread or in a job. A part of a corpus is not stored."""
    if (reading := reading_of(my_store(), corpus)) is None:
        return fit(corpus, settings, progress)
    kept = estimate_seconds(corpus, settings) > AUTOMATIC_SECONDS
    run = train_model(my_store(), reading, settings, progress, kept=kept).run
    assert run is not None
    return run
