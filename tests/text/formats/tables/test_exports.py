import io
import json

import pandas as pd
import pytest

from w2vlab.errors import LabError
from w2vlab.text.corpus import sentences_of
from w2vlab.text.reading import Source, read_corpus

CITED = "Cited C, 1970, J SOIL WATER RES; " * 30


def saved(rows, name):
    frame, file = pd.DataFrame(rows), io.BytesIO()
    if name.endswith("xlsx"):
        frame.to_excel(file, header=False, index=False)
    else:
        frame.to_csv(file, header=False, index=False, sep="," if name.endswith("csv") else "\t")
    return file.getvalue(), name


@pytest.mark.parametrize("name", ["a.csv", "a.txt", "a.xlsx"])
@pytest.mark.parametrize(
    "header", [["PT", "TI", "AB", "CR"], ["Authors", "Title", "Abstract", "References"]]
)
def test_reference_tables_give_their_abstracts(lines, header, name):
    abstracts = ["Moss grows on walls. © 2020 A Press", "[No abstract available]", "Ferns do not."]
    rows = [["J", "On moss", each, f"{n} {CITED}"] for n, each in enumerate(abstracts)]
    assert lines(*saved([header, *rows], name)) == ["moss grows on walls", "ferns do not"]


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.xlsx"])
def test_qualtrics_gives_every_open_answer(read, name):
    ids = [json.dumps({"ImportId": each}) for each in ("a", "b", "QID1", "QID2_TEXT", "QID3_TEXT")]
    rows = [
        ["StartDate", "ResponseId", "Q1", "Q2", "Q3"],
        ["Start Date", "Response ID", "How often?", "What would you change?", "Tell us more."],
        *([] if name.endswith("xlsx") else [ids]),
        ["2021-03-01", "R_1", "Once in a while", "More shade by the pond", "It was too hot"],
        ["2021-03-02", "R_2", "Once in a while", "Mend the old path", ""],
    ]
    corpus = read(*saved(rows, name))
    expected = ["More shade by the pond", "It was too hot", "Mend the old path"]
    assert corpus.passages.to_pylist() == expected
    assert list(corpus.metadata) == ["StartDate", "ResponseId", "Q1"]


@pytest.mark.parametrize(
    ("header", "stamp"),
    [
        ("Summary,Issue key,Created,Description,Comment,Comment", "01/Mar/21 9:10 AM"),
        ("Zusammenfassung,Schlüssel,Created,Beschreibung,Kommentar,Kommentar", "01.03.2021 09:10"),
    ],
)
def test_jira_gives_descriptions_and_comments(read, lines, header, stamp):
    first = f"{stamp};557058:ab-cd;[~accountid:5b1] It works; thanks !shot.png|thumbnail!"
    rows = [
        header.split(","),
        ["Jam", "DESK-1", "02/Mar/21 9:10 AM", "h2. Paper {code:java}sticks{code}", first, ""],
        ["Dark", "DESK-2", "03/Mar/21 9:10 AM", "", f"{stamp};bo;Loose cable", f"{stamp};cy;Done"],
    ]
    expected = ["jam", "paper sticks", "it works thanks", "dark", "loose cable", "done"]
    assert lines(*saved(rows, "a.csv")) == expected
    assert read(*saved(rows, "a.csv")).metadata["Created"] == ("2021-03-02", "2021-03-03")


def test_parquet(read, story):
    frame = pd.DataFrame(
        {
            "day": pd.date_range("2024-03-01", periods=6).date,
            "post": [{"body": text, "by": "Bo"} for text in [*story.written, None]],
            "vector": [[0.5, 0.25]] * 6,
            "tags": pd.Categorical(list("aabbcc")),
        }
    )
    corpus = read(frame.to_parquet(), "a")
    assert corpus.passages.to_pylist() == story.written
    assert {key: cells[1] for key, cells in corpus.metadata.items()} == {
        "day": "2024-03-02",
        "post.by": "Bo",
        "tags": "a",
    }
    assert "left out: vector" in corpus.report.files[0].notes[0]


def test_files_of_one_shape_share_their_text_field(story):
    records = [{"id": n, "title": "Log", "said": text} for n, text in enumerate(story.written)]
    records[0] = {"id": 0, "title": "A title that is longer than its text", "said": "Short"}
    records[1] = {"id": 1, "title": "No text at all"}
    files = [Source(f"{n}.json", json.dumps(each).encode()) for n, each in enumerate(records)]
    corpus = read_corpus(files, Source("other.csv", b"n,remark\n1,Of another shape"))
    read = [" ".join(each) for each in sentences_of(corpus)]
    assert read == ["short", *story.read[2:], "of another shape"]
    assert 'lacks the field "said"' in corpus.report.files[1].skipped


def test_a_short_first_row_is_not_taken_for_a_header(read):
    table = "Alice,Thanks\nBob,The ferry was late again today\nCy,We waited for an hour at the pier"
    assert read(table, "a.csv").metadata == {"column 1": ("Alice", "Bob", "Cy")}
    assert read(table, "a.csv", where="alice=Cy").metadata == {"Alice": ("Cy",)}
    assert read(table, "a.csv", header_row=1).metadata == {"Alice": ("Bob", "Cy")}


def test_a_question_or_an_unnamed_index_heads_a_table(read, lines):
    survey = "Who,What could we do better?\nAnn,More shade.\nBo,Longer hours in summer."
    assert read(survey, "a.csv").metadata == {"Who": ("Ann", "Bo")}
    assert lines(",text\n0,boat shore\n1,loan cash", "a.csv") == ["boat shore", "loan cash"]


def test_the_header_row_overrules(read, lines):
    table = "id,text\n\nn,said\n1,calm night"
    assert read(table, "a.csv", header_row=3).report.files[0].column == "said"
    assert lines(table, "a.csv", header_row=0) == ["text", "said", "calm night"]
    with pytest.raises(LabError, match="row 2 is empty"):
        read(table, "a.csv", header_row=2)


def test_the_separator_overrules(lines):
    assert lines("n^text\n1^fog, then sun", "a.txt", separator="^") == ["fog then sun"]
    assert lines("a\tfog, sun\nb\tice, rain", "a.csv", separator="tab")[0] == "fog sun"
    assert lines("1,fog\n2,sun", "a.csv", separator="none") == ["1 fog", "2 sun"]
    with pytest.raises(LabError, match="separator must be one character"):
        lines("a,b", "a.csv", separator="::")


def test_the_format_overrules(lines):
    assert lines("id,text\n1,calm night", "a.csv", file_format="text") == [
        "id text",
        "1 calm night",
    ]
    assert lines("ann;calm night\nbo;thick fog", "a.txt", file_format="csv")[1] == "thick fog"
    header = "<TEI><teiHeader><p>Licence</p></teiHeader><p>Fog</p></TEI>"
    assert lines(header, "a.xml", file_format="xml") == ["licence", "fog"]
