import pytest

from w2vlab.text.reading import Source, read_corpus
from w2vlab.training.methods import train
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
