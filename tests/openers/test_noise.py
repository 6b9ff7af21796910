"""Every chooser of examples, on random vectors: no more successes than a 5% test allows."""

from collections import Counter

import numpy as np
import pytest

from w2vlab.analysis.analogies.answers import analogy, odd_one_out
from w2vlab.analysis.analogies.offsets import describe_arrows, pair_arrows
from w2vlab.analysis.axes import place_on_axes
from w2vlab.analysis.context.sentences import describe
from w2vlab.analysis.heatmaps import cosine_table
from w2vlab.analysis.weat import weat
from w2vlab.openers import words as choose
from w2vlab.openers.context import bank_bars
from w2vlab.openers.evaluation import example_questions
from w2vlab.openers.words import example_axes, example_weat
from w2vlab.text.corpus import from_sentences, sentences_of
from w2vlab.vectors.embedding import Embedding

SEEDS = 12
STEMS = [f"λόγο{first}{second}" for first in "αβγδεζηθικ" for second in "λμνξπρστφχ"]
INFLECTED = [stem + ending for stem in STEMS for ending in ("", "ς", "υν")]
ENGLISH = [
    *dict.fromkeys(word for family in choose.FAMILIAR_PAIRS for pair in family for word in pair)
]


def successes(embedding, corpus):
    expression, expected = choose.example_analogy(embedding)
    questions = [line.split() for line in example_questions(embedding).splitlines()]
    answered = [analogy(embedding, f"{b} - {a} + {c}", 1).word[0] == d for a, b, c, d in questions]
    odd = choose.example_odd_one(embedding)
    blocks = cosine_table(embedding, choose.example_words(embedding)).to_numpy()
    across, up, placed = example_axes(embedding)
    places = place_on_axes(embedding, placed, across, up).to_numpy()[:, 0]
    arrows = pair_arrows(embedding, choose.example_pairs(embedding))
    return {
        "analogy": analogy(embedding, expression, 1).word[0] == expected,
        "questions": np.mean(answered) > 0.2,
        "arrows": "do not agree" not in describe_arrows(arrows),
        "odd one": odd_one_out(embedding, odd).cosine.iloc[1] > 0.12,
        "blocks": np.mean([blocks[0, 1], blocks[0, 2], blocks[1, 2]]) > 0.25,
        "axes": places[:4].max() < places[4:8].min(),
        "association": weat(embedding, *example_weat(embedding)[0]).p_value < 0.05,
        "senses": describe(bank_bars(embedding, corpus)).count("it is nearest to") == 2,
    }


@pytest.mark.parametrize("kind", ["inflected", "English", "toy", "unknown text"])
def test_no_chooser_finds_a_success_in_random_vectors(kind, toy):
    unknown = from_sentences([f"{word}я" for word in each] for each in sentences_of(toy))
    corpus = {"toy": toy, "unknown text": unknown}.get(kind)
    words = corpus.words if corpus else INFLECTED + ENGLISH * (kind == "English")
    found = Counter()
    for seed in range(SEEDS):
        vectors = np.random.default_rng(seed).normal(size=(len(words), 50))
        found.update(
            name for name, won in successes(Embedding(words, vectors), corpus).items() if won
        )
    assert max(found.values(), default=0) <= 2, found
