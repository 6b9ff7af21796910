import bz2
import gzip
import io
import lzma
import tarfile

import pytest

from w2vlab.errors import LabError
from w2vlab.files import unpacking
from w2vlab.text.report import warnings_of


def tarred(members):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, text in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return packed.getvalue()


@pytest.mark.parametrize(("module", "suffix"), [(gzip, "gz"), (bz2, "bz2"), (lzma, "XZ")])
def test_compressed_files_keep_their_format(lines, story, module, suffix):
    assert lines(module.compress(story.text.encode()), f"a.txt.{suffix}") == story.read
    assert lines(module.compress(b"n;said\n1;Hello there"), f"a.csv.{suffix}") == ["hello there"]


def test_archives_are_read_in_name_order_without_system_files(read, zipped, story):
    members = {
        "./book/2.txt": " ".join(story.written[2:]),
        "./book/1.txt": " ".join(story.written[:2]),
        "__MACOSX/book/._1.txt": "resource fork",
        "book/.DS_Store": "finder",
    }
    for packed in (zipped(members), tarred(members), zipped({"inner.zip": zipped(members)})):
        corpus = read(packed, "upload")
        assert corpus.passages.to_pylist() == story.written
        assert corpus.metadata["file"] == ("1.txt", "2.txt")
        assert warnings_of(corpus.report) == []


def test_a_damaged_member_is_named_and_the_rest_are_read(read, zipped, story):
    cut = gzip.compress(story.text.encode())[:-30]
    corpus = read(zipped({"a.txt.gz": cut, "b.txt": "Whole.", "c.jpg": "x"}), "all.zip")
    assert corpus.words == ("whole",)
    damaged, picture = warnings_of(corpus.report)
    assert "a.txt: it is damaged or cut short" in damaged
    assert "c.jpg: it is a picture" in picture


def test_archives_that_cannot_be_opened(read, zipped, story):
    packed = zipped({"a.txt": story.text})
    locked = bytearray(packed)
    locked[packed.index(b"PK\1\2") + 8] |= 1
    for data, cause in [
        (packed[:-40], "damaged"),
        (bytes(locked), "encrypted"),
        (zipped({}), "empty"),
    ]:
        with pytest.raises(LabError, match=cause):
            read(data, "a.zip")


def test_the_size_limit_holds_however_the_text_is_packed(read, zipped, monkeypatch):
    monkeypatch.setattr(unpacking, "MOST_BYTES", 100_000)
    half = "word " * 12_000
    small = gzip.compress(half.encode())
    for data in (
        half * 2,
        gzip.compress(half.encode() * 2),
        zipped({"a": half, "b": half}),
        zipped({"a.gz": small, "b.gz": small}),
        tarred({"a": half, "b": half}),
        zipped({"[Content_Types].xml": "", "word/document.xml": half * 2}),
    ):
        with pytest.raises(LabError, match="GB of text after unpacking"):
            read(data)
    assert len(read(tarred({"a": half})).ids) == 12_000


def test_the_limit_on_files(read, zipped, monkeypatch):
    monkeypatch.setattr(unpacking, "MOST_FILES", 10)
    members = {f"{number}.txt": "word" for number in range(11)}
    for data in (zipped(members), tarred(members)):
        with pytest.raises(LabError, match="limit of 10 files"):
            read(data)


def test_the_limit_on_nesting(read, zipped):
    data = b"word"
    for _ in range(unpacking.DEEPEST):
        data = zipped({"inner": data})
    assert read(data).words == ("word",)
    with pytest.raises(LabError, match="packed more than 4 deep"):
        read(gzip.compress(data))
