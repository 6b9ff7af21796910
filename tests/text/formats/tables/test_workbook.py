import io
import struct
import zipfile
from datetime import datetime

import openpyxl
import pytest

from w2vlab.errors import LabError
from w2vlab.files import unpacking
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


def compound_file(name, stream):
    """The container of xls files and of encrypted ones: a table of sectors, a list, one stream."""
    end, free = 0xFFFFFFFE, 0xFFFFFFFF

    def entry(name, kind, child, start, size):
        spelt = name.encode("utf-16-le")
        facts = spelt, len(spelt) + 2, kind, 1, free, free, child, start, size
        return struct.pack("<64sHBB3I36xIQ", *facts)

    header = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(16)
    header += struct.pack("<5H6x10I", 62, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, end, 0, end, 0, 0)
    sectors = struct.pack("<10I", 0xFFFFFFFD, end, *range(3, 10), end)
    listing = entry("Root Entry", 5, 1, end, 0) + entry(name, 2, free, 2, 4096)
    tables = header.ljust(512, b"\xff") + sectors.ljust(512, b"\xff")
    return tables + listing.ljust(512, b"\0") + stream.ljust(4096, b"\0")


def test_an_old_excel_file(lines, story):
    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def opening(kind):
        return record(0x809, struct.pack("<HH12x", 0x600, kind))

    book = opening(5) + record(0x85, struct.pack("<I4B", 37, 0, 0, 1, 0) + b"A") + record(10)
    cells = [
        record(0x204, struct.pack("<4HB", down, across, 0, len(cell), 1) + cell.encode("utf-16-le"))
        for down, row in enumerate(story.rows)
        for across, cell in enumerate(row)
    ]
    stream = book + opening(16) + b"".join(cells) + record(10)
    assert lines(compound_file("Workbook", stream), "a.xls") == story.read


def test_an_encrypted_workbook_is_named_as_such(read):
    with pytest.raises(LabError, match="it is encrypted"):
        read(compound_file("EncryptedPackage", b""), "a.xlsx")


def test_an_open_document_spreadsheet(lines, zipped, story):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in story.rows
    )
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f'<table:table table:name="Log">{rows}</table:table>',
    }
    assert lines(zipped(parts), "a.ods") == story.read


@pytest.mark.parametrize("stray", ["CQ1048576", "XFD1048550"])
def test_a_stray_cell_far_away_loses_nothing(read, story, stray):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in story.rows:
        book.active.append(row)
    book.active[stray] = "x"
    book.save(saved)
    assert read(saved.getvalue(), "a.xlsx").passages.to_pylist() == story.written


def test_an_open_document_spreadsheet_with_repeated_rows(read, zipped):
    cell = "<table:table-cell><text:p>calm <text:span>night</text:span></text:p></table:table-cell>"
    gap = '<table:table-cell table:number-columns-repeated="16000"/>'
    row = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'.format
    rows = row(2, cell + gap) + row(9000, gap) + row(1, gap + cell) + row(1_000_000, gap)
    data = zipped({"mimetype": "", "content.xml": f"<table:table>{rows}</table:table>"})
    corpus = read(data, "a.ods")
    assert corpus.passages.to_pylist() == ["calm night"] * 2
    assert corpus.blank_rows.sources == ("a.ods, row 9003",)


def test_a_string_that_many_rows_share_counts_in_each(read, zipped, monkeypatch):
    book = zipfile.ZipFile(io.BytesIO(workbook(Log=[])))
    parts = {name: book.read(name) for name in book.namelist()}
    rows = "".join(f'<row r="{n}"><c r="A{n}" t="s"><v>0</v></c></row>' for n in range(1, 300))
    parts["xl/worksheets/sheet1.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    parts["xl/sharedStrings.xml"] = f"<sst><si><t>{'word ' * 200}</t></si></sst>"
    assert len(read(zipped(parts), "a.xlsx").ids) == 299 * 200
    monkeypatch.setattr(unpacking, "MOST_BYTES", 200_000)
    with pytest.raises(LabError, match="GB of text after unpacking"):
        read(zipped(parts), "a.xlsx")
