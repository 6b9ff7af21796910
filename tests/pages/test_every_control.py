"""Every control of every page and tab is changed, and must outlast a change of tab and a reload."""

import ast
from pathlib import Path

import pytest
from streamlit.util import calc_hash

import app
from tests.pages.conftest import control, link_of
from w2vlab.workspace.models import save_run
from w2vlab.workspace.store import Store

EVERY_PAGE = [name for pages in app.PAGES.values() for name in pages]
INPUTS = {
    *("text_input", "text_area", "number_input", "slider", "select_slider", "selectbox", "radio"),
    *("multiselect", "segmented_control", "pills", "toggle", "checkbox", "tabs", "expander"),
    *("file_uploader", "date_input", "time_input", "color_picker", "data_editor", "form"),
}
QUESTION = "man king woman queen"


@pytest.fixture(autouse=True)
def _own_home_and_no_repeated_trainings(monkeypatch, tmp_path):
    monkeypatch.setenv("W2VLAB_HOME", str(tmp_path.parent / "every-control"))
    monkeypatch.setattr("w2vlab.ui.state.background.AUTOMATIC_SECONDS", -1)


def test_no_input_is_drawn_outside_the_mechanism():
    root = Path(app.__file__).parent
    raw = [
        f"{path.relative_to(root)}:{node.lineno} {node.attr}"
        for path in [*root.glob("pages/**/*.py"), *root.glob("w2vlab/ui/**/*.py")]
        if path.name != "controls.py"
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute)
        and node.attr in INPUTS
        and ast.unparse(node.value) != "controls"
    ]
    assert raw == []


def linked_controls(lab, sidebar=False):
    assert not lab.exception, [(each.message, each.stack_trace) for each in lab.exception]
    drawn = lab.session_state["lab.session"].drawn
    return {
        key: each
        for key, each in drawn.items()
        if each.linked and key.startswith("sidebar.") == sidebar
    }


def values(lab, sidebar=False):
    return {key: each.value for key, each in linked_controls(lab, sidebar).items()}


def another_value(lab, key, drawn):
    """A value that the control does not have, and that the page is likely to accept."""
    shape = drawn.shape[1]
    if isinstance(drawn.value, bool):
        return not drawn.value
    if isinstance(shape, dict):
        return next((each for each in shape if each != drawn.value), None)
    if shape:
        value, step = drawn.value or shape[0], type(shape[0])(control(lab, key).step)
        return round(value + step if value + step <= shape[1] else value - step, 6)
    if drawn.value != drawn.value.swapcase():
        return drawn.value.swapcase()
    return f"{drawn.value} {drawn.value}".strip() or (QUESTION if "area" in drawn.kind else "king")


def edit(lab, changes):
    """Change several controls at once. AppTest has no way of its own to click tabs or expanders."""
    drawn = lab.session_state["lab.session"].drawn
    folds = {key for key in changes if drawn[key].kind in ("tabs", "expander")}
    for key in changes.keys() - folds:
        control(lab, key).set_value(changes[key])
    states = lab._tree.get_widget_states()
    for key in folds:
        kind = "string_value" if drawn[key].kind == "tabs" else "bool_value"
        widget = lab.session_state._state._state._get_widget_id(drawn[key].widget)
        states.widgets.add(id=widget, **{kind: changes[key]})
    lab._run(states)


def change_all(lab, sidebar=False):
    """In rounds, since one change may reveal or reset other controls."""
    for _ in range(4):
        changes = {
            key: value
            for key, each in linked_controls(lab, sidebar).items()
            if each.kind != "tabs" and key not in link_of(lab)
            if (value := another_value(lab, key, each)) is not None
        }
        if not changes:
            return
        edit(lab, changes)
    raise AssertionError(f"The link does not keep {list(changes)}.")


@pytest.mark.parametrize("page", EVERY_PAGE)
def test_each_control_outlasts_a_tab_a_page_and_a_copied_link(
    open_page, page, monkeypatch, request
):
    if page == "learn/limits":  # It trains on the State of the Union, which no control changes.
        monkeypatch.setattr("w2vlab.course.limits.MOST_WORDS", 20_000)
        save_run(Store(), *map(request.getfixturevalue, ("sotu", "sotu_run")), example="sotu")
    lab = open_page(page)
    key, tabs = next(
        ((key, each.shape[1]) for key, each in linked_controls(lab).items() if each.kind == "tabs"),
        ("view", [None]),
    )
    for place, tab in enumerate(tabs):
        if place:
            lab = open_page(page, **{key: tab})
        change_all(lab)
        if not (chosen := values(lab)).keys() - {key}:
            continue
        if len(tabs) > 1:
            edit(lab, {key: tabs[place - 1]})
            assert values(lab)[key] != tab
            link = link_of(lab) | {key: tab}
            edit(lab, {key: tab})
        else:
            link = link_of(lab)
            for name in ("training" if page == "runs" else "runs", Path(page).stem):
                lab.query_params.clear()
                lab._page_hash = calc_hash(name)
                lab.run()
        assert values(lab) == chosen
        assert values(open_page(page, **link)) == chosen

        ranges = {k: each.shape[1] for k, each in linked_controls(lab).items() if k != key}
        if wild := {k: "-1e9" for k, shape in ranges.items() if isinstance(shape, tuple | dict)}:
            for k, value in values(open_page(page, **link | wild)).items():
                assert k not in wild or value != -1e9


def test_each_control_of_the_sidebar_outlasts_a_copied_link(open_page):
    lab = open_page("runs")
    change_all(lab, sidebar=True)
    assert len(chosen := values(lab, sidebar=True)) > 4
    assert values(open_page("runs", **link_of(lab)), sidebar=True) == chosen
