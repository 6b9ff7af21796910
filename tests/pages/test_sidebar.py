from threading import Event

import pytest

from w2vlab.errors import LabError
from w2vlab.options import options_of
from w2vlab.text.corpus import sentences_of
from w2vlab.training.methods import METHODS
from w2vlab.ui.shell import uploads
from w2vlab.ui.state import background, loading
from w2vlab.ui.state.jobs import JOBS
from w2vlab.workspace import models
from w2vlab.workspace.store import Store, delete_run


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("W2VLAB_HOME", str(tmp_path))


@pytest.fixture
def lab(open_page):
    return open_page("runs", method="ppmi-svd")


def now(lab):
    assert not lab.exception
    return lab.session_state["lab.load_state"]


def link(lab):
    return {name: "".join(value) for name, value in lab.query_params.items()}


def controls(lab):
    side = lab.sidebar
    widgets = [*side.select_slider, *side.text_input, *side.selectbox, *side.toggle]
    return {widget.key.split(".")[1]: widget for widget in widgets}


def setting(lab, name):
    return controls(lab)[name]


def uploader(lab, label):
    return next(each for each in lab.sidebar.file_uploader if each.label == label)


def test_a_change_retrains_and_the_link_reproduces_it(lab, open_page):
    dim = setting(lab, "dim")
    assert (dim.value, "auto" in dim.label) == (16, True)
    dim.set_value(8).run()
    setting(lab, "stop_words").set_value("he, she").run()
    assert link(lab) == {"corpus": "toy", "method": "ppmi-svd", "dim": "8", "stop_words": "he she"}
    assert now(lab).model.embedding.vectors.shape == (43, 8)
    assert now(open_page("runs", **link(lab))).model.key == now(lab).model.key
    lab.button(key="sidebar.automatic").click().run()
    assert now(lab).model.embedding.dim == 16


def test_only_the_settings_of_the_method_are_offered(lab):
    assert "epochs" not in controls(lab)
    setting(lab, "method").set_value("glove").run()
    assert controls(lab).keys() >= {option.name for option in options_of(METHODS["glove"].settings)}
    assert "negatives" not in controls(lab)


def test_a_long_training_waits_for_the_button_behind_the_previous_model(lab, monkeypatch):
    before = now(lab).model
    monkeypatch.setattr(loading, "estimate_seconds", lambda corpus, settings: 300)
    setting(lab, "dim").set_value(8).run()
    assert (now(lab).model, now(lab).stale) == (before, True)
    assert any("previous model" in caption.value for caption in lab.main.caption)
    assert lab.button(key="train").label == "Train (about 5 min)"
    lab.button(key="train").click().run()
    assert (now(lab).model.embedding.dim, now(lab).stale) == (8, False)
    assert [entry.facts["kept"] for entry in Store().runs.entries()] == [True, False]
    monkeypatch.delattr(models, "fit")
    setting(lab, "dim").set_value(16).run()
    assert (now(lab).model, now(lab).stale) == (before, False)


def test_each_end_of_each_slider_gives_a_model_or_a_reason(lab):
    for name in ("dim", "window"):
        for end in (-1, 0):
            slider = setting(lab, name)
            slider.set_value(int(slider.options[end])).run()
            assert bool(lab.main.error) == now(lab).stale == (name == "dim" and end == -1)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"dim": "abc", "window": "1e9", "keep_case": "maybe", "seed": "-1"}, "left out"),
        ({"method": "![x](y)"}, "does not exist"),
        ({"corpus": "../../texts"}, "not stored here"),
        ({"run": "0" * 16}, "deleted"),
        ({"min_count": 99999}, "minimum count"),
        ({"where": "year<1900"}, "year"),
    ],
)
def test_an_edited_link_gets_a_message(open_page, parameters, message):
    lab = open_page("runs", **{"method": "ppmi-svd", **parameters})
    assert any(message in alert.value for alert in [*lab.main.warning, *lab.main.error])


def test_a_run_from_the_command_line_opens_with_its_settings_until_deleted(open_page, toy):
    run = models.fit(toy, loading.settings_for(toy, "ppmi-svd", dim=5))
    key = models.save_run(Store(), toy, run)
    lab = open_page("runs", run=key)
    assert now(lab).model.key == key
    assert link(lab).keys() == {"corpus", "method", "dim"}
    delete_run(Store(), key)
    assert "deleted" in open_page("runs", run=key).main.warning[0].value


