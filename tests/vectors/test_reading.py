import bz2
import gzip
import io
import lzma
import pickle
import tarfile
import zipfile

import numpy as np
import pandas as pd
import pytest

from w2vlab.errors import CancelledError, LabError
from w2vlab.vectors.formats import rows, word2vec
from w2vlab.vectors.formats.reading import read_vectors

WORDS = ("tree", "null", "naïve", "</s>", "0042")
VECTORS = np.array(
    [[0.5, -1.25, 2], [0.1, 0.2, 0.3], [-3e-5, 7, 0.75], [1, 0, -1], [9.5, 8.25, -0.125]], "f4"
)


def text(words=WORDS, header="5 3\n", separator=" ", end="\n", vectors=VECTORS):
    pairs = zip(words, vectors, strict=True)
    return (header + "".join(separator.join([w, *map(str, v)]) + end for w, v in pairs)).encode()


def binary(words=WORDS, header=b"5 3\n", end=b"\n", vectors=VECTORS):
    words = [word if isinstance(word, bytes) else word.encode() for word in words]
    return header + b"".join(
        w + b" " + v.tobytes() + end for w, v in zip(words, vectors, strict=True)
    )


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def tarred(data):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:gz") as archive:
        member = tarfile.TarInfo("vectors.txt")
        member.size = len(data)
        archive.addfile(member, io.BytesIO(data))
    return file.getvalue()


def read(data, **options):
    return read_vectors(io.BytesIO(data), "upload", **options)


FRAME = pd.DataFrame(VECTORS, index=list(WORDS))
NUMBERS_ONLY = FRAME.to_csv(sep="\t", header=False, index=False).encode()
SAME = {
    "word2vec text": text(),
    "trailing spaces": text(end=" \n"),
    "windows": b"\xef\xbb\xbf" + text(header="5 3\r\n", end="\r\n") + b"\r\n",
    "windows without a header": b"\xef\xbb\xbf" + text(header="", end=" \r\n"),
    "utf-16": text(header="5 3\r\n", end="\r\n").decode().encode("utf-16"),
    "carriage returns": text(header="5 3\r", end="\r"),
    "no last line end": text()[:-1],
    "blank lines": text(header="\n5 3\n\n", end="\n \n"),
    "uneven spaces": text(separator="   "),
    "tabs": text(header="5\t3\n", separator="\t"),
    "tab after the word": b"\n".join(x.replace(b" ", b"\t", 1) for x in text().split(b"\n")[1:]),
    "glove": text(header=""),
    "gz": gzip.compress(text(header="")),
    "bz2": bz2.compress(text()),
    "xz": lzma.compress(binary()),
    "zip from a mac": zipped(
        {"__MACOSX/._a.txt": b"\0", "README.txt": b"Hello", "d/": b"", "d/a.txt": text(header="")}
    ),
    "tar": tarred(text()),
    "gz in a zip": zipped({"a.bin.gz": gzip.compress(binary())}),
    "binary with line ends": binary(),
    "binary without line ends": binary(end=b""),
    "pandas csv": FRAME.to_csv().encode(),
    "csv with a row number": FRAME.reset_index(names="word").to_csv().encode(),
    "csv without a header": FRAME.to_csv(header=False).encode(),
    "csv with decimal commas": FRAME.to_csv(sep=";", decimal=",").encode(),
    "csv with a title and gaps": b"Vectors,,,\n\n" + FRAME.to_csv().encode() + b"  \n,,,\n",
    "tsv": text(header="", separator="\t"),
    "pandas parquet": FRAME.rename(columns=str).to_parquet(),
    "parquet of lists": pd.DataFrame({"term": WORDS, "vector": list(VECTORS)}).to_parquet(),
    "projector": zipped({"vecs.tsv": NUMBERS_ONLY, "meta.tsv": "\r\n".join(WORDS).encode()}),
}


@pytest.mark.parametrize("kind", SAME)
def test_each_way_of_saving_gives_the_same_vectors(kind):
    embedding, repairs = read(SAME[kind])
    assert (embedding.words, repairs) == (WORDS, ())
    np.testing.assert_array_equal(embedding.vectors, VECTORS)


@pytest.mark.parametrize("kind", SAME)
def test_top_keeps_the_first_words(kind):
    embedding, repairs = read(SAME[kind], top=2)
    assert (embedding.words, repairs) == (WORDS[:2], ())
    np.testing.assert_array_equal(embedding.vectors, VECTORS[:2])


@pytest.mark.parametrize("write", [text, binary])
@pytest.mark.parametrize("promised", [4, 2_000_000])
def test_a_wrong_header_count_is_repaired_and_reported(write, promised):
    embedding, repairs = read(write().replace(b"5 3", b"%d 3" % promised, 1))
    assert embedding.words == WORDS
    assert repairs == (f"The header gives {promised:,} words; the file has 5.",)


