import errno
import io
import os
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from hypothesis import example, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from w2vlab.errors import LabError
from w2vlab.vectors.embedding import Embedding
from w2vlab.vectors.formats.reading import read_vectors
from w2vlab.vectors.formats.writing import FORMATS, export_bytes, format_of, write_vectors

WORDS = ("=1+1", "<b>", "![x](y)", "2020", "constructor", "null", "a\xa0b", "\x85", '"', "'=x", ",")
ODD = Embedding(
    WORDS, np.random.default_rng(0).normal(size=(len(WORDS), 6)) * 10.0 ** -np.arange(6)
)


def assert_same(found, expected):
    assert found.words == expected.words
    assert found.vectors.tobytes() == expected.vectors.tobytes()


@st.composite
def embeddings(draw, separators):
    letters = st.characters(codec="utf-8", exclude_characters=separators + "\ufeff")
    tricky = st.sampled_from([*WORDS, "word", "1", "0.5", "nan", "-", ";", "d1", "PAR1", "BZh9"])
    words = draw(
        st.lists(st.text(letters, min_size=1) | tricky, min_size=1, max_size=6, unique=True)
    )
    numbers = st.floats(allow_nan=False, allow_infinity=False, width=32)
    shape = (len(words), draw(st.integers(1, 5)))
    return Embedding(words, draw(arrays("f4", shape, elements=numbers)))


@pytest.mark.parametrize("format", FORMATS)
def test_what_is_exported_is_imported_bit_for_bit(format):
    @given(embeddings(FORMATS[format].separators))
    @example(ODD)
    @example(Embedding(["5", "6"], [[1], [2]]))
    @settings(derandomize=True, max_examples=60, deadline=None, database=None)
    def round_trip(embedding):
        imported = read_vectors(io.BytesIO(export_bytes(embedding, format)[1]))
        assert_same(imported.embedding, embedding)
        assert imported.repairs == ()

    round_trip()


@pytest.mark.parametrize(
    "name", ["a.vec", "a.txt.gz", "a.BIN", "a.bin.bz2", "a.csv.xz", "a.tsv", "a.zip", "a.parquet"]
)
def test_round_trip_through_a_named_file(name, tmp_path):
    write_vectors(ODD, tmp_path / name)
    assert_same(read_vectors(tmp_path / name).embedding, ODD)


@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("out", "word2vec"),
        ("glove.txt", "word2vec"),
        ("a.bin.gz", "binary"),
        ("a.glove.txt", "glove"),
        ("a.TSV", "projector"),
    ],
)
def test_the_name_gives_the_format(name, format, tmp_path):
    assert format_of(tmp_path / name) == format


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize(
    ("name", "options"),
    [("a.vec", {}), ("a.bin", {"binary": True}), ("a.glove", {"no_header": True}), ("a.gz", {})],
)
def test_gensim_reads_the_same_words_and_numbers(name, options, tmp_path):
    write_vectors(ODD, tmp_path / name)
    peer = KeyedVectors.load_word2vec_format(str(tmp_path / name), **options)
    assert_same(Embedding(peer.index_to_key, peer.vectors), ODD)


@pytest.mark.parametrize("binary", [False, True])
def test_gensims_files_are_read(binary, tmp_path):
    peer = KeyedVectors(ODD.dim)
    peer.add_vectors(list(WORDS), ODD.vectors)
    peer.save_word2vec_format(str(tmp_path / "peer"), binary=binary)
    assert_same(read_vectors(tmp_path / "peer").embedding, ODD)


def test_pandas_reads_the_tables_and_no_cell_is_a_formula():
    parquet = pd.read_parquet(io.BytesIO(export_bytes(ODD, "parquet")[1]))
    assert_same(Embedding(parquet.pop("word"), parquet.to_numpy()), ODD)
    table = pd.read_csv(io.BytesIO(export_bytes(ODD, "csv")[1]), keep_default_na=False)
    assert list(table.pop("word"))[:6] == ["'=1+1", *WORDS[1:6]]
    np.testing.assert_allclose(table, ODD.vectors, rtol=1e-6)


def test_the_projectors_labels_have_a_header_and_no_blank_line():
    counted = replace(ODD, counts=np.arange(len(ODD), 0, -1))
    archive = zipfile.ZipFile(io.BytesIO(export_bytes(counted, "projector")[1]))
    lines = archive.read("metadata.tsv").decode().split("\n")
    assert lines[:2] == ["word\tcount", "=1+1\t11"]
    assert all(line.strip() for line in lines[:-1])
    np.testing.assert_array_equal(np.loadtxt(archive.open("vectors.tsv"), "f4"), ODD.vectors)


def test_a_space_in_a_word_is_joined_and_reported(tmp_path):
    notes = write_vectors(Embedding(["new york", "b"], np.eye(2)), tmp_path / "a.vec")
    assert '"new york"' in notes[0]
    assert read_vectors(tmp_path / "a.vec").embedding.words == ("new_york", "b")
    with pytest.raises(LabError, match="CSV or Parquet"):
        write_vectors(Embedding(["a b", "a_b"], np.eye(2)), tmp_path / "a.vec")


def test_an_unknown_format_is_refused(tmp_path):
    with pytest.raises(LabError, match="must be one of"):
        write_vectors(ODD, tmp_path / "a.vec", "npy")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["old.vec", "old.tsv", "old.bin.gz"])
def test_a_full_disk_leaves_the_old_file_and_no_other(name, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / name).write_bytes(b"precious")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(LabError, match="No space left"):
        write_vectors(ODD, tmp_path / name)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {name: b"precious"}


@pytest.mark.skipif(os.name != "posix", reason="needs links, modes and named pipes")
def test_links_modes_and_pipes_are_kept(tmp_path):
    (target := tmp_path / "private.vec").touch(0o600)
    (link := tmp_path / "link.vec").symlink_to(target)
    write_vectors(ODD, link)
    assert link.is_symlink()
    assert target.stat().st_mode & 0o777 == 0o600
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_vectors(ODD, pipe)
    assert os.read(reader, 1 << 16) == target.read_bytes() != b""
    os.close(reader)