def test_uploaded_files_make_one_corpus_that_can_be_read_again(lab, toy):
    text = "".join(" ".join(words).title() + ".\n" for words in sentences_of(toy)).encode()
    files = [("a.txt", text, "text/plain"), ("b.txt", b"One more line.", "text/plain")]
    uploader(lab, "Upload your text").set_value(files).run()
    assert (now(lab).model.corpus.name, now(lab).corpus.document_count) == ("a.txt and 1 more", 2)
    setting(lab, "keep_case").set_value(True).run()
    key = now(lab).model.key
    assert "King" in now(lab).model.embedding.words
    source = now(lab).choice.source
    setting(lab, "corpus").set_value("toy").run()
    assert "king" in now(lab).model.embedding.words
    setting(lab, "corpus").set_value(source).run()
    assert now(lab).model.key == key


def test_an_unreadable_upload_says_why_and_leaves_the_model(lab):
    uploader(lab, "Upload your text").set_value([("empty.txt", b"", "text/plain")]).run()
    assert "empty.txt" in lab.main.error[0].value
    assert now(lab).stale
    assert "Unreadable: empty.txt" in setting(lab, "corpus").options
    setting(lab, "corpus").set_value("toy").run()
    assert Store().texts.entries() == []


def test_an_error_about_a_setting_uses_its_label_and_replaces_the_last(lab):
    setting(lab, "min_count").set_value("many").run()
    setting(lab, "seed").set_value("-1").run()
    assert [each.value[:12] for each in lab.main.warning] == ["Seed must be"]


def test_the_softmax_methods_are_listed_only_once_chosen(lab, open_page):
    chosen = open_page("runs", method="ngram-lm")
    setting(chosen, "method").set_value("ppmi-svd").run()
    assert [len(setting(each, "method").options) for each in (lab, chosen)] == [
        len(METHODS) - 2,
        len(METHODS),
    ]


def test_a_reload_during_an_import_still_gets_its_error(lab, open_page, monkeypatch):
    gate = Event()

    def refuse(*arguments):
        gate.wait(10)
        raise LabError("Line 7 is cut short.")

    monkeypatch.setattr(uploads, "read_vectors", refuse)
    monkeypatch.setattr(background, "PATIENCE", 0)
    uploader(lab, "Vector file").set_value([("v.vec", b"cat 1", "text/plain")]).run()
    (job,) = JOBS.active(Store()).values()
    gate.set()
    job.finished.wait(10)
    reloaded = open_page("runs", **link(lab))
    assert "Line 7" in reloaded.main.warning[0].value
    assert "sidebar.importing" not in link(reloaded)


def test_pasted_text_becomes_a_corpus(lab):
    lab.sidebar.text_area[0].set_value("Cats chase mice. Dogs chase cats. Mice fear cats.")
    next(each for each in lab.button if each.label == "Use this text").click().run()
    assert now(lab).corpus.words[:2] == ("cats", "chase")


def test_a_typed_word_outlasts_a_setting_but_not_its_corpus(open_page):
    lab = open_page("neighbours", method="ppmi-svd", word="river")
    assert setting(lab, "dim").set_value(8).run().main.text_input[0].value == "river"
    lab.sidebar.text_area[0].set_value("Cats chase mice. Dogs chase cats. Mice fear cats.")
    next(each for each in lab.button if each.label == "Use this text").click().run()
    assert lab.main.text_input[0].value in now(lab).model.embedding.words
    assert "word" not in link(lab)


def test_vectors_are_imported_up_to_the_top_words_with_repairs_shown(lab):
    lab.number_input(key="sidebar.top").set_value(3).run()
    data = b"4 2\ncat 1 0\ncat 1 1\ndog 0 1\nfox 2 1\nowl 1 2\n"
    uploader(lab, "Vector file").set_value(("v.vec", data, "text/plain")).run()
    assert now(lab).model.embedding.words[:2] == ("cat", "dog")
    assert "owl" not in now(lab).model.embedding.words
    assert any("cat" in caption.value for caption in lab.sidebar.caption)
    assert not lab.sidebar.select_slider
    assert lab.sidebar.number_input[0].value is None


def test_a_fix_applies_to_the_model_on_screen_not_to_a_pending_choice(open_page):
    lab = open_page("training", epochs=1, rate=0.001)
    setting(lab, "dim").set_value(500).run()
    assert now(lab).stale
    next(each for each in lab.main.button if each.label.startswith("Fix")).click().run()
    assert (now(lab).stale, now(lab).model.embedding.dim) == (False, 16)
    assert now(lab).settings.epochs > 1 or now(lab).settings.rate > 0.001


def test_old_values_from_a_browser_that_lags_are_not_taken_for_edits(lab):
    lagging = lab._tree.get_widget_states()
    lab.sidebar.text_area[0].set_value("Cats chase mice. Dogs chase cats. Mice fear cats.")
    next(each for each in lab.button if each.label == "Use this text").click().run()
    chosen = now(lab).choice
    assert (chosen.source != "toy", setting(lab, "dim").value != 16) == (True, True)
    lab._run(lagging)
    assert now(lab).choice == chosen
