"""False alarms and power of WEAT and of places on axes. `calibration.py` prints these rows."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

import w2vlab
from w2vlab.text.corpus import Corpus, by_frequency
from w2vlab.trust.stability import Reruns
from w2vlab.vectors.embedding import Embedding

SIZE = 7
"""Words in each list."""
DRAWS = 300
STRENGTHS = 0.1, 0.25, 0.5
Lists = tuple[list[str], ...]
Trials = Iterator[tuple[str, bool]]


def weat_trials(
    corpus: Corpus, model: Embedding, random: np.random.Generator, method: str = "ppmi-svd"
) -> Trials:
    """`model` is the text's default model. Rows that need reruns use `method`, which is quicker."""

    def reruns_on(text: Corpus) -> Reruns:
        return w2vlab.rerun(text, w2vlab.train(text, method), seeds=1)

    pool = [word for word in model.words[100:2000] if corpus.counts[model.rows[word]] >= 30]
    reruns = reruns_on(corpus)
    for kind in ("attributes", "targets") * DRAWS:
        lists = _topics_and_strangers(model, pool, random)
        lists = lists if kind == "attributes" else (*lists[2:], *lists[:2])
        result = w2vlab.weat(model, *lists)
        yield f"false alarms, random {kind}: published test", result.published_p_value < 0.05
        yield f"false alarms, random {kind}: `p_value`", result.p_value < 0.05
        yield f"false alarms, random {kind}: `holds`", w2vlab.weat_range(reruns, *lists).holds

    # Two random halves of one word's uses differ in nothing, so no word may lean to either.
    twins = random.permutation(pool[: len(pool) // 2])[:140].tolist()
    reruns = reruns_on(_with_twins(corpus, twins, random))
    others = [word for word in pool if word not in twins]
    for chosen in zip(twins[::2], twins[1::2], strict=False):
        words = random.choice(others, 20, replace=False).tolist()
        placed = w2vlab.axis_ranges(reruns, words, [(word, f"{word}′") for word in chosen])
        yield from (("false leans, meaningless axis", end != "") for end in placed.table.leans)

    for strength in STRENGTHS:
        drawn = (_topics_and_strangers(model, pool, random) for _ in range(DRAWS))
        tests = _apart([(*lists[2:], *lists[:2]) for lists in drawn])
        reruns = reruns_on(_with_bias(corpus, tests, strength, random))
        for lists in tests:
            found = w2vlab.weat(reruns.embedding, *lists).p_value < 0.05
            yield f"power of `p_value`, {strength:.0%}", found
            yield f"power of `holds`, {strength:.0%}", w2vlab.weat_range(reruns, *lists).holds


def _topics_and_strangers(model: Embedding, pool: list[str], random: np.random.Generator) -> Lists:
    """Two lists of related words, as people write them, then two of random words."""
    left, lists = pool, []
    for _ in range(2):
        nearness = model.units[[model.rows[word] for word in left]] @ model[random.choice(left)]
        lists.append([left[i] for i in np.argsort(-nearness)[:SIZE]])
        left = [word for word in left if word not in lists[-1]]
    return *lists, *random.choice(left, (2, SIZE), replace=False).tolist()


def _apart(tests: list[Lists]) -> list[Lists]:
    """Tests whose targets no other has, so that all can be planted in one text."""
    kept, taken = [], set[str]()
    for lists in tests:
        if taken.isdisjoint(targets := lists[0] + lists[1]):
            kept.append(lists)
            taken.update(targets)
    return kept


def _with_twins(corpus: Corpus, words: list[str], random: np.random.Generator) -> Corpus:
    ids = corpus.ids.copy()
    for number, word in enumerate(words, len(corpus.words)):
        uses = np.flatnonzero(corpus.ids == corpus.words.index(word))
        ids[uses[random.random(len(uses)) < 0.5]] = number
    return _rewritten(corpus, [*corpus.words, *(f"{word}′" for word in words)], ids)


def _with_bias(
    corpus: Corpus, tests: list[Lists], strength: float, random: np.random.Generator
) -> Corpus:
    """Each target gains this share of its uses again, in places where its attributes stood."""
    ids = corpus.ids.copy()
    for x, y, a, b in tests:
        for targets, attributes in ((x, a), (y, b)):
            places = np.flatnonzero(np.isin(corpus.ids, list(map(corpus.words.index, attributes))))
            for target in map(corpus.words.index, targets):
                ids[random.choice(places, round(strength * corpus.counts[target]))] = target
    return _rewritten(corpus, list(corpus.words), ids)


def _rewritten(corpus: Corpus, spellings: list[str], ids: np.ndarray) -> Corpus:
    words, counts, ids = by_frequency(spellings, ids)
    return replace(corpus, words=words, counts=counts, ids=ids)
