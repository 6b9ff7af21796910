from dataclasses import replace

import numpy as np
import pytest

from w2vlab.text.corpus import from_sentences
from w2vlab.text.metadata.groups import at_most, given_groups, groupings, parse_bins


def with_column(cells):
    cells = tuple(map(str, cells))
    corpus = from_sentences([["word"]] * len(cells))
    return replace(corpus, document_starts=np.arange(len(cells) + 1), metadata={"when": cells})


def names_of(groups):
    return [groups.names[i] if i >= 0 else None for i in groups.of_document]


@pytest.mark.parametrize(
    ("cells", "most", "names"),
    [
        (["10", "9", "", "9"], 5, ("9", "10")),
        (["b", "a", " ", "b"], 1, ("b", "a")),
        (range(1803, 1947), 3, ("1803 to 1849", "1850 to 1899", "1900 to 1946")),
        (range(1798, 1822), 5, ("1798 to 1804", "1805 to 1809", "1810 to 1814", "1815 to 1821")),
        ([*range(2000, 2040), 0], 3, ("0 to 19", "2000 to 2019", "2020 to 2039")),
        (np.arange(100) / 100, 2, ("0 to 0.5", "0.5 to 0.99")),
        (["15 March 2020", "2 April 2020", "30 April 2020"], 2, ("2020-03", "2020-04")),
        (np.arange("2020", "2021", dtype="M8[D]"), 2, ("2020-01 to 2020-06", "2020-07 to 2020-12")),
        (np.arange("2001", "2020", dtype="M8[M]"), 2, ("2001 to 2009", "2010 to 2019")),
    ],
)
def test_the_finest_round_periods(cells, most, names):
    assert at_most(with_column(cells), "When", most).names == names


def test_every_value_lies_in_the_period_that_is_named():
    for seed in range(30):
        random = np.random.default_rng(seed)
        values = random.integers(-50, random.integers(0, 3000), 40)
        for groups in groupings(with_column(values), "when"):
            ranges = [name.split(" to ") for name in names_of(groups)]
            assert all(int(r[0]) <= v <= int(r[-1]) for r, v in zip(ranges, values, strict=True))


def test_given_bins_hold_their_first_edge_and_the_last_holds_both():
    groups = given_groups(with_column([1, 5, 9, 10, 20, 21]), "when", parse_bins("5, 10, 20"))
    assert names_of(groups) == [None, "5 to 9", "5 to 9", "10 to 20", "10 to 20", None]
    assert given_groups(with_column(range(9)), "when", 3).names == ("0 to 2", "3 to 5", "6 to 8")
    dates = with_column(["2020-05-01", "2021-01-01", "2021-06-01"])
    assert list(given_groups(dates, "when", [2020, "2021-02", 2022]).of_document) == [0, 0, 1]


def test_dates_that_could_be_read_two_ways_say_so():
    assert "day first" in next(groupings(with_column(["3/4/2020", "5/6/2020"]), "when")).doubt
