import csv
import io

import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from w2vlab.files.spreadsheets import csv_bytes, escape_formula, unescape_formula


def cells(frame):
    return list(csv.reader(io.StringIO(csv_bytes(frame).decode("utf-8-sig"), newline="")))


def test_formulas_are_defused_in_cells_labels_and_names():
    frame = pd.DataFrame(
        {"=a": ["=1+1", "null"], "kind": pd.Categorical(["@x", "a\rb"]), "cosine": [-0.5, 1]},
        index=pd.Index(["-x", "é"], name="+name"),
    )
    assert cells(frame) == [
        ["'+name", "'=a", "kind", "cosine"],
        ["'-x", "'=1+1", "'@x", "-0.5"],
        ["é", "null", "a\rb", "1.0"],
    ]
    assert frame.iloc[0, 0] == "=1+1"


def test_row_numbers_are_left_out_and_excel_is_told_the_encoding():
    frame = pd.DataFrame({"word": ["b", "a"]}).sort_values("word")
    assert csv_bytes(frame) == b"\xef\xbb\xbfword\r\na\r\nb\r\n"


def test_numbers_need_no_guard():
    texts = ["-5", "+1.5e-3", "-1,200.50", "-5%", "-5+1", "-1-cmd"]
    assert list(map(escape_formula, texts)) == [*texts[:4], "'-5+1", "'-1-cmd"]


@given(st.text("'=+-@ \t\ra1"))
@settings(derandomize=True, database=None)
def test_defusing_can_be_undone(text):
    if escape_formula(text).lstrip(" ").startswith(tuple("=+-@")):
        assert set(str(abs(int(text)))) == {"1"}
    assert unescape_formula(escape_formula(text)) == text
