import json
import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from w2vlab.analysis.documents.classification import held_out_accuracy, label_columns
from w2vlab.analysis.documents.embedder import Embedder, embed_texts, load_embedder, save_embedder
from w2vlab.analysis.documents.index import document_table, index_documents
from w2vlab.analysis.documents.search import hit_passages, search, whole_passage
from w2vlab.errors import LabError
from w2vlab.text.examples import SENSES
from w2vlab.text.reading import Source, read_corpus
from w2vlab.training.methods import train
from w2vlab.vectors.embedding import Embedding


def tickets(texts, settings=None, **columns):
    data = pd.DataFrame({"text": texts, **columns}).to_csv(index=False).encode()
    return read_corpus(Source("tickets.csv", data), text_column="text", **settings or {})


def test_a_texts_vector_by_hand():
    embedder = Embedder(Embedding(("the", "cat"), [[2, 0], [0, 3]], counts=[999, 1]))
    # Weights are 0.001 and 0.5, so the average text is (0.999, 0.5) / 1.499.
    expected = np.array([0.002, 0.5]) - 0.502 * np.array([0.999, 0.5]) / 1.499
    vectors = embed_texts(embedder, ["The cat, the dog", "dog", ""])
    np.testing.assert_allclose(vectors[0], expected / np.linalg.norm(expected), atol=1e-5)
    assert not vectors[1:].any()


def test_meaning_finds_what_keywords_miss_and_the_other_way_round(toy_run):
    texts = [
        "Loan and cash",
        "Boat on the water",
        "The king's crown",
        "Error E1234",
        *["Fish."] * 3,
    ]
    index = index_documents(toy_run.embedding, tickets(texts))
    found = search(index, "RIVER e1234", top=2)
    assert set(zip(found.by_meaning.text, found.by_meaning.copies, strict=True)) == {
        ("Boat on the water", 1),
        ("Fish.", 3),
    }
    assert not found.by_meaning.shares_a_word.any()
    assert (list(found.by_keyword.text), found.unknown) == (["Error E1234"], ("e1234",))
    assert hit_passages(index, found.by_keyword, found.words)[0].marks == ((6, 11, 0),)
    assert search(index, "zebra").by_meaning.empty


def test_bm25_by_hand(toy_run):
    index = index_documents(toy_run.embedding, tickets(["fish fish boat", "fish", "loan cash"]))
    rarity = np.log(1 + 1.5 / 2.5)
    expected = [rarity * 2.2 / (1 + 1.2 * 0.625), rarity * 4.4 / (2 + 1.2 * 1.375)]
    assert list(search(index, "fish").by_keyword.bm25) == pytest.approx(expected)


def test_an_excerpt_centres_on_the_rarest_match_and_the_hit_opens_in_full(toy_run):
    text = "The fish swam. " * 200 + "Then the e1234 came. " + "The boat sank. " * 199 + "End."
    index = index_documents(toy_run, tickets([text, "the loan"]), "document")
    found = search(index, "the e1234")
    [passage, _] = hit_passages(index, found.by_keyword, found.words)
    assert 100 < passage.text.index("e1234") < 200 < len(passage.text) < 320
    assert whole_passage(index, found.by_keyword.index[0]).text == text


def test_cased_vectors_embed_names():
    cased = Embedding(("Paris", "London", "Apple", "apple"), np.eye(4))
    names, lower, firm, fruit = embed_texts(
        Embedder(cased), ["Paris London", "paris LONDON", "Apple", "apple"]
    )
    assert names[:2].min() > 0
    assert np.array_equal(names, lower)
    assert (firm.argmax(), fruit.argmax()) == (2, 3)


def test_the_embedder_is_a_scikit_learn_transformer(planted_tickets):
    embedding, corpus = planted_tickets
    texts, teams = pd.Series(corpus.passages.to_pylist()), corpus.metadata["team"]
    model = make_pipeline(Embedder(embedding), LinearSVC())
    assert cross_val_score(model, texts, teams).min() > 0.95
    assert clone(model)[0].embedding is embedding
    again = pickle.loads(pickle.dumps(model.fit(texts, teams)))
    assert list(again.predict(["disk1 disk2", "font3 font9"])) == ["disk", "font"]
    table = clone(Embedder(embedding).set_output(transform="pandas")).transform(texts)
    assert list(table)[:2] == ["d0", "d1"]


