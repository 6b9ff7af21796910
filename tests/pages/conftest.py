"""Pages run in Streamlit's AppTest, inside the real frame and as the lab's local owner."""

from pathlib import Path

import pytest
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from app import ADDRESSES
from w2vlab.ui.shell import visitor
from w2vlab.ui.state import background, loading
from w2vlab.vectors.embedding import Embedding
from w2vlab.workspace.models import save_run, save_vectors
from w2vlab.workspace.store import Store
from w2vlab.workspace.texts import add_corpus


def control(lab, key):
    """The widget that shows the control with this key, such as "word" or "sidebar.dim"."""
    drawn = lab.session_state["lab.session"].drawn[key]
    return getattr(lab, drawn.kind)(key=drawn.widget)


def link_of(lab):
    return {name: "".join(value) for name, value in lab.query_params.items()}


@pytest.fixture(scope="session")
def entry_point(tmp_path_factory):
    """A script that is not beside pages/, which AppTest would run without app.py."""
    script = tmp_path_factory.mktemp("lab") / "lab.py"
    script.write_text("import app\napp.main()\n")
    return script


@pytest.fixture
def open_page(entry_point, monkeypatch):
    """`open_page("learn/nudge", corpus="sotu", word="war")` gives an AppTest that has run.

    All work is waited for. `stored=` shows an Embedding, a Corpus, or a (Corpus, Run) pair.
    """
    monkeypatch.setattr(visitor, "_find_store", Store)
    monkeypatch.setattr(background, "PATIENCE", 120)
    monkeypatch.setattr(loading, "ARRIVAL_SECONDS", 120)

    def open_page(page="start", stored=None, **parameters):
        if isinstance(stored, Embedding):
            parameters["run"] = save_vectors(Store(), stored, "imported.vec")
        elif isinstance(stored, tuple):
            example = stored[0].name if stored[0].name in ("toy", "sotu") else None
            parameters["run"] = save_run(Store(), *stored, example=example)
        elif stored is not None:
            parameters["corpus"] = add_corpus(Store(), stored).text
        lab = AppTest.from_file(entry_point, default_timeout=150)
        lab.query_params.update({name: str(value) for name, value in parameters.items()})
        # The lab has no custom components, and searching for them costs more than most pages.
        lab._bidi_component_manager = BidiComponentManager()
        # switch_page needs a first run on another page; this is a deep link.
        lab._page_hash = calc_hash(ADDRESSES.get(page, Path(page).stem))
        lab.run()
        assert not lab.exception, [(each.message, each.stack_trace) for each in lab.exception]
        return lab

    return open_page
