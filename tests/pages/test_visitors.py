"""The pages as a class visitor meets them."""

import pytest

from tests.pages.conftest import control
from w2vlab.ui.shell import visitor
from w2vlab.vectors.pretrained import pretrained
from w2vlab.workspace.inputs import keep_input
from w2vlab.workspace.store import visitor_store


@pytest.fixture
def store(open_page, tmp_path, monkeypatch):
    monkeypatch.setenv("W2VLAB_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(visitor, "_find_store", lambda: visitor_store("ann"))
    return visitor_store("ann")


def test_with_no_room_a_run_and_a_long_text_stay_on_screen_and_say_why(
    store, open_page, monkeypatch
):
    monkeypatch.setenv("W2VLAB_VISITOR_MB", "0")
    lab = open_page("evaluate", method="ppmi-svd", source="Type your own")
    assert "each visitor may store" in lab.warning[0].value
    questions = "man king woman queen\n" * 100
    control(lab, "typed").set_value(questions).run()
    assert not lab.exception
    assert "each visitor may store" in lab.toast[0].value
    assert control(lab.run(), "typed").value == questions
    assert not store.folder.exists()


def test_a_visitor_frees_their_own_files_but_not_the_pretrained_vectors(store, open_page, hub):
    pretrained("english")
    keep_input(store, [("pairs.txt", b"x" * 2_000_000)])
    lab = open_page("runs", method="ppmi-svd")
    keys = {button.key for button in lab.button}
    assert {"open-english", "delete-english"} & keys == {"open-english"}
    assert lab.button("free").label == "Free 2.0 MB"
    lab.button("free").click().run().button("confirm").click().run()
    assert (len(store.inputs.entries()), len(store.runs.entries())) == (0, 1)
