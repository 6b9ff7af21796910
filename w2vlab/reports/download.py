"""The report as one HTML file, or as a zip that adds the tables and a script."""

import json
from collections.abc import Iterator, Sequence
from datetime import date
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from w2vlab.figures.parts.export import plotly_script
from w2vlab.reports.findings import Finding, call_in
from w2vlab.reports.tables import csv_files, numbered_name
from w2vlab.vectors.formats.writing import export_bytes
from w2vlab.workspace.models import open_stored
from w2vlab.workspace.store import Store

TITLE = "Word embedding results"
MOST_ROWS = 100
"""In the HTML file. A CSV has every row."""


def report_html(findings: Sequence[Finding], title: str = TITLE) -> bytes:
    drawn = any(finding.figures for finding in findings)
    return _rendered(
        "report.html.jinja",
        title=title,
        findings=findings,
        plotly=plotly_script() if drawn else "",
        today=date.today().isoformat(),
        most_rows=MOST_ROWS,
    )


def report_zip(
    store: Store, findings: Sequence[Finding], title: str = TITLE, with_inputs: bool = False
) -> bytes:
    """Only `with_inputs` does it hold the user's whole texts and vectors."""
    with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr("report.html", report_html(findings, title))
        archive.writestr("reproduce.py", _script(findings))
        for number, finding in enumerate(findings, 1):
            for folder, expression in _folders(number, finding):
                for name, content in csv_files(finding.tables[expression]).items():
                    archive.writestr(f"tables/{folder}/{name}", content)
        attachments = {
            path: each.attachments[path] for each in findings for path in each.attachments
        }
        for path, content in attachments.items():
            archive.writestr(path, content)
        for path, (key, place) in inputs_of(findings).items() if with_inputs else ():
            if (text := store.texts.find(key)) and text.facts.get("files"):
                archive.write(text.folder / f"file-{place}", path)
            elif store.runs.find(key):
                vectors = open_stored(store, key).embedding
                archive.writestr(path, export_bytes(vectors, "parquet")[1])
    return buffer.getvalue()


def inputs_of(findings: Sequence[Finding]) -> dict[str, tuple[str, int]]:
    return {path: place for finding in findings for path, place in finding.inputs.items()}


def _folders(number: int, finding: Finding) -> Iterator[tuple[str, str]]:
    """Where each of a finding's results has its tables, with the result's expression."""
    folder = numbered_name(number, finding.title)
    for place, expression in enumerate(finding.tables, 1):
        inner = numbered_name(place, call_in(expression))
        yield f"{folder}/{inner}" if len(finding.tables) > 1 else folder, expression


def _script(findings: Sequence[Finding]) -> bytes:
    written: set[str] = set()
    blocks = []
    for number, finding in enumerate(findings, 1):
        lines = [line for line in finding.lines if line not in written]
        written.update(lines)
        checks = [f"check({folder!r}, {result})" for folder, result in _folders(number, finding)]
        blocks.append([*lines, *checks])
    return _rendered(
        "reproduce.py.jinja",
        blocks=blocks,
        needed=list(inputs_of(findings)),
        versions=sorted({finding.version for finding in findings}),
    )


def _cell(value: Any) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, float):
        return f"{value:.2g}" if 0 < abs(value) < 0.001 else f"{value:z.3f}".removesuffix(".000")
    return str(value)


def _rendered(template: str, **values: Any) -> bytes:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=select_autoescape(["html.jinja"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"cell": _cell, "repr": repr, "parsed": json.loads}
    return templates.get_template(template).render(values).encode(errors="backslashreplace")
