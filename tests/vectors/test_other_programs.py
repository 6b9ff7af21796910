"""Vectors as R, pandas, NumPy, the Embedding Projector, spaCy and model2vec save them."""

import io
import json

import msgpack
import numpy as np
import pandas as pd
import pytest

from tests.vectors.test_reading import zipped
from w2vlab.errors import LabError
from w2vlab.vectors.formats.models import murmur_hashes
from w2vlab.vectors.formats.reading import read_vectors

WORDS = ("river", "null", "naïve", "number", "2020")
VECTORS = np.array(
    [[0.5, -1.25, 2], [0.1, 0.2, 0.3], [-3e-5, 7, 0.75], [1.5, 0, -1], [9.5, 8.25, -0.125]], "f4"
)


def table(row, header="", between=" ", words=WORDS):
    rows = (
        row.format(w=word, v=between.join(map(str, vector)), i=i, n=i + 1)
        for i, (word, vector) in enumerate(zip(words, VECTORS, strict=True))
    )
    return (header + "\n".join(rows) + "\n").encode()


def cells(show, **options):
    frame = pd.DataFrame({"word": WORDS, "vector": [show(each) for each in VECTORS]})
    return frame.to_csv(**options).encode()


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


def safetensors(**tensors):
    index, data = {}, b""
    for name, array in tensors.items():
        kind = f"{array.dtype.kind.upper()}{8 * array.itemsize}"
        span = [len(data), len(data := data + array.tobytes())]
        index[name] = {"dtype": kind, "shape": array.shape, "data_offsets": span}
    header = json.dumps(index).encode()
    return len(header).to_bytes(8, "little") + header + data


def tokenizer(tokens, unigram=False):
    vocab = [[t, 0] for t in tokens] if unigram else {t: row for row, t in enumerate(tokens)}
    special = [{"content": "<s>", "special": True}]
    return json.dumps({"added_tokens": special, "model": {"vocab": vocab}}).encode()


def spacy(rows, vectors):
    keys = murmur_hashes([word.encode() for word in rows])
    keys = [432 if word == "number" else key for word, key in zip(rows, keys, strict=True)]
    return {
        "en/meta.json": b"{}",
        "en/ner/model": b"\0",
        "en/vocab/vectors": npy(vectors),
        "en/vocab/key2row": msgpack.packb(dict(zip(keys, rows.values(), strict=True))),
        "en/vocab/strings.json": json.dumps(sorted({"", *rows} - {"number"})).encode(),
    }


