import pytest

from w2vlab.errors import LabError
from w2vlab.text.filters import matching_documents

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
    ],
)
def test_conditions(corpus, where, expected):
    assert matching_documents(corpus, where).tolist() == expected


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("whig", "not of the form"),
        ("author=x", "Its columns are Year, party, day"),
        ("typed<2021", "cannot be put in order"),
        ("typed<1/3/2020", "cannot be put in order"),
    ],
)
def test_mistakes(corpus, where, message):
    with pytest.raises(LabError, match=message):
        matching_documents(corpus, where)