@pytest.mark.parametrize("write", [text, binary])
def test_the_first_of_duplicates_wins_and_later_rows_stay_right(write):
    embedding, repairs = read(write(["a", "a", "b", "a", "c"]))
    assert embedding.words == ("a", "b", "c")
    np.testing.assert_array_equal(embedding.vectors, VECTORS[[0, 2, 4]])
    assert repairs == ('Duplicate words keep their first vector: "a", "a".',)


@pytest.mark.parametrize("end", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "words",
    [
        (".\xa0.\xa0.", "\x85", '"', "#", "nan"),
        ("\u2028", "\u3000", "a\tb", "\x1c", "\x0c"),
        (",", ";", '"a', "1,000", "1.5"),
        ("1", "2", "3", "4", "5"),
    ],
)
def test_only_a_plain_space_separates(words, end):
    for header in ("", "5 3\n"):
        embedding, repairs = read(text(words, header, end=end))
        assert (embedding.words, repairs) == (words, ())
        np.testing.assert_array_equal(embedding.vectors, VECTORS)


def test_quotation_marks_in_unquoted_tabs_are_words():
    words = ("a", '"', "b", '5"', "c")
    assert read(text(words, header="", separator="\t")).embedding.words == words


def test_a_word_with_spaces_is_kept_and_reported():
    embedding, repairs = read(text(["new york", *WORDS[1:]], header=""))
    assert embedding.words[0] == "new york"
    np.testing.assert_array_equal(embedding.vectors, VECTORS)
    assert "new york" in repairs[0]


def test_a_row_without_a_word_is_reported():
    embedding, repairs = read(text(["a", "", "b", "c", "d"]))
    np.testing.assert_array_equal(embedding.vectors, VECTORS[[0, 2, 3, 4]])
    assert repairs == ("Rows with no word were left out: 1.",)


def test_words_cut_inside_a_character_stay_apart():
    embedding, repairs = read(binary(["a", b"na\xc3", b"na\xc4", "é", "z"]))
    assert embedding.words == ("a", r"na\xc3", r"na\xc4", "é", "z")
    assert "cut inside a character" in repairs[0]


def test_another_encoding_can_be_named():
    assert read(text().decode().encode("cp1252"), encoding="cp1252").embedding.words == WORDS
    with pytest.raises(LabError, match="no text encoding"):
        read(text(), encoding="klingon")


def test_a_last_number_that_may_be_cut_is_reported():
    assert "may be cut short" in read(text(header="9 3\n")[:-3]).repairs[0]


def test_a_zip_of_several_says_which_it_read():
    data = zipped({"model.bin": b"\xba\x16O/", "a.txt": text(), "b.txt": text("vwxyz")})
    assert read(data).repairs == ('Read "a.txt" from the archive, and not "b.txt", "model.bin".',)
    assert read(data, member="b.txt").embedding.words == tuple("vwxyz")
    with pytest.raises(LabError, match=r'no "c.txt", only "a.txt"'):
        read(data, member="c.txt")