TSV, LINES = table("{v}", between="\t"), table("{w}")
ROWS = json.dumps({word: WORDS.index(word) for word in sorted(WORDS)}).encode()
TABLES = {
    "R": table('"{w}" {v}', '"V1" "V2" "V3"\n'),
    "R, numbered dimensions": table('"{w}" {v}', '"1" "2" "3"\n'),
    "R, no quotes": table("{w} {v}", "V1 V2 V3\n"),
    "R, no header": table('"{w}" {v}'),
    "R, tabs": table('"{w}"\t{v}', '"V1"\t"V2"\t"V3"\n', "\t"),
    "R, a data frame": table('"{n}" "{w}" {v}', '"word" "X1" "X2" "X3"\n'),
    "R, a data frame with no header": table('"{n}" "{w}" {v}'),
    "R, words last": table('{v} "{w}"', '"X1" "X2" "X3" "name"\n'),
    "R, write.csv": table('"{w}",{v}', '"","V1","V2","V3"\n', ","),
    "R, write.csv2": table('"{w}";{v}', '"";"V1";"V2";"V3"\n', ";").replace(b".", b","),
    "R, trailing spaces": table('"{w}" {v} ', '"V1" "V2" "V3" \n'),
    "a header over trailing spaces": table("{w} {v} ", "word a b c\n"),
    "row numbers saved twice": table("{i},{w},{v}", "Unnamed: 0,word,a,b,c\n", ","),
    "list": cells(np.ndarray.tolist, index=False),
    "list, row numbers": cells(np.ndarray.tolist),
    "list, no header": cells(np.ndarray.tolist, index=False, header=False),
    "list, semicolons": cells(np.ndarray.tolist, index=False, sep=";"),
    "list of NumPy's numbers": cells(list, sep="\t"),
    "NumPy's print, wrapped": cells(lambda each: np.array2string(each, 12)),
    "NumPy's repr": cells(repr),
    "list, unquoted": table("{w},[{v}]", "word,vector\n", ", "),
    "list after a space": table("{w} [{v}]", between=", "),
    "list first": table('"{{{v}}}",{w}', "embedding,name\n", ","),
    "R's list": table('"{n}","{w}","c({v})"', '"","word","vector"\n', ", "),
    "commas after a tab": table("{w}\t{v}", between=","),
    "spaces after a comma": table("{w},{v}", "word,vector\n"),
}
BUNDLES = {
    "gensim's names": {"m_tensor.tsv": TSV, "m_metadata.tsv": LINES},
    "TensorFlow's tutorial": {"vecs.tsv": TSV, "meta.tsv": LINES},
    "TensorBoard": {"0/tensors.tsv": TSV, "0/metadata.tsv": table("{w}", "word\n")},
    "downloaded twice": {"vectors (1).tsv": TSV, "metadata (1).tsv": LINES},
    "raw floats": {"w_tensors.bytes": VECTORS.tobytes(), "w_labels.tsv": LINES},
    "index first": {"v.tsv": TSV, "metadata.tsv": table("{i}\t{w}\t9", "index\tword\tcount\n")},
    "class first": {"v.tsv": TSV, "metadata.tsv": table("noun\t{w}", "label\tlemma\n")},
    "columns with no header": {"v.tsv": TSV, "metadata.tsv": table("{i}\t{w}")},
    "metadata from R": {"v.tsv": TSV, "metadata.tsv": table('"{n}"\t"{w}"', '"x"\n')},
    "metadata from Excel": {"v.tsv": TSV, "metadata.tsv": LINES.decode().encode("utf-16")},
    "commas": {"v.tsv": TSV, "meta.tsv": table("{i},{w}", "id,word\n")},
    "a title": {"v.tsv": TSV, "meta.tsv": table("{i}\t{w}", "Rivers\n\nid\tword\n")},
    "vectors from Excel": {"v.tsv": TSV.decode().encode("utf-16"), "meta.tsv": LINES},
    "quoted numbers": {"v.tsv": table('"{v}"', between='"\t"') + b"\t\t\n", "meta.tsv": LINES},
    "numbered columns": {"v.csv": table("{v}", "0,1,2\n", ","), "words.txt": LINES},
    "savetxt": {"vectors.txt": table("{v}", "# 5 words\n"), "words.txt": LINES},
    "npy": {"embeddings.npy": npy(VECTORS), "vocab.txt": LINES.replace(b"\n", b"\r\n")},
    "npy, same name": {"a.npy": npy(np.asfortranarray(VECTORS, "f8")), "a.txt": LINES},
    "npy, counts": {"a.npy": npy(VECTORS), "a.vocab": table("{w} {n}")},
    "npy, csv": {"a.npy": npy(VECTORS), "words.csv": table("{i},{w}", ",0\n")},
    "npy, json": {"a.npy": npy(VECTORS), "words.json": json.dumps(WORDS).encode()},
    "npy, rows by word": {"a.npy": npy(VECTORS), "word2idx.json": ROWS},
    "npz": {"vectors.npy": npy(VECTORS), "words.npy": npy(WORDS)},
    "spaCy": spacy(dict(zip(WORDS, [4, 3, 2, 1, 0], strict=True)), VECTORS[::-1]),
    "model2vec": {
        "m/model.safetensors": safetensors(embeddings=VECTORS),
        "m/config.json": b"{}",
        "m/tokenizer.json": tokenizer(WORDS),
    },
}


def assert_right(imported):
    assert (imported.embedding.words, imported.repairs) == (WORDS, ())
    np.testing.assert_array_equal(imported.embedding.vectors, VECTORS)


@pytest.mark.parametrize("kind", TABLES)
def test_tables(kind):
    assert_right(read_vectors(io.BytesIO(TABLES[kind])))
    assert_right(read_vectors(io.BytesIO(b"\xef\xbb\xbf" + TABLES[kind].replace(b"\n", b"\r\n"))))


@pytest.mark.parametrize("kind", BUNDLES)
def test_files_that_belong_together_read_alike_however_they_come(kind, tmp_path):
    for name, data in (files := BUNDLES[kind]).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    main = "en/vocab/vectors" if kind == "spaCy" else next(iter(files))
    for source in (files, io.BytesIO(zipped(files)), tmp_path, tmp_path / main):
        assert_right(read_vectors(source))
    assert read_vectors(files, top=2).embedding.words == WORDS[:2]


def test_r_escapes_quotation_marks_with_a_backslash():
    data = table('"{w}" {v}', '"a" "b" "c"\n', words=['\\"', "new york", '5\\"x', "\\", "'"])
    assert read_vectors(io.BytesIO(data)).embedding.words == ('"', "new york", '5"x', "\\", "'")


