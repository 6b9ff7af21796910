import csv
import io

import pytest

from w2vlab.errors import LabError


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


UNTIDY = {
    "clean": lambda rows: rows,
    "title": lambda rows: [["Log of the northern light"], [], *rows],
    "padded titles": lambda rows: [["Log", "", ""], ["Exported", "2024-01-05", ""], *rows],
    "a title that names text": lambda rows: [["Feedback"], *rows],
    "a title in two cells": lambda rows: [["Description", "All nights in March"], [], *rows],
    "labelled titles": lambda rows: [["Report:", "Feedback"], ["Owner:", "Bo"], *rows],
    "a title as wide as the table": lambda rows: [["Log", " north", " March 2024"], *rows],
    "figures in the header": lambda rows: [["Q1", "2024", "text"], *rows[1:]],
    "numbered columns": lambda rows: [["", "0", "1"], *rows[1:]],
    "no header and a label that names text": lambda rows: [
        ["a", "comment", rows[1][2]],
        *(["b", "post", row[2]] for row in rows[2:]),
    ],
    "years in the header": lambda rows: [
        ["name", "2024", "remarks"],
        *([row[1], row[0], row[2]] for row in rows[1:]),
    ],
    "a comment above the header": lambda rows: [["# made", " by hand", " in May"], *rows],
    "empty rows": lambda rows: [[], *rows[:3], ["", "", ""], [], *rows[3:], []],
    "no header": lambda rows: rows[1:],
    "title and no header": lambda rows: [["Log of the light"], *rows[1:]],
    "no header and no figures": lambda rows: [row[1:] for row in rows[1:]],
    "no header and a missing figure": lambda rows: [["n/a", *rows[1][1:]], *rows[2:]],
    "text first": lambda rows: [row[::-1] for row in rows],
    "title and text first": lambda rows: [["Log of the light"], *(row[::-1] for row in rows)],
    "one column": lambda rows: [row[2:] for row in rows],
    "one column and no header": lambda rows: [row[2:] for row in rows[1:]],
    "unnamed index": lambda rows: [["", *rows[0][1:]], *rows[1:]],
    "header twice": lambda rows: [*rows[:3], rows[0], *rows[3:]],
    "a question as header": lambda rows: [["id", "coast", "What did you see today?"], *rows[1:]],
    "short rows": lambda rows: [[*rows[0], "extra"], [*rows[1], "x"], *rows[2:]],
}


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("change", UNTIDY)
def test_untidy_tables_read_as_a_clean_one(lines, story, change, separator):
    assert lines(written(UNTIDY[change](story.rows), delimiter=separator), "a.csv") == story.read


def test_other_columns_stay_as_metadata(read, story):
    corpus = read("sep=;\r\n" + written(story.rows, delimiter=";"), "a.csv")
    assert corpus.metadata == {"id": tuple("01234"), "coast": ("north",) * 5}
    assert corpus.report.files[0].column == "Remarks"


def test_choosing_the_column(lines, story):
    table = written(story.rows)
    assert lines(table, "a.csv", text_column="COAST") == ["north"] * 5
    assert lines(table, "a.csv", text_column="coast, remarks")[:2] == ["north", story.read[0]]
    assert lines(written(story.rows[1:]), "a.csv", text_column="2") == ["north"] * 5
    with pytest.raises(LabError, match=r'no column "body"\. Its columns are id, coast, Remarks'):
        lines(table, "a.csv", text_column="body")


def test_text_in_another_column_is_mentioned(read, story):
    rows = [["subject", "body"], *([each[:30], each] for each in story.written)]
    assert "subject" in read(written(rows), "a.csv").report.files[0].notes[0]


def test_null_is_a_word(read, lines):
    table = "n,text\n1,NULL\n2,nan\n3,\n4,None\n5,NA"
    assert lines(table, "a.csv") == ["null", "nan", "none", "na"]
    assert "Rows with no words in the text column: 1." in read(table, "a.csv").report.files[0].notes


def test_a_huge_cell(read):
    corpus = read("n,text\n1," + "oak and elm " * 20_000 + "yew\n2,ash tree", "a.csv")
    assert (len(corpus.ids), corpus.document_count) == (60_003, 2)


@pytest.mark.parametrize("separator", ",\t")
def test_quoted_line_breaks_stay_in_their_row(read, separator):
    rows = [["n", "text"], ["1", 'Dear all\nThanks, "Bo"'], ["2", "Second row"]]
    corpus = read(written(rows, delimiter=separator), "a.csv")
    assert corpus.passages.to_pylist() == ["Dear all", 'Thanks, "Bo"', "Second row"]
    assert corpus.metadata["n"] == ("1", "2")


