import json

import pytest

from w2vlab.errors import LabError

SHAPES = {
    "records": lambda texts: [{"n": n, "said": text} for n, text in enumerate(texts)],
    "strings": lambda texts: texts,
    "envelope": lambda texts: {"status": "ok", "page": {"items": [{"said": t} for t in texts]}},
    "envelope with a description": lambda texts: {"description": "A log", "data": texts},
    "splits": lambda texts: {"train": texts[:3], "test": texts[3:]},
    "nested": lambda texts: [{"id": 1, "fields": {"body": t, "tags": ["a", "b"]}} for t in texts],
    "posts": lambda texts: [{"text": t, "user": {"description": f"{t} Bo"}} for t in texts],
    "keyed records": lambda texts: {f"k{n}": {"said": t, "n": n} for n, t in enumerate(texts)},
    "numbered records": lambda texts: {n: {"text": t} for n, t in enumerate(texts)},
    "keyed strings": lambda texts: {f"k{n}": text for n, text in enumerate(texts)},
    "columns": lambda texts: {"n": [1, 2, 3, 4, 5], "said": texts},
    "indexed columns": lambda texts: {
        "n": dict(enumerate("abcde")),
        "said": dict(enumerate(texts)),
    },
    "split": lambda texts: {"columns": ["n", "said"], "data": list(enumerate(texts))},
    "rows": lambda texts: [["n", "said"], *enumerate(texts)],
    "one record": lambda texts: {"title": "Log", "text": " ".join(texts), "tags": ["sea"]},
    "conversation": lambda texts: [{"turns": [{"role": "user", "content": t} for t in texts]}],
    "split sentences": lambda texts: [text.split() for text in texts],
}


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("shape", SHAPES)
def test_shapes(lines, story, shape, indent):
    assert lines(json.dumps(SHAPES[shape](story.written), indent=indent), "a.json") == story.read


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.txt"])
@pytest.mark.parametrize("end", ["\n", "\r\n\r\n", "\r"])
def test_json_lines(lines, story, name, end):
    records = (json.dumps({"text": text}, ensure_ascii=False) for text in story.written)
    assert lines(end.join(records).encode("utf-8-sig"), name) == story.read


def test_a_line_separator_inside_a_string_ends_no_record(read):
    corpus = read('{"text": "one\u2028two"}\n{"text": "three"}', "a.jsonl")
    assert (corpus.document_count, len(corpus.ids)) == (2, 3)


def test_metadata_is_kept_as_written(read):
    corpus = read('[{"n": 1.50, "by": {"staff": true}, "odd": "\\ud83d", "text": "a b"}]', "a.json")
    assert corpus.metadata == {"n": ("1.50",), "by.staff": ("true",), "odd": ("?",)}


def test_a_nested_field_is_chosen_by_its_own_name(lines, story):
    assert (
        lines(json.dumps(SHAPES["nested"](story.written)), "a.json", text_column="Tags")
        == ["a b"] * 5
    )


def test_damaged_lines_are_named(read):
    corpus = read('{"text": "one"}\n{"text": "tw\n{"text": "three"}', "a.jsonl")
    assert corpus.words == ("one", "three")
    assert corpus.report.files[0].notes == ("Lines left out because they are not JSON: 2.",)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[\n {\n  "text": "cut', "line 3"),
        ("[]", "no text"),
        ("{}", "no text"),
        pytest.param("[" * 10**6, "damaged", id="deep"),
    ],
)
def test_refusals(read, text, cause):
    with pytest.raises(LabError, match=cause):
        read(text, "a.json")


def test_a_styled_stretch_of_a_chat_message_is_read(read):
    styled = ["look at ", {"type": "bold", "text": "this gull"}]
    corpus = read(json.dumps([{"text": "see you there"}, {"text": styled}]), "a.json")
    assert "gull" in corpus.words


def test_records_that_each_have_a_key_of_their_own(read, zipped):
    records = [json.dumps({"text": "calm night", "n": n, f"key{n}": 1}) for n in range(1200)]
    files = zipped({f"{n}.json": record for n, record in enumerate(records)})
    for corpus in (read("\n".join(records), "a.jsonl"), read(files, "a.zip")):
        assert corpus.document_count == 1200
        assert corpus.metadata.keys() - {"file"} == {"n"}
        assert "left out: 1,200" in corpus.report.files[0].notes[0]
