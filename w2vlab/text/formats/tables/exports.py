"""Tables that a known program wrote: Qualtrics, Jira, Web of Science and Scopus."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import islice

from w2vlab.text.formats.inputs import Input
from w2vlab.text.formats.tables.columns import Row, cell_of, word_count
from w2vlab.text.formats.tables.rows import Table
from w2vlab.text.metadata.dates import iso_date

_SURVEY_COLUMNS = {"StartDate", "EndDate", "ResponseId", "ResponseID", "RecordedDate", "V1", "V2"}
_IMPORT_ID = re.compile(r"""\{["']ImportId""")
_REFERENCE_COLUMNS = {"references", "cited references", "source title", "doi", "authors", "eid"}
_COPYRIGHT = re.compile(
    r"(?:Copyright:? )?(?:(?<!\w)©|(?:\([Cc]\)|Copyright) (?=(?:19|20)\d\d\b(?! [a-z]))).{0,200}$"
    r"|^\[No abstract available\]"
)
_ISSUE_KEY = re.compile(r"[A-Z][A-Z\d_]+-\d+")
_JIRA_KEYS = {
    "issue key",
    "vorgangsschlüssel",
    "clé de ticket",
    "clave de incidencia",
    "work item key",
}
_JIRA_TEXT = re.compile(
    r"(?i)summary|description|zusammenfassung|beschreibung|résumé|resum(en|o)|descri(pción|ção|zione)"
)
_JIRA_COMMENT = re.compile(r"\A\d[^;\n]{4,20}\d:\d\d[^;\n]{0,12};[^;\n]*;")
_JIRA_DATE = re.compile(r"\d\d?/[A-Za-z]{3}/\d\d(\d\d)?( \d\d?:\d\d( [AP]M)?)?")
_JIRA_MARKUP = re.compile(
    r"\{(?:code|noformat|quote|color|panel)(?::[^{}\n]*)?\}|\[[~^][^\]\n]*\]|(?m:^h[1-6]\. )"
    r"|![^!\n]+\.(?:png|jpe?g|gif)(?:\|[^!\n]*)?!|\|(?:https?|mailto):[^\]\n]*(?=\])"
)


def as_export(table: Table, file: Input) -> Table:
    """The table as the program that wrote it means it, if that is one we know."""
    if file.settings.file_format != "auto":
        return table
    return _qualtrics(table) or _jira(table) or _references(table) or table


def without_copyright(abstract: str) -> str:
    """Publishers end every abstract with the same notice."""
    found = _COPYRIGHT.search(abstract, max(0, len(abstract) - 220))
    return abstract[: found.start()].strip() if found else abstract


def _qualtrics(table: Table) -> Table | None:
    """Under the names come the questions and, in CSV, a row of import ids."""
    top = table.sample[:2]
    ids = next((row for row in top if any(map(_IMPORT_ID.match, row))), None)
    is_survey = len(_SURVEY_COLUMNS & set(table.names)) > 1 and top
    if ids:
        extra = top.index(ids) + 1
    elif is_survey and top[0][0].replace(" ", "").lower() in ("startdate", "responseid"):
        extra = 1
    elif is_survey and table.names[0] == "StartDate" and re.fullmatch(r"\D+", top[0][0]):
        extra = 1  # The questions, in another language.
    else:
        return None
    sample, text = table.sample[extra:], []
    for column, name in enumerate(table.names):
        answers = [cell for row in sample if (cell := cell_of(row, column))]
        # Choices are words too, but they repeat.
        is_open = "_TEXT" in cell_of(ids, column) if ids else len({*answers}) > 0.8 * len(answers)
        if is_open and answers and sum(map(word_count, answers)) > 2.5 * len(answers):
            text.append(name)
    report = replace(table.report, format="Qualtrics", notes=_other_notes(table))
    report = report.noting("The questions under its header were left out.")
    rows = islice(table.rows, extra, None)
    return replace(table, report=report, rows=rows, sample=sample, text=text)


def _jira(table: Table) -> Table | None:
    """Each comment has a column of its own, and starts with "date;author;"."""
    comments = [
        name
        for column, name in enumerate(table.names)
        if not re.match("(?i)attach|log work|anhang|pièce", name)
        and any(_JIRA_COMMENT.match(cell_of(row, column)) for row in table.sample)
    ]
    has_keys = any(_ISSUE_KEY.fullmatch(cell) for row in table.sample[:1] for cell in row)
    if not (_JIRA_KEYS & set(map(str.lower, table.names)) or (has_keys and comments)):
        return None
    stems = {re.sub(r" \(\d+\)$", "", name) for name in comments} | {"Comment"}
    comments = [name for name in table.names if re.sub(r" \(\d+\)$", "", name) in stems]
    text = [name for name in table.names if _JIRA_TEXT.fullmatch(name)] + comments
    is_text = [name in text for name in table.names]

    def cleaned(row: Row) -> Row:
        return [
            _JIRA_MARKUP.sub(" ", _JIRA_COMMENT.sub("", cell))
            if cell and holds_text
            else iso_date(cell)
            if cell and _JIRA_DATE.fullmatch(cell)
            else cell
            for cell, holds_text in zip(row, is_text, strict=False)
        ] + list(row[len(is_text) :])

    note = "The dates and authors of comments, and wiki markup, were left out."
    return _changed(table, "Jira", text, cleaned, note)


def _references(table: Table) -> Table | None:
    names = {name.lower(): name for name in table.names}
    if {"TI", "AB"} <= set(table.names) and {"pt", "au", "ut"} & names.keys():
        format, text = "Web of Science", "AB"
    elif "abstract" in names and len(_REFERENCE_COLUMNS & names.keys()) > 1:
        format = (
            "Scopus"
            if "eid" in names
            else "Web of Science"
            if "article title" in names
            else "references"
        )
        text = names["abstract"]
    else:
        return None
    column = table.names.index(text)
    if not any(cell_of(row, column) for row in table.sample):
        titles = [names[name] for name in ("ti", "title", "article title") if name in names]
        return _changed(
            table, format, titles[:1], list, "It has no abstracts, so titles were read."
        )

    def cleaned(row: Row) -> Row:
        return [*row[:column], without_copyright(cell_of(row, column)), *row[column + 1 :]]

    return _changed(table, format, [text], cleaned, "Copyright notices in abstracts are left out.")


def _changed(
    table: Table, format: str, text: list[str], change: Callable[[Row], Row], note: str
) -> Table:
    rows: Iterable = ((number, change(row) if len(row) > 1 else row) for number, row in table.rows)
    report = replace(table.report, format=format, notes=(*_other_notes(table), note))
    return replace(table, report=report, rows=rows, text=text)


def _other_notes(table: Table) -> tuple[str, ...]:
    """The header is no longer in doubt."""
    return tuple(note for note in table.report.notes if "the header row" not in note)
