"""False alarms and power of WEAT and of places on axes. `calibration.py` prints these rows."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

import w2vlab
from w2vlab.text.corpus import Corpus, by_frequency
from w2vlab.trust.stability import Reruns
from w2vlab.vectors.embedding import Embedding

SIZE = 7
"""Words in each list."""
STRENGTHS = 0.1, 0.3
Row = tuple[str, list[bool]]


def weat_rows(corpus: Corpus, method: str, trials: int, seed: int = 0) -> Iterator[Row]:
    """For each thing measured, whether each trial reported a finding."""
    random = np.random.default_rng(seed)
    reruns = _reruns(corpus, method)
    model = reruns.embedding
    pool = [word for word in model.words[100:2000] if corpus.counts[model.rows[word]] >= 30]
    drawn = [_topics_and_strangers(model, pool, random) for _ in range(trials)]
    for name, tests in (("attributes", drawn), ("targets", [(*t[2:], *t[:2]) for t in drawn])):
        results = [w2vlab.weat(model, *lists) for lists in tests]
        yield f"random {name}: published test", [r.published_p_value < 0.05 for r in results]
        yield f"random {name}: p_value", [r.p_value < 0.05 for r in results]
        yield f"random {name}: conclusion", _conclusions(reruns, tests)

    # Two random halves of one word's uses differ in nothing, so neither may lean anywhere.
    twins = random.permutation(pool[: len(pool) // 2])[:140].tolist()
    reruns = _reruns(_with_twins(corpus, twins, random), method)
    others = [word for word in pool if word not in twins]
    leans = []
    for chosen in np.reshape(twins, (-1, 4)).tolist():
        words = random.choice(others, 30, replace=False).tolist()
        placed = w2vlab.axis_ranges(reruns, words, [(word, f"{word}′") for word in chosen])
        leans += list(placed.table.leans != "")
    yield "meaningless axis: word leans", leans

    for strength in STRENGTHS:
        tests = [(*t[2:], *t[:2]) for t in _apart(drawn)]
        reruns = _reruns(_with_bias(corpus, tests, strength, random), method)
        found = [w2vlab.weat(reruns.embedding, *lists).p_value < 0.05 for lists in tests]
        yield f"planted bias of {strength:.0%}: p_value", found
        yield f"planted bias of {strength:.0%}: conclusion", _conclusions(reruns, tests)


def _reruns(corpus: Corpus, method: str) -> Reruns:
    return w2vlab.rerun(corpus, w2vlab.train(corpus, method), seeds=1)


def _conclusions(reruns: Reruns, tests: list[tuple[list[str], ...]]) -> list[bool]:
    found = []
    for lists in tests:
        with suppress(w2vlab.LabError):
            found.append(w2vlab.weat_range(reruns, *lists).holds)
    return found


def _topics_and_strangers(
    model: Embedding, pool: list[str], random: np.random.Generator
) -> tuple[list[str], ...]:
    """Two lists of related words, as people write them, then two of random words."""
    left, lists = pool, []
    for _ in range(2):
        nearness = model.units[[model.rows[word] for word in left]] @ model[random.choice(left)]
        lists.append([left[i] for i in np.argsort(-nearness)[:SIZE]])
        left = [word for word in left if word not in lists[-1]]
    return *lists, *random.choice(left, (2, SIZE), replace=False).tolist()


def _apart(tests: list[tuple[list[str], ...]]) -> list[tuple[list[str], ...]]:
    """Tests whose random words no other has, so that all can be planted in one text."""
    kept, taken = [], set[str]()
    for lists in tests:
        if taken.isdisjoint(strangers := lists[2] + lists[3]):
            kept.append(lists)
            taken.update(strangers)
    return kept


def _with_twins(corpus: Corpus, words: list[str], random: np.random.Generator) -> Corpus:
    ids = corpus.ids.copy()
    for number, word in enumerate(words, len(corpus.words)):
        uses = np.flatnonzero(corpus.ids == corpus.words.index(word))
        ids[uses[random.random(len(uses)) < 0.5]] = number
    return _rewritten(corpus, [*corpus.words, *(f"{word}′" for word in words)], ids)


def _with_bias(
    corpus: Corpus, tests: list[tuple[list[str], ...]], strength: float, random: np.random.Generator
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
