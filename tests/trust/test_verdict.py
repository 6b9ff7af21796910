from dataclasses import replace

import numpy as np
import pytest
from gensim.models import Word2Vec

from tests.conftest import opening
from w2vlab.errors import LabError
from w2vlab.text.corpus import from_sentences, select_sentences, sentences_of
from w2vlab.training.methods import METHODS, train
from w2vlab.trust.health import context_gain, mean_cosine, sample_cooccurrences
from w2vlab.trust.rarity import rare_notice
from w2vlab.trust.verdict import verdict
from w2vlab.vectors.embedding import Embedding


def shuffled(corpus):
    return replace(corpus, ids=np.random.default_rng(0).permutation(corpus.ids))


def test_the_defaults_on_sotu_are_sound_with_or_without_the_text(sotu, sotu_run):
    assert verdict(sotu_run, sotu).kind == "sound"
    imported = Embedding(sotu_run.embedding.words, sotu_run.embedding.vectors)
    assert verdict(imported).kind == verdict(imported, sotu).kind == "sound"


def test_ordinary_anisotropy_is_not_condemned(sotu_run):
    units = sotu_run.embedding.units
    leaning = Embedding(sotu_run.embedding.words, units - units.mean(axis=0) + 0.12)
    assert mean_cosine(leaning) > 0.55
    assert verdict(leaning).kind == "sound"


@pytest.mark.parametrize("method", METHODS)
def test_every_method_passes_on_the_toy_and_fails_on_it_shuffled(toy, method):
    assert verdict(train(toy, method), toy).kind == "sound"
    judged = verdict(train(shuffled(toy), method), shuffled(toy))
    assert (judged.kind, judged.fix) == ("no pattern", {})
    assert "shuffled" in str(judged)


def test_real_text_has_a_pattern_until_it_is_shuffled(sotu):
    assert context_gain(sample_cooccurrences(sotu)) > 0.2
    noise = shuffled(opening(sotu, 60_000))
    assert verdict(train(noise, "ppmi-svd", dim=16), noise).kind == "no pattern"


def test_gensims_defaults_on_200_000_words_are_flagged_from_the_vectors_alone(sotu):
    vectors = Word2Vec(list(sentences_of(opening(sotu, 200_000))), workers=1).wv
    judged = verdict(Embedding(vectors.index_to_key, vectors.vectors))
    assert judged.kind == "undertrained"
    assert "mean cosine of 0.9" in judged.reason


def test_random_vectors_are_flagged():
    vectors = np.random.default_rng(0).normal(size=(2000, 50))
    assert verdict(Embedding([f"w{i}" for i in range(2000)], vectors)).kind == "undertrained"


def test_mean_cosine_is_the_mean_over_all_pairs(toy_run):
    units = toy_run.embedding.units
    expected = (units @ units.T)[np.triu_indices(len(units), 1)].mean()
    assert mean_cosine(toy_run.embedding) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("method", "chosen", "kind"),
    [
        ("sgns", {"start": "random", "rate": 0.001, "epochs": 2}, "undertrained"),
        ("glove", {"epochs": 1}, "undertrained"),
        ("cbow", {"start": "random", "epochs": 80}, "overfitted"),
        ("cbow", {"start": "random", "epochs": 1}, "undertrained"),
        ("glove", {"epochs": 2}, "undertrained"),
        ("glove", {"dim": 2}, "too few dimensions"),
        ("ppmi-svd", {"min_count": 1, "dim": 16}, "too little text"),
    ],
)
def test_the_fix_makes_the_model_sound(sotu, method, chosen, kind):
    text = opening(sotu, 52_000)
    judged = verdict(train(text, method, **chosen), text)
    assert judged.kind == kind
    assert not all(each.passed for each in judged.measurements)
    assert verdict(train(text, method, **chosen | judged.fix), text).kind == "sound"


def test_repeating_a_text_gives_it_neither_length_nor_a_pattern(sotu, toy):
    def repeated(text, times):
        return select_sentences(text, np.tile(np.arange(text.sentence_count), times))

    page = repeated(opening(sotu, 1000), 60)
    judged = verdict(train(page, "ppmi-svd", dim=16), page)
    assert judged.kind == "too little text"
    assert f"come to {len(page.ids) // 60:,} once repeated" in judged.reason
    assert context_gain(sample_cooccurrences(repeated(shuffled(opening(sotu, 20_000)), 10))) < 0.01
    assert verdict(train(twice := repeated(toy, 2), "ppmi-svd"), twice).kind == "sound"


def test_a_run_is_not_judged_by_another_text(toy, toy_run):
    with pytest.raises(LabError, match="another corpus"):
        verdict(toy_run, shuffled(toy))


def test_a_few_pages_are_too_little_text_whatever_the_settings(sotu):
    for text in (opening(sotu, 5000), from_sentences([["one", "two", "three"]])):
        judged = verdict(train(text, "ppmi-svd"), text)
        assert (judged.kind, judged.fix) == ("too little text", {})
        assert f"{len(text.ids):,} words" in judged.reason


def test_words_that_tie_are_not_a_ranking(toy):
    judged = verdict(train(toy, "ppmi-svd", dim=2), toy)
    assert (judged.kind, judged.fix) == ("too few dimensions", {"dim": 16})
    assert "tie at a cosine of 1" in judged.reason


def test_a_sound_model_says_what_it_is_good_for_and_what_would_help(sotu, toy, toy_run):
    text = opening(sotu, 100_000)
    textbook = verdict(train(text, start="random"), text)
    assert (textbook.kind, textbook.fix, textbook.step) == ("sound", {}, {"start": "counts"})
    judged = verdict(train(text), text)
    trusted = round(int((text.counts >= 80).sum()), -1)
    assert f"hold for the {trusted} commonest words; too little text for analogies" in str(judged)
    assert judged.step == {"start": "english"}
    assert verdict(toy_run, toy).step == {}
    assert "All 45 words" in verdict(toy_run, toy).reason


def test_only_a_rare_word_gets_a_notice():
    embedding = Embedding(["often", "seldom"], np.eye(2), [80, 7])
    assert rare_notice(embedding, ["often", "absent"]) == ""
    assert "“seldom” (7 uses)" in rare_notice(embedding, ["often", "Seldom"])
    assert rare_notice(replace(embedding, counts=None), ["seldom"]) == ""
