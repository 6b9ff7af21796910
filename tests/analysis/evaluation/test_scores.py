import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.test.utils import datapath

from w2vlab.analysis.evaluation.scores import evaluate, evaluate_in_detail
from w2vlab.analysis.evaluation.sets import ENGLISH, parse_set, read_set
from w2vlab.errors import CancelledError, LabError
from w2vlab.vectors.embedding import Embedding

ROYALS = Embedding(
    ("man", "woman", "king", "queen", "café"), [[1, 0], [1, 1], [3, 0], [3, 2], [0, -1]]
)


@pytest.fixture(scope="module")
def both():
    """Real vectors, with case variants of common words before and after the original."""
    lee = KeyedVectors.load_word2vec_format(datapath("lee_fasttext.vec"))
    words, vectors = list(lee.index_to_key), lee.vectors
    variants = [word.upper() for word in words[:600] if word.upper() not in lee]
    variants = list(dict.fromkeys(variants))
    noise = np.random.default_rng(0).normal(0, 0.1, (len(variants), lee.vector_size))
    near = [lee[next(w for w in words if w.upper() == variant)] for variant in variants] + noise
    words = variants[:200] + words + variants[200:]
    vectors = np.vstack([near[:200], vectors, near[200:]]).astype(np.float32)
    theirs = KeyedVectors(lee.vector_size)
    theirs.add_vectors(words, vectors)
    return Embedding(words, vectors, keep_case=True), theirs


@pytest.mark.parametrize("top", [1200, 300_000])
@pytest.mark.parametrize("name", ["wordsim353.tsv", "simlex999.txt"])
def test_similarity_equals_gensim(both, name, top):
    pearson, spearman, unknown = both[1].evaluate_word_pairs(datapath(name), restrict_vocab=top)
    table = evaluate(both[0], datapath(name), top)
    assert list(table.measure) == ["spearman", "pearson"]
    assert list(table.score) == pytest.approx([spearman[0], pearson[0]], abs=1e-5)
    assert table.coverage[0] == pytest.approx(1 - unknown / 100)


@pytest.mark.parametrize("top", [1200, 300_000])
@pytest.mark.parametrize("path", [datapath("questions-words.txt"), str(ENGLISH)])
def test_analogies_equal_gensim_in_every_section(both, path, top):
    score, sections = both[1].evaluate_word_analogies(path, restrict_vocab=top)
    table = evaluate(both[0], path, top).set_index("section")
    assert table.score["all"] == pytest.approx(score)
    for section in sections[:-1]:
        right, asked = len(section["correct"]), len(section["correct"] + section["incorrect"])
        assert table.covered[section["section"]] == asked
        expected = right / asked if asked else np.nan
        assert table.score[section["section"]] == pytest.approx(expected, nan_ok=True)


def test_every_answer_is_gensims_across_blocks():
    random = np.random.default_rng(1)
    words, vectors = [f"w{i}" for i in range(2500)], random.normal(size=(2500, 12))
    theirs = KeyedVectors(12)
    theirs.add_vectors(words, vectors)
    asked = [[words[i] for i in random.integers(0, 2500, 3)] for _ in range(300)]
    answers = [theirs.most_similar([b, c], [a], topn=1)[0][0] for a, b, c in asked]
    text = "\n".join(" ".join([*each, d]) for each, d in zip(asked, answers, strict=True))
    result = evaluate_in_detail(Embedding(words, vectors), parse_set(text))
    assert list(result.items.answer) == answers
    assert list(result.scores.score) == [1]


def test_coverage_and_missing_words():
    result = evaluate_in_detail(ROYALS, parse_set("Man Woman King Queen\nman woman duke duchess"))
    assert result.scores.loc[0, ["score", "covered", "total"]].tolist() == [1, 1, 2]
    assert set(result.missing.word) == {"duke", "duchess"}


@pytest.mark.parametrize(
    "text",
    [
        "a b c e",
        "cat dog 3\ncat fish 2",
        "man king 1\nman queen 2",  # two points always lie on a line
        "man king 1\nman queen 1\nman woman 1",
    ],
)
def test_no_score_where_it_would_mean_nothing(text):
    assert evaluate(ROYALS, parse_set(text)).score.isna().all()


def test_words_are_normalised_as_a_corpus_is():
    assert evaluate(ROYALS, parse_set("CAFE\u0301 man 1")).covered[0] == 1


def test_no_candidate_left_is_a_wrong_answer():
    result = evaluate_in_detail(ROYALS, parse_set("man woman king man"), top=3)
    assert result.items.loc[0, ["answer", "correct", "covered"]].tolist() == ["", False, True]


def test_can_be_cancelled_and_checks_top():
    def cancel(done, loss):
        raise CancelledError

    with pytest.raises(CancelledError):
        evaluate_in_detail(ROYALS, parse_set("man woman king queen"), progress=cancel)
    with pytest.raises(LabError, match="top must be at least 1"):
        evaluate(ROYALS, ENGLISH, top=0)


def test_the_english_set_says_who_labelled_it():
    english = read_set(ENGLISH)
    assert "model-labelled" in english.name
    assert set(english.sections) == {"plurals", "tenses", "opposites", "capitals"}
    assert not english.skipped
    assert all(len(set(question)) == 4 for question in english.items)