def test_an_embedder_of_format_1_opens(tmp_path):
    header = {"format": 1, "words": ["a-b", "c"], "settings": {"keep_hyphens": True}}
    encoded = np.frombuffer(json.dumps(header).encode(), np.uint8)
    np.savez(tmp_path / "old.npz", header=encoded, vectors=np.eye(2), counts=[5, 5])
    vectors = embed_texts(load_embedder(tmp_path / "old.npz"), ["A-b"])
    np.testing.assert_allclose(vectors, [[0.5**0.5, -(0.5**0.5)]], atol=1e-6)


def test_subwords_let_a_typo_search_and_are_saved(toy, tmp_path):
    index = index_documents(train(toy, "fasttext", epochs=3).embedding, toy)
    save_embedder(index.embedder, tmp_path / "saved")
    typo, word = embed_texts(load_embedder(tmp_path / "saved"), ["depositt", "deposit"])
    assert typo @ word > 0.8
    found = search(index, "depositt", top=3)
    assert (found.unknown, len(found.by_keyword)) == ((), 0)
    assert all(set(text.split()) & set(SENSES["money"]) for text in found.by_meaning.text)


def test_long_documents_are_searched_by_passage(sotu, sotu_run):
    index = index_documents(sotu_run.embedding, sotu)
    assert index.by == "passage"
    assert np.isin(sotu.document_starts, index.starts).all()
    assert 30 < np.median(np.diff(sotu.sentence_starts[index.starts])) < 50
    assert document_table(index).source.is_unique  # though Washington spoke twice in 1790
    assert document_table(index, 2).text[0].startswith(sotu.passages[0].as_py()[:15])
    assert document_table(index, 2).source[1] == f"{sotu.sources[0]}, passage 2"
    hits = search(index, "doctors").by_meaning
    assert hits.text.str.contains("doctor|nurs|health|medic|care").mean() >= 0.6
    whole = search(index_documents(sotu_run.embedding, sotu, "document"), "drought").by_keyword
    assert whole.text.str.contains("drought", case=False).all()


def test_the_export_keeps_ids_whatever_the_columns_are_called(toy_run):
    corpus = tickets(["fish", "zebra"], id=["007", "008"], source=["a", "b"], d0=["x", "y"])
    table = document_table(index_documents(toy_run.embedding, corpus))
    assert list(table)[:5] == ["source", "id", "source_", "d0_", "empty"]
    assert (list(table.id), list(table.source)) == (["007", "008"], list(corpus.sources))


@pytest.mark.parametrize("by", ["document", "passage"])
def test_the_export_keeps_blank_rows_in_place_and_marks_them(toy_run, by):
    corpus = tickets(["", "fish", " ", "zebra", "loan", "?!"], id=list("abcdef"))
    table = document_table(index_documents(toy_run, corpus, by))
    assert list(table.id) == list("abcdef")
    assert list(table["empty"]) == [True, False, True, True, False, True]
    lengths = np.linalg.norm(table.filter(regex=r"^d\d"), axis=1)
    np.testing.assert_allclose(lengths, ~table["empty"], atol=1e-6)


@pytest.mark.parametrize("counts", [None, [9, 5, 4, 1]])
def test_a_saved_embedder_embeds_the_same_way(tmp_path, counts):
    texts = ["The well-known Bank.", "A bank, well known", "Café Bank"]
    corpus = tickets(texts, {"keep_case": True, "keep_hyphens": True})
    words = ("Bank", "bank", "well-known", "Café")
    index = index_documents(Embedding(words, np.eye(4), counts, keep_case=True), corpus)
    save_embedder(index.embedder, tmp_path / "saved")
    again = embed_texts(load_embedder(tmp_path / "saved"), texts)
    np.testing.assert_allclose(again, index.vectors, atol=1e-6)


