"""What the lab relies on beyond Streamlit's public API. The browser tests cover owner.js."""

import re

from streamlit.testing.v1 import AppTest

from benchmarks.lab import APP
from w2vlab.ui.internals import _PRELOADED, preloading_html


def upload_and_free():
    import streamlit as st
    from streamlit.runtime.scriptrunner import get_script_run_ctx

    from w2vlab.ui.internals import DeltaGenerator, free_upload

    assert isinstance(st.container(), DeltaGenerator)
    if file := st.file_uploader("File"):
        context = get_script_run_ctx()
        for _ in range(2):
            st.text(len(context.uploaded_file_mgr.get_files(context.session_id, [file.file_id])))
            free_upload(file)


def test_an_upload_is_freed():
    page = AppTest.from_function(upload_and_free).run()
    page.file_uploader[0].upload("a.txt", b"words").run()
    assert not page.exception
    assert [each.value for each in page.text] == ["1", "0"]


def test_each_preloaded_script_is_found_once():
    assert re.findall(r"js/([\w-]+)\.", preloading_html()) == list(_PRELOADED)


def test_no_other_module_reaches_into_streamlit():
    private = re.compile(r"(from|import) streamlit\.(?!typing )|from streamlit import|\bst\._")
    paths = [APP, *APP.parent.glob("pages/**/*.py"), *APP.parent.glob("w2vlab/**/*.py")]
    found = [path.name for path in paths if private.search(path.read_text(encoding="utf-8"))]
    assert found == ["internals.py"]
