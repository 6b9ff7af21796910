"""The results gathered for a co-author, to prune, put in order and download."""

from functools import partial

import streamlit as st

from w2vlab.figures.parts.export import figure_from
from w2vlab.reports.download import TITLE, inputs_of, report_html, report_zip
from w2vlab.reports.findings import Finding, open_finding, report_entries, swap_findings
from w2vlab.ui.shell.visitor import my_store
from w2vlab.ui.state import controls
from w2vlab.ui.state.cache import cached
from w2vlab.ui.widgets.display import chart, file_name, literal, section, table
from w2vlab.ui.widgets.layout import toolbar
from w2vlab.workspace.entries import Entry


def show_downloads(findings: list[Finding]) -> None:
    with toolbar():
        title = controls.text("Title", "title", TITLE, lasting=True, width=320)
        download = partial(st.download_button, on_click="ignore", icon=":material/download:")
        name, as_zip = file_name(title), partial(report_zip, store, findings, title)
        as_html = partial(report_html, findings, title)
        download("HTML", as_html, f"{name}.html", "text/html", type="primary")
        download("Zip with tables and script", as_zip, f"{name}.zip", "application/zip")
        if private := inputs_of(findings):
            whole = partial(as_zip, with_inputs=True)
            download("Zip with your texts too", whole, f"{name}-whole.zip", "application/zip")
    st.caption(
        "The HTML file opens anywhere, with no network. The zip adds every table as CSV, and "
        "`reproduce.py`, which makes each number again and checks it."
        + " The script needs your whole texts or vectors; only the last button includes them."
        * bool(private)
    )


def show_heading(place: int, entry: Entry) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(f"{place + 1} · {literal(entry.name)}", anchor=False, width="stretch")
        if place and not (entry.damage or entries[place - 1].damage):
            up = partial(swap_findings, store, entries[place - 1], entry)
            st.button("Move up", f"up-{entry.key}", on_click=up, icon=":material/arrow_upward:")
        remove = partial(store.report.delete, entry.key)
        st.button("Remove", f"remove-{entry.key}", on_click=remove, icon=":material/delete:")


def show_finding(key: str, finding: Finding) -> None:
    st.markdown(literal(finding.says))
    for figure in finding.figures:
        chart(cached(figure_from, figure), finding.title)
    tables = finding.shown
    if tables and not finding.figures:
        name, first = tables.pop(0)
        table(first, name)
    if (more := controls.expander("Tables and methods", f"more-{key}")).open:
        with more:
            for name, frame in tables:
                st.markdown(f"**{literal(name)}**")
                table(frame, name)
            st.markdown("**Methods**")
            st.code("\n\n".join(finding.methods), language=None, wrap_lines=True)


st.title("What will you hand to a co-author?")
store, downloads = my_store(), st.container()
entries, findings = report_entries(store), []
if not entries:
    st.info(
        "The report is empty. Press **Add to report** under a result on any page that explores or "
        "checks a model. It is kept here with its figure, its tables and its methods."
    )
for place, entry in enumerate(entries):
    with st.container(border=True), section():
        show_heading(place, entry)
        findings.append(open_finding(entry))
        show_finding(entry.key, findings[-1])
if findings:
    with downloads:
        show_downloads(findings)