def test_after_a_restart(tmp_path, toy, toy_run):
    index = index_documents(toy_run.embedding, toy)
    save_embedder(index.embedder, tmp_path / "embedder.npz")
    script = (
        "import sys; from w2vlab import embed_texts, load_embedder;"
        "print(*embed_texts(load_embedder(sys.argv[1]), sys.argv[2:])[0])"
    )
    command = [sys.executable, "-c", script, tmp_path / "embedder.npz", toy.passages[0].as_py()]
    printed = subprocess.run(command, capture_output=True, check=True).stdout
    np.testing.assert_allclose(np.array(printed.split(), float), index.vectors[0], atol=1e-6)


@pytest.mark.parametrize("data", [b"", b"words", b"PK\x03\x04broken"])
def test_a_file_that_is_no_embedder(tmp_path, data):
    (tmp_path / "x.npz").write_bytes(data)
    with pytest.raises(LabError, match="not an embedder"):
        load_embedder(tmp_path / "x.npz")


def test_refusals(toy, toy_run):
    with pytest.raises(LabError, match="No word of"):
        index_documents(toy_run.embedding, tickets(["zebra", "yak"]))
    with pytest.raises(LabError, match="from 1 to"):
        search(index_documents(toy_run.embedding, toy), "?!")
    with pytest.raises(LabError, match="Item 1 is nan"):
        embed_texts(Embedder(toy_run.embedding), ["fish", float("nan")])


def random_texts(size, vocabulary=300):
    random = np.random.default_rng(0)
    words = [f"w{i}" for i in range(vocabulary)]
    texts = [" ".join(random.choice(words, 8)) for _ in range(size)]
    return texts, Embedding(words, random.normal(size=(vocabulary, 4))), random


def test_copies_do_not_leak_their_labels():
    texts, embedding, random = random_texts(150)
    labels = list(random.choice(["a", "b"], 150)) * 4
    copies = [f"Ticket {1000 + i}, ref x{i}: {text}" for i, text in enumerate(texts * 4)]
    result = held_out_accuracy(embedding, tickets(copies, label=labels), "LABEL")
    assert (result.used, result.tested, result.duplicates) == (150, 150, 450)
    assert (result.table.accuracy < 0.65).all()


def test_nor_do_copies_with_a_few_words_changed_but_a_shared_signature_makes_no_copy():
    random = np.random.default_rng(0)
    _, embedding, _ = random_texts(0, vocabulary=1000)
    originals = random.choice(embedding.words, (150, 30))
    labels = list(random.choice(["a", "b"], 150)) * 4
    signature = " ".join(f"legal{i}" for i in range(200))
    edited = [
        " ".join([*random.permutation(words)[:29], *random.choice(embedding.words, 3), signature])
        for words in [*originals] * 4
    ]
    result = held_out_accuracy(embedding, tickets(edited, label=labels), "label")
    assert (result.used, result.duplicates) == (150, 450)
    assert (result.table.accuracy < 0.65).all()


def test_either_side_can_win():
    texts, embedding, _ = random_texts(200)
    labels = ["a", "b"] * 100
    marked = [f"{text} mark{label}" for text, label in zip(texts, labels, strict=True)]
    result = held_out_accuracy(embedding, tickets(marked, label=labels), "label")
    assert (result.winner, result.table.accuracy[1]) == ("TF-IDF", 1)

    # Each pair of words is in one document only, so just the vectors can generalise.
    corpus = tickets([f"w{i} w{i}" for i in range(200)], label=labels)
    telling = replace(embedding, vectors=np.eye(2)[np.arange(300) % 2])
    result = held_out_accuracy(telling, corpus, "label")
    assert (result.winner, result.table.accuracy[0]) == ("Document vectors", 1)


def test_which_columns_are_labels():
    texts, embedding, _ = random_texts(40)
    corpus = tickets(texts, id=range(40), team=["a", "b", "", ""] * 10, few=["a", "b"] + [""] * 38)
    assert label_columns(corpus) == ["team", "few"]
    assert held_out_accuracy(embedding, corpus, "team").used == 20
    with pytest.raises(LabError, match="there are 2"):
        held_out_accuracy(embedding, corpus, "few")
