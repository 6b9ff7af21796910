import subprocess
import sys
import textwrap

import pandas as pd
import pytest

from w2vlab.errors import CancelledError, LabError
from w2vlab.text.formats.detection import READERS
from w2vlab.text.metadata.source_rows import source_rows
from w2vlab.text.reading import Source, from_texts, read_corpus
from w2vlab.text.report import warnings_of
from w2vlab.text.settings import FILE_FORMATS
from w2vlab.text.tokenise import chunks

PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(range(256))


@pytest.mark.parametrize("name", ["story.txt", "STORY.TXT", "story", "story.v2"])
def test_any_name_is_text(lines, story, name):
    assert lines(story.text, name) == story.read


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b" \n ... \n", "no words"),
        (PICTURE, "binary"),
        (b"2 2\nking 0.5 -1e-7\nqueen 0.25 1.0\n", "word vectors"),
        (b"the" + b" -0.41" * 50 + b"\n", "word vectors"),
        (b"PAR1\x15 and then nothing", "damaged"),
        (b"%PDF-1.4 and then nothing", "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "save it as docx"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(read, data, cause):
    with pytest.raises(LabError, match=f"Cannot read odd.txt: .*{cause}"):
        read(data, "odd.txt")


def test_mistaken_calls(tmp_path):
    with pytest.raises(LabError, match="no file or folder"):
        read_corpus(tmp_path / "absent.txt")
    with pytest.raises(LabError, match="no file or folder"):
        read_corpus("a whole text given by mistake " * 500)
    with pytest.raises(LabError, match="no text"):
        read_corpus(tmp_path)
    with pytest.raises(LabError, match="keep_case"):
        read_corpus(tmp_path, keepcase=True)


def test_one_unreadable_file_is_named_and_the_rest_are_read():
    files = {"a.txt": b"First.", "b.txt": PICTURE, "c.csv": b"text,mood\nThird one,calm"}
    corpus = read_corpus(*(Source(*each) for each in files.items()))
    assert corpus.sources == ("a.txt", "c.csv, row 2")
    assert corpus.metadata == {"file": ("a.txt", "c.csv"), "mood": ("", "calm")}
    assert [file.documents for file in corpus.report.files] == [1, 0, 1]
    assert warnings_of(corpus.report)[0].startswith("Skipped b.txt: it is a binary file")


def test_a_folder_gives_metadata_and_leaves_out_hidden_files(tmp_path):
    for name in ("old/1851_whale.txt", "new/1952_sea.txt", ".git/config"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text("Some words.")
    corpus = read_corpus(tmp_path)
    assert corpus.metadata["folder"] == ("new", "old")
    assert corpus.metadata["year"] == ("1952", "1851")
    assert warnings_of(corpus.report) == []
    listed = read_corpus(tmp_path / "old/1851_whale.txt", tmp_path / "new/1952_sea.txt")
    assert listed.sources == ("old/1851_whale.txt", "new/1952_sea.txt")


@pytest.mark.parametrize("layout", ["paragraphs", "wrapped", "one line", "rows"])
def test_where_chunks_are_cut_changes_nothing(read, story, monkeypatch, layout):
    text, name = {
        "paragraphs": ("\n".join([story.text] * 200), "a.txt"),
        "wrapped": ("\n\n".join([textwrap.fill(story.text, 70)] * 200), "a.txt"),
        "one line": (" ".join(story.written * 200), "a.txt"),
        "rows": ("\n".join(["text", *story.written * 200]), "a.tsv"),
    }[layout]
    whole = read(text, name)
    monkeypatch.setattr(chunks, "CHUNK_BYTES", 3000)
    cut = read(text, name)
    assert (cut.digest, cut.sources) == (whole.digest, whole.sources)
    assert cut.passages.equals(whole.passages)


def test_a_chunk_is_never_cut_inside_a_character(read, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_BYTES", 1000)
    assert "".join(read("ж" * 3000 + "银" * 3000).passages.to_pylist()) == "ж" * 3000 + "银" * 3000


def test_progress_rises_to_one_and_can_cancel(read):
    table = "id,text\n" + "1,some words\n" * 9000
    shares = []
    read(table, "a.csv", progress=lambda done, loss: shares.append(done))
    assert shares == sorted(shares)
    assert shares[-1] == 1

    def cancel(done, loss):
        if done > 0.1:
            raise CancelledError

    with pytest.raises(CancelledError):
        read(table, "a.csv", progress=cancel)


def test_plain_text_waits_for_no_heavy_library():
    code = (
        "import sys; from w2vlab.text.reading import Source, read_corpus;"
        "read_corpus(Source('a.txt', 'A café. It shut.'.encode()));"
        "print({'pandas', 'docx', 'pypdfium2', 'selectolax', 'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("error", "raised"), [(KeyError, KeyError), (ValueError, ValueError), (MemoryError, LabError)]
)
def test_our_own_faults_are_not_called_damage(read, monkeypatch, error, raised):
    def fail(*arguments):
        raise error

    monkeypatch.setattr("w2vlab.text.formats.tables.rows.find_header", fail)
    with pytest.raises(raised, match="memory" if raised is LabError else None):
        read("id,text\n1,calm night", "a.csv")


def test_every_format_that_can_be_chosen_has_a_reader():
    assert set(FILE_FORMATS) - READERS.keys() == {"auto"}


def test_a_list_of_paths(tmp_path):
    for name in "ab":
        (tmp_path / name).write_text("Some words.")
    assert read_corpus([tmp_path / "b", str(tmp_path / "a")]).sources == ("b", "a")
    assert read_corpus(tmp_path.glob("a")).sources == ("a",)


def test_texts_in_memory_read_as_a_file_does(read, story):
    frame = pd.DataFrame(story.rows[1:], columns=story.rows[0]).astype({"id": int})
    file = read(frame.to_csv(index=False), "a.csv")
    for texts in (story.written, iter(story.written), frame["Remarks"], frame):
        assert from_texts(texts).digest == file.digest
    assert from_texts(frame).metadata == file.metadata
    assert from_texts(frame, text_column="coast", where="id<2").words == ("north",)


def test_missing_texts_and_labelled_indexes():
    corpus = from_texts(pd.Series(["Calm night", None, "Fog"], index=[7, 8, 9]), keep_case=True)
    assert (corpus.sources, corpus.words[0]) == (("texts, row 1", "texts, row 3"), "Calm")
    assert source_rows(corpus).metadata == {"index": ["7", "8", "9"]}


@pytest.mark.parametrize(
    ("texts", "cause"),
    [("a text", "not a list"), ([["a", "b"]], "from_sentences"), ([], "empty"), ([""], "no words")],
)
def test_texts_that_will_not_do(texts, cause):
    with pytest.raises(LabError, match=cause):
        from_texts(texts)
