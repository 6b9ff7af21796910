import numpy as np
import pandas as pd
import pytest

import w2vlab
from w2vlab.reports.tables import tables_of


def test_a_result_gives_its_frames_then_its_lists_then_its_values(toy, toy_run):
    found = w2vlab.find_senses(toy_run, toy, "bank", 2)
    tables = tables_of(found)
    assert next(iter(tables)) == "uses"
    assert list(tables["senses"].uses) == [sense.uses for sense in found.senses]
    passages = tables["senses passages"].groupby("senses number").text.agg(list)
    assert list(passages) == [[each.text for each in sense.passages] for sense in found.senses]
    assert dict(tables["values"].to_numpy())["total_uses"] == str(found.total_uses)


def test_a_word_may_be_named_like_a_column():
    frame = pd.DataFrame(np.eye(2), pd.Index(["word", "a"], name="word"), ["word", "a"])
    assert tables_of(frame)["table"].to_numpy().tolist() == [["word", 1, 0], ["a", 0, 1]]


@pytest.mark.parametrize(
    ("change", "gap"),
    [
        ({"score": [0.5, 0.25001]}, 1e-5),
        ({"seconds": 9}, 0),
        ({"score": [0.5, 0.5]}, 0.25),
        ({"score": [0.5, None]}, np.inf),
        ({"word": ["nan", "NA"]}, np.inf),
        ({"more": 1}, np.inf),
    ],
)
def test_only_rounding_and_timings_may_differ(tmp_path, change, gap):
    frame = pd.DataFrame({"word": ["nan", "null"], "score": [0.5, 0.25], "seconds": 1})
    w2vlab.write_tables(frame, tmp_path)
    [row] = w2vlab.check_tables(frame.assign(**change), tmp_path).itertuples()
    assert (row.same, row.largest_difference) == (gap < 1e-4, pytest.approx(gap))
    assert not w2vlab.check_tables(frame, tmp_path / "absent").same.any()
