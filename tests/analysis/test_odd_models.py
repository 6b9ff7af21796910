"""Every query on every odd model: a finite answer or a LabError, and no warning."""

from contextlib import suppress

import numpy as np
import pytest

import w2vlab as lab
from w2vlab.openers import words as suggestions
from w2vlab.openers.documents import example_query
from w2vlab.openers.evaluation import example_questions
from w2vlab.openers.words import example_axes, example_weat

VOCABULARIES = {
    "three": ["a", "b", "c"],
    "cased": ["Bank", "bank", "BANK", "İ", "ß", "The", "the", "x", "y", "z", "2020", "=1+1"],
    "chinese": list("天地玄黄宇宙洪荒日月盈昃"),
}
VECTORS = {
    "flat": lambda random, size: random.normal(size=(size, 2)),
    "zero": lambda random, size: np.zeros((size, 4)),
    "equal": lambda random, size: np.ones((size, 4)),
    "some zero": lambda random, size: random.normal(size=(size, 4)) * (np.c_[:size] % 2),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("vectors", VECTORS)
@pytest.mark.parametrize("vocabulary", VOCABULARIES)
def test_an_answer_or_a_clear_message(vocabulary, vectors):
    random, words = np.random.default_rng(0), VOCABULARIES[vocabulary]
    model = lab.Embedding(words, VECTORS[vectors](random, len(words)), keep_case=True)
    text = lab.from_sentences(random.choice(words, (200, 5)).tolist())
    a, b, c = words[:3]
    queries = [
        lambda: lab.neighbours(model, b).cosine,
        lambda: lab.analogy(model, suggestions.example_analogy(model)[0], rule="3CosMul").score,
        lambda: lab.check_analogy(model, f"{a} - {b} + {c}", a).answers["3CosAdd"].score,
        lambda: lab.sum_path(model, f"{a} - {b} + {c}").path,
        lambda: lab.odd_one_out(model, suggestions.example_odd_one(model)).cosine,
        lambda: lab.pair_arrows(model, suggestions.example_pairs(model)).points,
        lambda: lab.cosine_table(model, suggestions.example_words(model)),
        lambda: lab.ppmi_table(text, words),
        lambda: list(map(len, lab.map_clusters(lab.word_map(model, method="PCA")))),
        lambda: lab.place_on_axes(model, words, *example_axes(model)[:2]),
        lambda: lab.axis_ends(model, [(a, b)]).cosine,
        lambda: lab.weat(model, *example_weat(model)[0]).effect_size,
        lambda: lab.bank_bars(model).cosines,
        lambda: lab.find_senses(model, text, b).uses,
        lambda: lab.why_close(text, a, b).shared.ppmi,
        lambda: lab.compare_neighbours(model, model, b)[0].cosine,
        lambda: lab.neighbour_overlap(model, model).overlap,
        lambda: lab.aligned_map(model, model, words).points,
        lambda: lab.evaluate(model, lab.parse_set(example_questions(model))).coverage,
        lambda: lab.evaluate(model, lab.parse_set(f"{a} {b} 1\n{a} {c} 2\n{b} {c} 3")).coverage,
        lambda: [each.value for each in lab.verdict(model, text).measurements],
        lambda: (
            lab.search(i := lab.index_documents(model, text), example_query(i)).by_meaning.cosine
        ),
    ]
    answered = 0
    for query in queries:
        with suppress(lab.LabError):
            assert np.isfinite(np.asarray(query(), float)).all()
            answered += 1
    assert answered >= len(queries) // 2


def test_one_text_is_not_taken_for_a_list_of_letters():
    model = lab.Embedding(list("abc"), np.eye(3))
    for query in (lab.odd_one_out, lab.word_map):
        with pytest.raises(lab.LabError, match="list of words"):
            query(model, "abc")
