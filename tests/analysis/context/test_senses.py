from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score

from w2vlab.analysis.context.senses import (
    find_senses,
    sense_shares,
    uses_table,
)
from w2vlab.analysis.documents.shares import share_columns
from w2vlab.errors import LabError
from w2vlab.text.corpus import by_frequency, from_sentences
from w2vlab.text.examples import SENSES
from w2vlab.training.methods import train
from w2vlab.vectors.embedding import Embedding

# Never tune on these: no constant of the method was chosen by its score on them.
HELD_OUT = [
    ("mexico", "banks"),
    ("vessels", "education"),
    ("soldiers", "prices"),
    ("canal", "health"),
    ("gold", "court"),
]


def test_merged_sotu_words_are_told_apart_better_than_by_averaging(sotu):
    merged_id = np.arange(len(sotu.words))
    for kept, lost in HELD_OUT:
        merged_id[sotu.words.index(lost)] = sotu.words.index(kept)
    words, counts, ids = by_frequency(sotu.words, merged_id[sotu.ids])
    merged = replace(sotu, words=words, counts=counts, ids=ids)
    embedding = train(merged).embedding

    def score(word, plain):
        uses = find_senses(embedding, merged, word, 2, plain_average=plain).uses
        accuracy = balanced_accuracy_score(
            sotu.ids[uses.position] == sotu.words.index(word), uses.sense == 1
        )
        return max(accuracy, 1 - accuracy)

    attention, plain = ([score(word, plain) for word, _ in HELD_OUT] for plain in (False, True))
    assert np.mean(attention) >= 0.85, attention
    assert np.mean(attention) > np.mean(plain), (attention, plain)


@pytest.fixture(scope="module")
def bank(toy, toy_run):
    return find_senses(toy_run.embedding, toy, "BANK")


@pytest.mark.parametrize("with_counts", [True, False])
def test_the_toys_bank_has_its_two_senses(toy, toy_run, with_counts):
    embedding = toy_run.embedding if with_counts else replace(toy_run.embedding, counts=None)
    found = find_senses(embedding, toy, "bank")
    assert {frozenset(s.words) for s in found.senses} == set(map(frozenset, SENSES.values()))
    assert [sense.uses for sense in found.senses] == [150, 150]
    assert (found.supported, found.p_value < 0.05) == (2, True)
    for sense in found.senses:
        assert all(set(each.text.split()) <= {"bank", *sense.words} for each in sense.passages)


@pytest.mark.parametrize("word", ["king", "river", "he", "crown"])
def test_a_word_with_one_sense_gets_one(toy, toy_run, word):
    found = find_senses(toy_run, toy, word)
    assert (len(found.senses), found.senses[0].share, found.separation) == (1, 1, 0)
    assert found.p_value > 0.05


def test_a_number_of_senses_can_be_asked_for_and_is_not_endorsed(toy, toy_run):
    found = find_senses(toy_run, toy, "king", senses=2)
    assert (len(found.senses), found.supported) == (2, 1)
    assert "mere topics" in found.summary


@pytest.mark.parametrize("planted", [1, 2, 3, 4])
def test_planted_senses_are_counted(planted):
    random = np.random.default_rng(planted)
    topics = random.normal(size=(12, 1, 30)) + random.normal(size=(12, 10, 30)) / 2
    words = [f"w{i}" for i in range(120)]
    sentences = [
        [words[10 * topic + i] for i in random.permutation(10)[:6]]
        + ["x"] * bool(topic < planted and random.random() < 1 / planted)
        for topic in random.integers(12, size=3000)
    ]
    vectors = np.vstack([topics.reshape(120, 30), topics[:planted].mean(axis=(0, 1))])
    embedding = Embedding([*words, "x"], vectors, np.full(121, 150))
    assert len(find_senses(embedding, from_sentences(sentences), "x").senses) == planted


def test_the_table_gives_each_use_its_sentence(toy, bank):
    table = uses_table(bank, toy)
    assert len(table) == 300
    assert all(
        name.split()[1].strip(",") in SENSES["river"]
        for name in table.sense[table.sentence.str.contains("fish")]
    )


def labelled(toy, cell):
    """The toy with each sentence as a document, and a cell that depends on its sense."""
    watery = [bool(set(text.split()) & set(SENSES["river"])) for text in toy.passages.to_pylist()]
    return replace(
        toy,
        document_starts=np.arange(toy.sentence_count + 1),
        sources=("",) * toy.sentence_count,
        metadata={"Year": tuple(map(cell, watery, range(len(watery)))), "same": ("x",) * 1800},
    )


@pytest.mark.parametrize(
    ("cell", "groups"),
    [
        (lambda wet, i: "9" if wet else "10", ["9", "10"]),
        (lambda wet, i: "wet" if wet else " ", ["wet", "(blank)"]),
        (lambda wet, i: f"{(1800 if wet else 1980) + i % 20}", ["1800 to 1819", "1980 to 1999"]),
        (lambda wet, i: f"2024-0{2 - wet}-{10 + i % 19}", ["2024-01", "2024-02"]),
    ],
)
def test_shares_by_a_column(toy, toy_run, cell, groups):
    corpus = labelled(toy, cell)
    found = find_senses(toy_run.embedding, corpus, "bank")
    shares = sense_shares(found, corpus, "year")
    river = next(sense.name for sense in found.senses if "river" in sense.words)
    assert list(shares.index) == groups
    assert (list(shares[river]), list(shares.uses)) == ([1, 0], [150, 150])
    assert share_columns(corpus) == ["Year"]


def test_no_use_is_lost_among_many_values(toy, toy_run):
    corpus = labelled(toy, lambda wet, i: f"author {i}")
    shares = sense_shares(find_senses(toy_run.embedding, corpus, "bank"), corpus, "Year")
    assert (shares.index[-1], shares.uses.sum()) == ("(all others)", 300)


def test_refusals(toy, toy_run, bank):
    with pytest.raises(LabError, match="never used"):
        find_senses(toy_run.embedding, toy, "whale")
    with pytest.raises(LabError, match="no metadata column"):
        sense_shares(bank, toy, "year")
    with pytest.raises(LabError, match="this text has 1"):
        find_senses(toy_run.embedding, from_sentences([["bank", "river"]] * 50), "bank")
    with pytest.raises(LabError, match="too alike"):
        find_senses(Embedding(toy.words, np.ones((45, 3))), toy, "bank", 2)
