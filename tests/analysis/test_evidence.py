import numpy as np
import pytest

from w2vlab.analysis.evidence import (
    carrying_pieces,
    narrow_sources,
    passages_near,
    typical_passages,
    why_close,
)
from w2vlab.analysis.heatmaps import ppmi_table
from w2vlab.errors import LabError
from w2vlab.text.corpus import from_sentences
from w2vlab.text.examples import POOLS
from w2vlab.text.reading import Source, read_corpus
from w2vlab.vectors.embedding import Embedding
from w2vlab.vectors.subwords import Subwords, buckets_of


def documents(*texts):
    return read_corpus(*(Source(f"{i}.txt", text.encode()) for i, text in enumerate(texts)))


def test_king_and_queen_share_rank_and_age_and_differ_in_sex(toy):
    evidence = why_close(toy, "King", "queen")
    assert set(evidence.shared.context) == {*POOLS["royal"], *POOLS["adult"]}
    assert evidence.shared.ppmi.is_monotonic_decreasing
    apart = evidence.apart.groupby("word").context.agg(set).to_dict()
    assert apart == {"king": set(POOLS["male"]), "queen": set(POOLS["female"])}
    assert (evidence.uses, evidence.warnings) == ((150, 150), ())
    for word, passages in zip(evidence.words, evidence.passages, strict=True):
        assert passages
        assert all(word in each.text.split() and len(each.marks) == 2 for each in passages)


def test_ppmi_by_hand_within_the_window_and_the_sentence():
    corpus = from_sentences([["cat", "drinks", "milk"], ["dog", "drinks"], ["far", "dog"], ["x"]])
    [row] = why_close(corpus, "cat", "dog", window=1).shared.itertuples()
    # "drinks" is in 3 of the 8 ordered pairs, all of cat's contexts, and one of dog's two.
    assert row.context == "drinks"
    assert (row.ppmi_1, row.ppmi_2, row.ppmi) == pytest.approx(np.log([8 / 3, 4 / 3, 4 / 3]))
    assert ppmi_table(corpus, ["cat"], ["drinks"], 1).iloc[0, 0] == row.ppmi_1


def test_words_with_nothing_in_common_still_get_passages(toy):
    evidence = why_close(toy, "king", "river")
    assert evidence.shared.empty
    assert [len(each) for each in evidence.passages] == [3, 3]
    with pytest.raises(LabError, match="two different words"):
        why_close(toy, "king", "KING")


def test_passages_near_a_context_come_from_different_documents():
    corpus = documents("Cats like milk. Cats want milk. Dogs bark.", "Milk suits cats, not dogs.")
    cats, dogs = passages_near(corpus, ("cats", "dogs"), "milk", limit=2)
    assert {each.source for each in cats} == {"0.txt", "1.txt"}
    assert [each.text for each in dogs] == ["Milk suits cats, not dogs."]


def test_one_document_its_copies_and_one_sentence_are_all_called_out():
    spread = [f"The tax rose in year {i}." for i in range(6)]
    corpus = documents("Zebra one. Zebra two. Zebra three.", *["Buy pills."] * 4, *spread)
    zebra, pills, tax = narrow_sources(corpus, ["zebra", "pills", "tax"])
    assert zebra == 'All 3 uses of "zebra" come from one document, 0.txt.'
    assert "1.txt, of which the corpus holds 4 copies" in pills
    assert tax == ""
    book = documents(" ".join(f"Buy pills. {each}" for each in spread))
    assert [bool(each) for each in narrow_sources(book, ["pills", "tax"])] == [True, False]


def test_typical_passages_show_what_the_other_side_lacks():
    common = [["the", "bank", "stood"]] * 9 + [["other", "words"]] * 50
    rivers = from_sentences(common + [["muddy", "bank"]] * 4)
    [passage] = typical_passages(rivers, from_sentences(common), "bank", limit=1)
    assert passage.text == "muddy bank"


def test_each_piece_gets_its_share_of_the_sum():
    buckets, vectors = buckets_of(["<ca", "cat", "at>"]), np.array([(3, 0), (1, 1), (0, -1)])
    subwords = Subwords(np.sort(buckets), vectors[np.argsort(buckets)], 3, 3)
    embedding = Embedding(("cab", "scat"), np.eye(2), subwords=subwords)
    assert carrying_pieces(embedding, "Cat").to_numpy().tolist() == [
        ["<ca", 0.75, "cab"],
        ["cat", 0.25, "scat"],
        ["at>", 0.0, "scat"],
    ]
    with pytest.raises(LabError, match="No piece"):
        carrying_pieces(embedding, "dog")
