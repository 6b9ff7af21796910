import io
from datetime import datetime

import openpyxl

from w2vlab.text.report import warnings_of


def workbook(**sheets):
    book = openpyxl.Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def test_a_title_row_and_typed_cells(read, story):
    rows = [[None, n, datetime(2024, 3, n + 1), text] for n, text in enumerate(story.written)]
    data = workbook(Log=[[], [None, "The light"], [], [None, "n", "day", "seen"], *rows])
    corpus = read(data, "a.xlsx")
    assert corpus.passages.to_pylist() == story.written
    assert (corpus.metadata["n"][1], corpus.metadata["day"][1]) == ("1", "2024-03-02")
    assert corpus.sources[0] == "a.xlsx, row 5"


def test_every_sheet_of_data_is_read_and_the_others_are_named(read, story):
    data = workbook(
        About=[["Exported by Bo"]],
        May=story.rows[:5],
        June=[story.rows[0], story.rows[5]],
        Blank=[],
    )
    corpus = read(data, "a.xlsx")
    assert corpus.passages.to_pylist() == story.written
    assert corpus.metadata["sheet"] == ("May",) * 4 + ("June",)
    assert [line.split(":")[0] for line in warnings_of(corpus.report)] == [
        "Skipped a.xlsx, About",
        "Skipped a.xlsx, Blank",
    ]
