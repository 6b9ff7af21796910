import csv
import io

from hypothesis import given, settings
from hypothesis import strategies as st

from w2vlab.files.delimited import split_rows


@settings(max_examples=60, derandomize=True)
@given(st.lists(st.lists(st.text('ab ,;"\n\r', max_size=6), min_size=2, max_size=3), max_size=4))
def test_what_python_writes_is_read_back(rows):
    file = io.StringIO(newline="")
    csv.writer(file).writerows(rows)
    file.seek(0)
    assert [row for _, row in split_rows(file, ",")] == rows


def test_rows_carry_the_number_of_their_last_line():
    lines = ['1,"two\n', 'lines"\n', '2,"stray\n', "3,plain\n"]
    expected = [(2, ["1", "two\nlines"]), (3, ["2", '"stray']), (4, ["3", "plain"])]
    assert list(split_rows(lines, ",")) == expected


def test_a_long_cell_is_read_and_the_limit_of_the_host_stays():
    assert next(split_rows(["1," + "x" * 200_000], ",")) == (1, ["1", "x" * 200_000])
    assert csv.field_size_limit() == 131_072