REFUSED = {
    "short row": (text().replace(b" 0.75", b""), r'line 4 \("naïve"\) has 2 numbers'),
    "long row": (text().replace(b" 0.75", b" 0.75 1"), r'line 4 \("naïve"\) has 4 numbers'),
    "short first row": (text(header="").replace(b" 2.0", b""), r'line 1 \("tree"\) has 2'),
    "bad number": (text().replace(b"0.75", b"0.7x"), r'line 4 .* has "0.7x"'),
    "decimal commas": (text().replace(b".", b","), r'line 2 .* has "0,5"'),
    "wrong header width": (text(header="5 4\n"), "has 3 numbers, where 4"),
    "huge header width": (text(header="5 999999999\n"), "999,999,999 dimensions"),
    "nan": (text().replace(b"0.75", b"nan"), '"naïve" .* NaN'),
    "overflow": (text().replace(b"0.75", b"1e99"), '"naïve" .* infinite'),
    "text cut short": (text()[:-8], "cut short: it ends in line 6"),
    "binary cut short": (binary()[:-5], r'cut short: it ends inside row 5 \("0042"\)'),
    "binary of doubles": (binary(vectors=VECTORS.astype("f8")), "damaged"),
    "gz cut short": (gzip.compress(text())[:-12], "cut short"),
    "zip cut short": (zipped({"a.txt": text()})[:-30], "damaged or cut short"),
    "parquet cut short": (SAME["pandas parquet"][:-30], "[Pp]arquet"),
    "fasttext model": (b"\xba\x16O/\x0c\0\0\0" + bytes(99), r"fastText model.*\.vec"),
    "old fasttext model": (np.array([300, 5, 5, 5], "<i4").tobytes(), r"\.vec"),
    "pickle": (pickle.dumps({"a": 1}), "save_word2vec_format"),
    "web page": (b"<!DOCTYPE html><html>Not found", "web page"),
    "xlsx": (zipped({"[Content_Types].xml": b""}), "as CSV"),
    "empty": (b"", "empty"),
    "empty zip": (zipped({}), "holds no vectors"),
    "header only": (b"5 3\n", "no word with a vector"),
    "prose": (b"It was a dark night.\nIt rained, and then stopped.\n", "not a vector file"),
    "no words": (NUMBERS_ONLY, "numbers but no words"),
    "csv without words": (FRAME.to_csv(index=False).encode(), "numbers but no words"),
    "bad first cell": (text(header="", separator="\t").replace(b"0.5", b"n/a"), "row 1: .*n/a"),
    "missing cell": (FRAME.to_csv().replace("0.75", "").encode(), '"naïve" .* missing'),
    "labels short": (zipped({"v.tsv": NUMBERS_ONLY, "metadata.tsv": b"a\nb"}), "5 vectors.* 2"),
    "zip with a hole": (zipped({"a.txt": text()}).replace(b"a.txt", b"", 1), "damaged"),
    "ragged csv, not utf-8": (SAME["pandas csv"] + b"\xff,1\n", "row 6: Expected 4 columns"),
    "packed too deep": (
        gzip.compress(gzip.compress(gzip.compress(gzip.compress(SAME["gz"])))),
        "layers deep",
    ),
    "endless line": (gzip.compress(b"1 3\na 1" + b"0" * 9_000_000, 1), "line of over"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_bad_file_is_refused_with_its_cause(kind):
    data, cause = REFUSED[kind]
    with pytest.raises(LabError, match=f"^Cannot read upload: .*{cause}"):
        read(data)


def test_top_words_come_even_from_a_broken_download():
    assert read(binary()[:-5], top=4).embedding.words == WORDS[:4]
    assert read(text()[:-8], top=4).embedding.words == WORDS[:4]


def test_paths_that_are_not_files(tmp_path):
    with pytest.raises(LabError, match=r"absent\.vec: No such file"):
        read_vectors(tmp_path / "absent.vec")
    with pytest.raises(LabError, match="Cannot read"):
        read_vectors(tmp_path)


@pytest.fixture
def many(monkeypatch):
    """Enough rows for several blocks."""
    monkeypatch.setattr(word2vec, "BLOCK", 1 << 12)
    vectors = np.random.default_rng(0).normal(size=(9000, 3)).astype("f4")
    return {"words": [f"w{i}" for i in range(9000)], "vectors": vectors}


def test_rows_and_line_numbers_carry_across_blocks(many):
    data = text(header="9000 3\n\n", **many)
    for file in (data, binary(header=b"9000 3\n", **many)):
        embedding, repairs = read(file)
        assert (embedding.words, repairs) == (tuple(many["words"]), ())
        np.testing.assert_array_equal(embedding.vectors, many["vectors"])
    with pytest.raises(LabError, match=r'line 8,903 \("w8900"\)'):
        read(data.replace(b"w8900 ", b"w8900 1 "))


def test_progress_rises_to_one_and_can_cancel(many):
    data, shares = text(header="", **many), []
    read(data, progress=lambda done, loss: shares.append(done))
    assert shares == sorted(shares)
    assert shares[0] < shares[-1] == 1

    def cancel(done, loss):
        raise CancelledError("Cancelled.")

    with pytest.raises(CancelledError):
        read(data, progress=cancel)


def test_a_file_too_large_for_memory_is_refused(many, monkeypatch):
    monkeypatch.setattr(rows, "_CHEAP", 0)
    monkeypatch.setattr(rows, "free_bytes", lambda: 10**5)
    with pytest.raises(LabError, match=r"does not fit in memory.*top words"):
        read(text(header="", **many))


@pytest.mark.parametrize("kind", SAME)
def test_damage_gives_vectors_or_a_message(kind):
    random = np.random.default_rng(0)
    pieces = [b"", b" ", b"\n", b"\r", b"\t", b",", b'"', b"\0", b"\xff", b"9", b"-", b"e99", b"."]
    for _ in range(60):
        data = bytearray(SAME[kind])
        for at in random.integers(len(data), size=random.integers(1, 4)):
            data[at : at + random.choice([0, 1, 1, 5, 500])] = pieces[random.integers(len(pieces))]
        try:
            embedding, _ = read(bytes(data))
        except LabError:
            continue
        assert len(set(embedding.words)) == len(embedding) > 0
        assert np.isfinite(embedding.vectors).all()


def test_a_first_row_that_counts_up_is_no_header():
    assert read(b"a\t1\t2\nb\t3\t4\n").embedding.words == ("a", "b")
