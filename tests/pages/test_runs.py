import time

import pytest

from tests.pages.conftest import control, link_of
from w2vlab.cli.vectors import stored_run
from w2vlab.text.reading import Source, read_corpus
from w2vlab.training.methods import train
from w2vlab.ui.state import background, loading
from w2vlab.ui.state.jobs import JOBS
from w2vlab.workspace import models
from w2vlab.workspace.models import save_run, save_vectors
from w2vlab.workspace.store import Store


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("W2VLAB_HOME", str(tmp_path))
    return Store()


@pytest.fixture
def key(store):
    corpus = read_corpus(Source("![x](y).txt", b"Cats chase mice. Dogs chase cats. Mice hide."))
    return save_run(store, corpus, train(corpus, "ppmi-svd"))


def shown(lab):
    assert not lab.exception
    return "\n".join(each.value for each in [*lab.main.markdown, *lab.main.caption])


def test_a_run_is_listed_with_its_settings_and_can_be_opened(open_page, key):
    lab = open_page("runs", method="ppmi-svd")
    for fact in ("`![x](y).txt`", "5 words in 2 dimensions", "minimum count 1", "kB", "1 run"):
        assert fact in shown(lab)
    lab.button(key=f"open-{key}").click().run()
    assert lab.session_state["lab.load_state"].model.key == key


def test_a_run_can_be_renamed_and_exported(open_page, store, key):
    lab = open_page("runs", run=key)
    lab.button(key=f"rename-{key}").click().run()
    next(box for box in lab.text_input if box.label == "Name").set_value("Cats")
    next(button for button in lab.button if button.label == "Save").click().run()
    assert store.runs.find(key).name == "Cats"
    lab.button(key=f"export-{key}").click().run()
    labels = [button.label for button in lab.get("download_button")]
    assert labels == ["Download the vectors", "Download the record"]


def test_deleting_the_corpus_on_screen_asks_first_and_falls_back_to_the_toy(open_page, store, key):
    lab = open_page("runs", run=key)
    lab.button(key=f"delete-{store.texts.entries()[0].key}").click().run()
    assert store.runs.find(key)
    lab.button(key="confirm").click().run()
    assert (store.runs.find(key), store.texts.entries(), store.corpora.entries()) == (None, [], [])
    assert lab.session_state["lab.load_state"].model.reading.example == "toy"


def test_a_damaged_run_is_named_and_hides_no_other(open_page, store, key, toy_run):
    damaged = save_vectors(store, toy_run.embedding, "toy.vec")
    (store.runs.folder / damaged / "entry.json").write_text("{")
    lab = open_page("runs", run=key)
    assert "cannot be opened" in shown(lab)
    assert lab.button(key=f"open-{key}")
    lab.button(key=f"delete-{damaged}").click().run()
    lab.button(key="confirm").click().run()
    assert store.runs.find(damaged) is None


def paste(lab, text):
    control(lab, "sidebar.pasted").set_value(text)
    return next(each for each in lab.button if each.label == "Use this text").click().run()


def test_texts_with_one_name_are_told_apart_and_a_renamed_one_stays_chosen(open_page, store):
    lab = open_page("runs", method="ppmi-svd")
    paste(lab, "Cats chase mice. Dogs chase cats.")
    first = link_of(lab)["corpus"]
    paste(lab, "Owls hunt voles. Foxes hunt owls.")
    listed = {each[:18] for each in control(lab, "sidebar.corpus").options}
    assert listed >= {"Pasted text (“Cats", "Pasted text (“Owls"}
    control(lab, "sidebar.corpus").set_value(first).run()
    model = lab.session_state["lab.load_state"].model.key
    lab.button(key=f"rename-{first}").click().run().run()  # as when a training ends meanwhile
    control(lab, f"name-{first}").set_value("Zoo")
    next(button for button in lab.button if button.label == "Save").click().run().run()
    assert (lab.session_state["lab.load_state"].model.key, len(lab.main.warning)) == (model, 0)
    assert "Zoo" in control(lab, "sidebar.corpus").options
    assert not any(box.label == "Name" for box in lab.text_input)


def test_the_quick_run_on_screen_stays_deleted_until_it_is_asked_for(open_page, store):
    lab = open_page("runs", method="ppmi-svd")
    (entry,) = store.runs.entries()
    lab.button(key=f"delete-{entry.key}").click().run().button(key="confirm").click().run()
    lab = open_page("runs", **link_of(lab))
    assert store.runs.entries() == []
    lab.button(key="train").click().run()
    assert store.runs.find(entry.key)


def test_deleting_a_corpus_stops_its_training_after_the_sidebar_has_moved_on(
    open_page, store, key, monkeypatch
):
    def endless(corpus, settings, progress, start):
        while True:
            progress(0.5, None)
            time.sleep(0.01)

    open_page("runs", method="ppmi-svd")
    lab, text = open_page("runs", run=key), store.texts.entries()[0].key
    monkeypatch.setattr(models, "fit", endless)
    monkeypatch.setattr(loading, "estimate_seconds", lambda corpus, settings: 300)
    monkeypatch.setattr(background, "PATIENCE", 0)
    control(lab, "sidebar.dim").set_value(3).run().button(key="train").click().run()
    (job,) = JOBS.active(store).values()
    control(lab, "sidebar.corpus").set_value("toy").run()
    lab.button(key=f"delete-{text}").click().run().button(key="confirm").click().run()
    assert job.finished.wait(10)
    assert job.cancelled


def test_a_second_name_for_the_same_settings_keeps_the_first(open_page, store, toy, toy_run):
    keys = {
        save_run(store, toy, toy_run, example="toy", name=name) for name in ("old", "new", None)
    }
    assert {stored_run(name, "").key for name in ("old", "new")} == keys
    assert "also called old" in shown(open_page("runs", method="ppmi-svd"))
