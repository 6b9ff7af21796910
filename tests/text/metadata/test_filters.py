from contextlib import suppress
from datetime import date, timedelta
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from w2vlab.errors import LabError
from w2vlab.text.metadata.filters import matching_documents, typed_column

TABLE = """Year,party,day,typed,text
999,Whig,2020-01-31,1/2/2020,one two three
1900,Law and Order,2020-12-01 09:30,1/3/2020,four five six
,Tory,2021-06-01,1/4/2020,seven eight nine
"""


@pytest.fixture(scope="module")
def corpus(read):
    return read(TABLE, "a.csv")


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("year<1900", [1, 0, 0]),
        ("YEAR >= 1900.0", [0, 1, 0]),
        ("party=whig|TORY", [1, 0, 1]),
        ("party!=whig|tory", [0, 1, 0]),
        ("party=Law and Order", [0, 1, 0]),
        ("party=Law and Order and year=1900", [0, 1, 0]),
        ("party~or; day>2020", [0, 0, 1]),
        ("day<=2020-12", [1, 1, 0]),
        ("year=", [0, 0, 1]),
        ("year>=900, year<1000", [1, 0, 0]),
        ("year>=900 & year<1000", [1, 0, 0]),
        ("year>=900 && <1000", [1, 0, 0]),
        ("1000<=year<2000", [0, 1, 0]),
        ("year<1000 or party=Tory", [1, 0, 1]),
        ("party=Whig|party=Tory", [1, 0, 1]),
        ("party=Tory OR party=Whig and year>1000", [0, 0, 1]),
        ("party=Whig or Tory", [1, 0, 1]),
        ("party != Whig, Tory", [0, 1, 0]),
        ('party="Law and Order", year≥1,000', [0, 1, 0]),
        ("year=999,1900", [1, 1, 0]),
        ("day<15 March 2020", [1, 0, 0]),
        ("day>March 15, 2020, day<2021", [0, 1, 0]),
        ("day=Dec 2020", [0, 1, 0]),
        ("day>1 déc. 2020 9:15", [0, 1, 1]),
        ("day<=31/1/2020", [1, 0, 0]),
        ("day<1.12.2020", [1, 0, 0]),
        ("typed<2021", [1, 1, 1]),
        ("typed=1/3/2020", [0, 1, 0]),
        ("typed<1/3/2020 (day first)", [1, 0, 0]),
        ("typed<Feb 2020 (month first)", [1, 1, 1]),
    ],
)
def test_conditions(corpus, where, expected):
    assert matching_documents(corpus, where).tolist() == expected


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("whig", "not of the form"),
        ("author=x", "Its columns are Year, party, day"),
        ("party=Whig and year", 'unclear at "year"'),
        ("party<M", "cannot be put in order"),
        ("year<soon", "is not one"),
        ("year=1950-1960", "is not one"),
        ("year>1950 year<1960", "is not one"),
        ("party!=Whig year<1960", 'Put "and" between'),
        ("day<31 February 2020", "is not one"),
        ("day<1/3/2020", "1 March 2020 or 3 January 2020"),
        ("typed<Feb 2020", "the day or the month first"),
        ("(year<1000 or year>1800) and party=Whig", "no brackets"),
    ],
)
def test_mistakes(corpus, where, message):
    with pytest.raises(LabError, match=message):
        matching_documents(corpus, where)


@pytest.mark.parametrize(
    "spelling",
    [
        *("%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%m/%d/%y", "%d %B %Y"),
        *("%B %d, %Y", "%d/%b/%y 12:00 AM", "%a, %d %b %Y 00:00:00 +0100", "%Y年%m月%d日"),
        *("%a %b %d 00:00:00 +0000 %Y", "%Y-%m-%dT00:00:00.000Z", "%A, %B %d, %Y at 12:00 am"),
    ],
)
def test_dates_in_any_spelling_come_back(spelling):
    random = Random(0)
    days = [date(1960, 1, 1) + timedelta(random.randrange(22_000)) for _ in range(50)]
    column = typed_column([*(day.strftime(spelling) for day in days), "", "n/a"])
    assert (column.kind, column.month_first) == ("date", None)
    assert column.values.astype("datetime64[D]").tolist() == [*days, None, None]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1999", "", "2001"], [1999, np.nan, 2001]),
        (["$1,200.50", "-3", "1e3", "NA"], [1200.5, -3, 1000, np.nan]),
        (["1,5", "1.200,25"], [1.5, 1200.25]),
    ],
)
def test_numbers(cells, values):
    np.testing.assert_array_equal(typed_column(cells).values, values)


@pytest.mark.parametrize("cells", [["May", "June"], ["1.2.3", "1.10.0"], ["1", "two"], ["", ""]])
def test_anything_else_is_categories(cells):
    assert typed_column(cells).kind == "category"


PARTS = [*"year party day typed Whig 1900 1/3/2020 March 0 and or".split(), *"<>=!~,|&;\"'( "]


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PARTS), max_size=9), st.sampled_from(["", " "]))
def test_anything_typed_is_answered_or_refused(corpus, parts, gap):
    with suppress(LabError):
        assert matching_documents(corpus, "day" + gap.join(parts)).shape == (3,)
