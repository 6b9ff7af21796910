from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from w2vlab.arrays import offsets
from w2vlab.errors import CancelledError, LabError, UnknownWordError
from w2vlab.text.corpus import from_sentences
from w2vlab.training.methods import train
from w2vlab.trust.resampling import draw_counts, resamples, units_of
from w2vlab.trust.stability import reliable_neighbours, rerun, stability, stability_text

# Words of one topic are used alike throughout. The leaflet makes a0 and t0 alike, in it alone.
TOPICS = "abcdefghijklmnopqrst"
LEAFLET = [[word, *(f"x{i + j}" for j in range(3))] for i in range(12) for word in ("a0", "t0")]


def of_documents(documents):
    corpus = from_sentences([sentence for document in documents for sentence in document])
    names = tuple(f"document {i}" for i in range(len(documents)))
    return replace(corpus, document_starts=offsets(list(map(len, documents))), sources=names)


def ordinary_documents():
    random = np.random.default_rng(0)
    return [
        [[f"{topic}{i}" for i in random.permutation(6)[:4]] for topic in TOPICS * 2]
        for _ in range(40)
    ]


def planted(how):
    documents = ordinary_documents()
    if how == "one document that repeats itself":
        return of_documents([*documents, LEAFLET * 30])
    mixed = [each for document in documents for each in (document, LEAFLET)]
    if how == "many copies of one document":
        return of_documents(mixed)
    if how == "a form letter":
        return of_documents([*documents, *([["dear", f"n{i}"], *LEAFLET] for i in range(40))])
    return of_documents([[sentence for document in mixed for sentence in document]])


@pytest.mark.parametrize(
    ("how", "chosen"),
    [
        ("one document that repeats itself", {"method": "ppmi-svd"}),
        ("many copies of one document", {"method": "ppmi-svd"}),
        ("a form letter", {"method": "ppmi-svd"}),
        ("pasted again and again into one file", {"method": "ppmi-svd"}),
        ("many copies of one document", {"method": "sgns", "epochs": 8}),
    ],
)
def test_a_planted_neighbour_is_unreliable_and_words_used_alike_are_reliable(how, chosen):
    corpus = planted(how)
    reruns = rerun(corpus, train(corpus, dim=24, **chosen))
    neighbour = reliable_neighbours(reruns, "a0", top=6).table.set_index("word").loc["t0"]
    assert (neighbour.reliability, neighbour.seeds) == ("unreliable", 3)
    assert neighbour.note.startswith("corpus noise")
    assert neighbour.highest - neighbour.lowest > 0.3
    alike = reliable_neighbours(reruns, "k1").table.head(5)
    assert set(alike.word) == {"k0", "k2", "k3", "k4", "k5"}
    assert set(alike.reliability) == {"reliable"}


def test_what_a_new_seed_alone_removes_is_called_seed_noise(toy):
    result = stability(toy, "king", rate=0.001, epochs=1, runs=3)
    assert result.kept_by_seeds < 0.6
    assert result.table.note.str.startswith("seed").sum() >= 5


def test_the_result_reads_in_words_and_repeats_exactly(toy):
    result = stability(toy, "River", "ppmi-svd")
    assert stability_text(result)["resampled text"][0] == "in the top ten in 10 of 10 runs"
    assert "passages" in result.summary
    assert result.table.equals(stability(toy, "river", "ppmi-svd").table)


def test_a_list_too_long_to_lose_a_word_is_cut(toy):
    result = stability(toy, "river", "ppmi-svd", top=50, runs=3)
    assert result.top == len(result.table) == 11


def test_a_word_missing_from_a_resample_is_near_nothing_in_it():
    corpus = planted("one document that repeats itself")
    table = stability(corpus, "x5", "ppmi-svd", dim=30, top=3).table
    assert table.resamples.max() <= 6
    assert table.lowest.min() > 0.2
    assert set(table.note) == {"corpus noise: used mostly in one place"}


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.integers(1, 50), st.integers(0, 1000))
def test_every_unit_misses_four_of_ten_runs_and_is_drawn_ten_times(units, seed):
    counts = draw_counts(units, 10, np.random.default_rng(seed))
    assert set((counts == 0).sum(axis=0)) == {4}
    assert set(counts.sum(axis=0)) == {10}


def test_documents_are_drawn_whole_and_copies_together():
    corpus = planted("many copies of one document")
    units = units_of(corpus)
    assert (units.count, units.kind) == (41, "documents")
    for sample in resamples(corpus, units, 10):
        assert set(np.diff(sample.document_starts)) <= {40, len(LEAFLET)}
        assert np.count_nonzero(np.diff(sample.document_starts) == len(LEAFLET)) % 40 == 0


def test_bad_requests_and_cancelling(toy, toy_run):
    def cancel(done, loss):
        raise CancelledError("Cancelled.")

    with pytest.raises(CancelledError):
        rerun(toy, toy_run, progress=cancel)
    with pytest.raises(UnknownWordError):
        stability(toy, "kign", progress=cancel)
    with pytest.raises(LabError, match="runs must be from 3"):
        stability(toy, "king", runs=1)
    with pytest.raises(LabError, match="another corpus"):
        rerun(from_sentences([["a", "b"]]), toy_run)
    with pytest.raises(LabError, match="too little text to resample"):
        stability(from_sentences([["a", "b", "c"]] * 50), "a", "ppmi-svd")
