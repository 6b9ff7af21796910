import pytest

from w2vlab.text.corpus import select_documents
from w2vlab.text.metadata.source_rows import source_rows
from w2vlab.workspace.store import Store
from w2vlab.workspace.texts import Reading, _stored_or_read, add_text

TABLE = "id,team,text\n1,red,\n2,red,oak and elm\n3,blue,...\n4,red,and\n5,blue,oak and elm\n6,red,"


@pytest.mark.parametrize(
    ("settings", "ids", "documents"),
    [
        ({}, "123456", [-1, 0, -1, 1, 2, -1]),
        ({"where": "team=red"}, "1246", [-1, 0, 1, -1]),
        ({"where": "team=blue"}, "35", [-1, 0]),
        ({"drop_duplicates": True}, "12346", [-1, 0, -1, 1, -1]),
        ({"stop_words": ["and"]}, "123456", [-1, 0, -1, -1, 1, -1]),
    ],
)
def test_every_row_comes_back_in_order(read, settings, ids, documents):
    rows = source_rows(read(TABLE, "a.csv", **settings))
    assert rows.metadata["id"] == list(ids)
    assert rows.sources == [f"a.csv, row {int(number) + 1}" for number in ids]
    assert rows.documents.tolist() == documents


def test_a_part_of_a_corpus_has_no_blank_rows(read):
    assert source_rows(select_documents(read(TABLE, "a.csv"), [2, 0])).metadata["id"] == ["5", "2"]


def test_blank_rows_are_stored(tmp_path):
    store = Store(tmp_path)
    reading = Reading(add_text(store, [("a.csv", TABLE.encode())]))
    read, stored = (_stored_or_read(store, reading, lambda *_: None) for _ in range(2))
    assert stored.blank_rows == read.blank_rows
    assert stored.blank_rows.metadata["id"] == ("1", "3", "6")