@pytest.mark.parametrize("separator", ",\t")
def test_stray_quotes_and_separators_swallow_nothing(lines, story, separator):
    rows = [separator.join(row) for row in story.rows]
    assert lines("\n".join(rows), "a.csv") == story.read
    rows[2] = rows[2].replace("A gull", '"A gull')
    assert lines("\n".join(rows), "a.csv") == story.read


def test_two_stray_quotes_swallow_no_rows(read):
    table = 'n\ttext\n1\t"an open quote\n2\tplain row\n3\ta screen of 24"\n'
    assert read(table, "a.tsv").metadata["n"] == ("1", "2", "3")


def test_unquoted_prose_in_one_column(lines):
    prose = ["first we sailed, then we rowed", "if it rains, we stay", "yes, of course we do"]
    expected = [each.replace(",", "") for each in prose]
    assert lines("\n".join(prose), "a.csv") == expected
    assert lines("\n".join(["text", *prose]), "a.csv") == expected


def test_html_left_in_cells(lines):
    table = 'n,text\n1,<p>Fish &amp; <b>chips</b></p>List<String><br />end\n2,"if a <b then"'
    assert lines(table, "a.csv") == ["fish chips", "list string", "end", "if a b then"]


@pytest.mark.parametrize("change", ["clean", "title", "no header"])
def test_a_tab_export_under_a_text_name(lines, story, change):
    export = written(UNTIDY[change](story.rows), delimiter="\t").encode("utf-16")
    assert lines(export, "export.txt") == story.read


@pytest.mark.parametrize(
    "text",
    [
        "Well, he came\nThen, she left\nSo, it goes\n",
        "Text, speech\nand song, she said\nare one, and the same\n",
        "\tAn indented paragraph of some length.\n\tAnd another one like it.\n",
        "he\tking\tcrown\nshe\tqueen\tpalace\nriver\tbank\tfish\n",
        "The first half of a line\tand the second half\nOne more line of words\twith its own end\n",
        "[1] A footnote comes first.\n[2] And then another [sic]",
    ],
)
def test_prose_is_never_taken_for_a_table(read, text):
    assert read(text).report.files[0].format == "text"


@pytest.mark.parametrize("header", ["id,text", "Ticket ID;Created;Beschreibung", "nr\tbemerkung"])
def test_a_header_alone_is_no_text(read, header):
    with pytest.raises(LabError, match="a header but no rows"):
        read(header + "\r\n", "a.csv")


def test_an_unquoted_comma_in_every_row(lines):
    assert lines("id,text\n1,Well, he came\n2,So, she left", "a.csv") == [
        "well he came",
        "so she left",
    ]


def test_a_badly_quoted_cell_keeps_all_its_lines(read):
    corpus = read('id,text\n1,"Dear all\nsay "hi" to Bo\nThanks"\n2,"Second row"\n', "a.csv")
    assert (len(corpus.ids), corpus.metadata["id"]) == (9, ("1", "2"))


@pytest.mark.parametrize(
    ("top", "cells"),
    [
        ([["Your comments"]], 1),
        ([["Feedback"], ["text"]], 1),
        ([["Made", "2024-03-01"], ["by", "seen"]], 2),
    ],
)
def test_titles_and_headers_of_narrow_tables(lines, story, top, cells):
    assert lines(written([*top, *(row[-cells:] for row in story.rows[1:])]), "a.csv") == story.read


@pytest.mark.parametrize("height", [1, 3])
@pytest.mark.parametrize("names", [["Remarks"], ["Kunde", "Anliegen"]])
def test_an_index_with_no_name_shows_the_header(read, story, height, names):
    rows = zip(range(height), ["Ann,", "Bob,", "Cy,"], story.read, strict=False)
    body = "".join(f"{n},{who * (len(names) - 1)}{text}\n" for n, who, text in rows)
    corpus = read(f",{','.join(names)}\n{body}", "saved.csv")
    assert (corpus.report.files[0].column, corpus.report.files[0].notes) == (names[-1], ())
    assert corpus.document_count == height


def test_a_chosen_header_row_makes_a_text_file_a_table(lines):
    table = "who;said\nAnn;The ferry is late\nBob;It left at noon\n"
    assert lines(table, header_row=1) == ["the ferry is late", "it left at noon"]