def test_each_table_in_a_folder_gets_its_own_words_or_none(tmp_path):
    files = {"a_tensor.tsv": TSV, "b_tensor.tsv": TSV, "c_tensor.tsv": TSV}
    files |= {"a_metadata.tsv": b"v\nw\nx\ny\nz", "b_metadata.tsv": LINES}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    assert_right(read_vectors(tmp_path / "b_tensor.tsv"))
    assert_right(read_vectors(files, member="b_tensor.tsv"))
    with pytest.raises(LabError, match="numbers but no words"):
        read_vectors(tmp_path / "c_tensor.tsv")


def test_hashes_are_those_that_spacy_documents():
    assert murmur_hashes([b"coffee", b"apple"]) == [3197928453018144401, 8566208034543834098]


def test_spacy_gives_one_word_for_each_vector():
    embedding, repairs = read_vectors(spacy({"King": 1, "US": 0, "king": 1, "tsar": 1}, VECTORS))
    assert embedding.words == ("king", "US")
    np.testing.assert_array_equal(embedding.vectors, VECTORS[[1, 0]])
    assert "1 word " in repairs[0]
    assert "tsar" in repairs[0]


@pytest.mark.parametrize(
    ("tokens", "unigram"),
    [
        (["[PAD]", "tree", "##s", "<s>", "café"], False),
        (["▁", "▁tree", "s", "<s>", "▁café"], True),
        (["ĠÃ", "Ġtree", "s", "<s>", "ĠcafÃ©"], False),
    ],
)
def test_model2vec_gives_whole_words_with_their_weights(tokens, unigram):
    shared = safetensors(
        embeddings=VECTORS[:2].astype("f2"),
        mapping=np.array([0, 1, 1, 1, 0]),
        weights=np.array([1.0, 2, 3, 4, 5]),
    )
    files = {"model.safetensors": shared, "tokenizer.json": tokenizer(tokens, unigram)}
    embedding, repairs = read_vectors(files)
    assert embedding.words == ("tree", "café")
    np.testing.assert_allclose(embedding.vectors, [2 * VECTORS[1], 5 * VECTORS[0]], rtol=1e-3)
    assert repairs == ("Left out 3 word pieces and special tokens.",)


REFUSED = {
    "numbers but no words": {"a.npy": npy(VECTORS)},
    "5 vectors, but words.txt has 6": {"a.npy": npy(VECTORS), "words.txt": b"extra\n" + LINES},
    "5 vectors, but meta.tsv has 4": {"v.tsv": TSV, "meta.tsv": b"word\tn\n" + b"a\t1\n" * 4},
    "pickled": {"a.npy": npy(VECTORS), "words.npy": npy(np.array(WORDS, object))},
    r"shape \(3,\)": {"a.npy": npy(VECTORS[0]), "words.txt": LINES},
    "cut short": {"a.npy": npy(VECTORS)[:-4], "words.txt": LINES},
    "no table of word vectors": spacy({}, np.zeros((0, 0))),
    "key2row must come with": {"vectors": npy(VECTORS)},
    "neural network": {"model.safetensors": safetensors(w=VECTORS), "tokenizer.json": b"{}"},
    "shortened with": {"a.csv": cells(lambda each: str(np.resize(each, 2000)))},
    r'line 3 \("null"\) has 2 numbers': {
        "a.csv": table('{w},"[{v}]"', "a,b\n").replace(b"0.2", b"")
    },
    "it is JSON": {"a.json": json.dumps({"river": [0.1, 0.2, 0.3]}).encode()},
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals_name_their_cause(cause):
    with pytest.raises(LabError, match=cause):
        read_vectors(REFUSED[cause])


def test_damage_gives_vectors_or_a_message():
    random = np.random.default_rng(0)
    pieces = [b"", b" ", b"\n", b"\r", b"\t", b",", b'"', b"\0", b"\xff", b"9", b"-", b"[", b"."]
    read = 0
    for files in [*BUNDLES.values(), *({"a": data} for data in TABLES.values())] * 20:
        data = bytearray(files[name := random.choice(list(files))])
        at = random.integers(len(data))
        data[at : at + random.choice([0, 1, 1, 5, 500])] = pieces[random.integers(len(pieces))]
        try:
            read += len(read_vectors(files | {name: bytes(data)}).embedding) > 0
        except LabError:
            continue
    assert read > 100
