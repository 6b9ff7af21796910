"""Tagged references: RIS, MEDLINE, EndNote, BibTeX, and the text of Web of Science and Scopus."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from w2vlab.errors import LabError
from w2vlab.text.formats.inputs import Input
from w2vlab.text.formats.tables.exports import without_copyright
from w2vlab.text.formats.tables.rows import Table, reporting, table_of_records
from w2vlab.text.metadata.dates import iso_date


@dataclass(frozen=True)
class _Style:
    signature: str
    start: str
    """What each record starts with."""
    field: str
    """What each field starts with; its group is the tag."""
    columns: str
    """For each of _COLUMNS, the tags that may hold it, best first."""


_COLUMNS = ("title", "author", "date", "journal", "keywords", "doi", "abstract")
_STYLES = {
    "RIS": _Style(
        r"^TY {1,2}- \w+ *\n+[A-Z][A-Z\d] {1,2}-",
        r"^(?=TY {1,2}- )",
        r"^([A-Z][A-Z\d])(?:  [-–]| -(?= |$))",
        "TI T1, AU A1, Y1 DA PY, JF JO T2 JA, KW, DO, AB N2",
    ),
    "MEDLINE": _Style(
        r"^PMID- ?\d+",
        r"^(?=PMID-)",
        r"^(?=[A-Z ]{4}-)([A-Z]+) *-",
        "TI BTI, FAU AU, DP, JT TA, MH OT, -, AB OAB",
    ),
    "Web of Science": _Style(
        r"\AFN .*\nVR |\APT [A-Z] *\n[A-Z]{2} ",
        r"^(?=PT )",
        r"^([A-Z][A-Z\d])(?: |$)",
        "TI, AF AU, PY, SO, DE, DI, AB",
    ),
    "EndNote": _Style(r"\A%0 \w.*\n%\S ", r"^(?=%0 )", r"^%(\S) ", "T, A, D, J B, K, R, X"),
    "BibTeX": _Style(
        r"\A(?:(?:%.*|Scopus|EXPORT DATE:.*)?\s*\n)*@\w+ ?\{.*,\s*\n\s*[\w-]+\s*=",
        r"^@\w+ ?\{",
        r"""^\s*([\w-]+)\s*=\s*(?=[{"\d])""",
        "TITLE, AUTHOR, DATE YEAR, JOURNAL BOOKTITLE, KEYWORDS AUTHOR_KEYWORDS, DOI, ABSTRACT",
    ),
    "Scopus": _Style(
        r"\AScopus *\nEXPORT DATE:",
        r"^(?:EXPORT DATE:.*|SOURCE: Scopus)",
        r"^([A-Z][A-Z ]+):",
        "TITLE, AUTHOR, YEAR, JOURNAL, AUTHOR_KEYWORDS, DOI, ABSTRACT",
    ),
}
_CITATION = re.compile(r"(?m)^(.+)\n\((\d{4})\) ([^,\n]*)")


def is_references(head: str) -> bool:
    return _style_of(head) is not None


def read_references(file: Input) -> Table:
    """Each abstract is a document. Cited references and addresses are left out."""
    text = file.text().lstrip()
    if (name := _style_of(text[:100_000])) is None:
        raise LabError(f"it is none of {', '.join(_STYLES)}")
    style = _STYLES[name]
    tags = [each.split() for each in style.columns.split(",")]
    entries = re.split(style.start, text, flags=re.M)[1:]
    records = []
    for _, entry in reporting(entries, len(entries), file.progress):
        fields = defaultdict(list)
        for tag, value in _fields(entry, name):
            fields[tag.upper().replace(" ", "_")].append(" ".join(value.split()))
        values = [next((fields[tag] for tag in each if any(fields[tag])), []) for each in tags]
        record = dict(zip(_COLUMNS, map("; ".join, values), strict=True))
        dates = [iso_date(date) for tag in tags[2] for date in fields[tag]]
        record["date"] = max(dates, key=len, default="")
        record["abstract"] = without_copyright(" ".join(values[-1]))
        if fields and any(record.values()):
            records.append(record)
    column = "abstract" if any(record["abstract"] for record in records) else "title"
    report = file.named(name).report
    if not file.settings.text_column:
        report = report.noting(f"Each {column} was read, without cited references and addresses.")
    return table_of_records(records, report, column)


def _style_of(head: str) -> str | None:
    return next((n for n, style in _STYLES.items() if re.search(style.signature, head, re.M)), None)


def _fields(entry: str, name: str) -> Iterator[tuple[str, str]]:
    opening, *rest = re.split(_STYLES[name].field, entry, flags=re.M)
    if name == "Scopus" and (citation := _CITATION.search(entry)):  # These have no tags.
        yield from zip(("TITLE", "YEAR", "JOURNAL"), citation.groups(), strict=True)
        yield "AUTHOR", opening.strip().partition("\n")[0]
    for tag, value in zip(rest[::2], rest[1::2], strict=True):
        if name == "BibTeX":
            value = re.sub(r"""\\[a-zA-Z]+(?=\{)|\\["'`^~]?|[{}]""", "", value).strip(' \n\t,"')
        if name == "Web of Science" and tag in ("AU", "AF"):
            value = "; ".join(line.strip() for line in value.strip().split("\n"))
        yield tag, value.strip().partition("\n")[0] if tag == "DOI" else value
