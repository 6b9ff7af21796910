"""Examples to open on, which suit whatever vectors are at hand, in any language."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations

import numpy as np

from w2vlab.analysis.analogies.offsets import agreement, pair_vectors
from w2vlab.analysis.analogies.sums import Pair, Term, written
from w2vlab.analysis.neighbours import best_rows, known_rows, spelling_of
from w2vlab.arrays import unit
from w2vlab.text.toy import PEOPLE, POOLS, SENSES
from w2vlab.vectors.embedding import Embedding, find_row

CLASSIC_PAIRS = (("king", "queen"), ("man", "woman"), ("prince", "princess"), ("boy", "girl"))
FAMILIAR_PAIRS = (
    CLASSIC_PAIRS,
    (("he", "she"), ("his", "her"), ("man", "woman"), ("men", "women"), ("father", "mother")),
    (("france", "french"), ("spain", "spanish"), ("britain", "british"), ("mexico", "mexican"),
     ("china", "chinese"), ("germany", "german")),
)  # fmt: skip
FAMILIAR_GROUPS = (
    ("army", "navy", "military", "troops"),
    ("tax", "taxes", "income", "revenue"),
    ("children", "parents", "families", "schools"),
)
WELL_SEEN = 20
"""A word seen fewer times than this makes a poor first impression."""
SEARCHED = 20_000


def is_toy(embedding: Embedding) -> bool:
    """Whether the words are those of the toy corpus, wherever the vectors came from."""
    needed = [*PEOPLE, *(word for pool in POOLS.values() for word in pool)]
    return len(embedding) < 100 and all(word in embedding.rows for word in needed)


def content_words(embedding: Embedding, size: int = 12) -> list[str]:
    """Frequent words that carry meaning, most frequent first.

    With no stop list to go by, they are those far from the very commonest words, which in any
    language are its grammar.
    """
    pool = min(len(embedding), max(600, 4 * size))
    units = embedding.units[:pool]
    grammar = units @ unit(units[: max(1, min(50, pool // 10))].mean(axis=0))
    lengths = np.array([len(word) for word in embedding.words[:pool]])
    short = lengths < min(5, np.median(lengths))
    lettered = np.array([word[:1].isalpha() for word in embedding.words[:pool]])
    poor = (grammar > np.quantile(grammar, 0.5)) + 2 * short + 4 * ~lettered
    poor += 8 * ~units.any(axis=1)
    return [embedding.words[row] for row in np.argsort(poor, kind="stable")[:size]]


def example_word(embedding: Embedding) -> str:
    """One word whose neighbours are worth a look."""
    if is_toy(embedding):
        return "king"
    return (
        "war" if {"war", "peace"} <= set(embedding.words[:200]) else content_words(embedding, 1)[0]
    )


def example_groups(embedding: Embedding, groups: int = 3, size: int = 4) -> list[list[str]]:
    """Sets of related words, each unlike the other sets. A tiny vocabulary gives fewer."""
    if is_toy(embedding):
        toy = (SENSES["river"], SENSES["money"], tuple(PEOPLE), POOLS["royal"])
        return [list(each[:size]) for each in toy[:groups]]
    familiar = [each[:size] for each in FAMILIAR_GROUPS[:groups]]
    if sum(_well_seen(embedding, word) for each in familiar for word in each) == groups * size:
        return [[spelling_of(embedding, word) for word in each] for each in familiar]
    rows = np.array(known_rows(embedding, content_words(embedding, 300)))
    cosines = embedding.units[rows] @ embedding.units[rows].T
    # A good seed has close company, is frequent, and is unlike the groups already found.
    tightness = np.sort(cosines, axis=1)[:, -size:].mean(axis=1)
    merits = tightness - np.linspace(0, 0.3, len(rows))
    found: list[list[int]] = []
    taken: list[int] = []
    while len(found) < groups and len(taken) < len(rows):
        [seed] = best_rows(merits - cosines[taken].max(axis=0, initial=0), 1, exclude=taken)
        found.append(best_rows(cosines[seed], size, exclude=taken).tolist())
        taken += found[-1]
    return [[embedding.words[row] for row in rows[group]] for group in found]


def example_words(embedding: Embedding) -> list[str]:
    """About ten words that fall into blocks in a heatmap."""
    if is_toy(embedding):
        return list(PEOPLE)
    return [word for group in example_groups(embedding, 3, 3) for word in group]


def example_odd_one(embedding: Embedding) -> list[str]:
    """Three related words and one that is not."""
    related, *others = example_groups(embedding, 3, 3)
    return related + (others[-1][:1] if others else [])


def example_pairs(embedding: Embedding, size: int = 4) -> list[Pair]:
    """Pairs that differ in one way: the classic ones if they hold, else the most parallel found."""
    if is_toy(embedding):
        return list(CLASSIC_PAIRS[:size])
    families = [well_seen_pairs(embedding, family)[:size] for family in FAMILIAR_PAIRS]
    families = [family for family in families if len(family) >= min(size, 3)]
    if families and _agreement(embedding, families[0]).mean() > 0.4:
        return families[0]
    if not any(_agreement(embedding, family).mean() > 0.4 for family in families):
        families += [_most_parallel(embedding, each, size) for each in _endings(embedding, size)]
    if families:
        return max(families, key=lambda family: _agreement(embedding, family).mean())
    return [(group[0], group[1]) for group in example_groups(embedding, size, 2) if len(group) > 1]


def example_analogy(embedding: Embedding) -> tuple[str, str | None]:
    """A sum and the answer it should have: of the example pairs' sums, the first that works."""
    pairs = example_pairs(embedding)
    if len(pairs) < 2:
        return written([Term(1, word) for word in embedding.words[:2]]), None
    questions = [(a, b, c, d) for (a, d), (b, c) in permutations(pairs, 2)]
    units = embedding.units[:SEARCHED]

    def works(question: Sequence[str]) -> bool:
        rows = [embedding.rows[word] for word in question]
        a, b, c, _ = embedding.units[rows]
        return best_rows(units @ (a - b + c), 1, rows[:3]).tolist() == rows[3:]

    a, b, c, d = questions[0] if is_toy(embedding) else next(filter(works, questions), questions[0])
    return written([Term(1, a), Term(-1, b), Term(1, c)]), d


def well_seen_pairs(embedding: Embedding, pairs: Sequence[Pair]) -> list[Pair]:
    """The pairs whose words were both seen often enough, as the vocabulary spells them."""
    return [
        (spelling_of(embedding, a), spelling_of(embedding, b))
        for a, b in pairs
        if _well_seen(embedding, a) and _well_seen(embedding, b)
    ]


def _well_seen(embedding: Embedding, word: str) -> bool:
    row = find_row(embedding, word)
    return row is not None and (embedding.counts is None or int(embedding.counts[row]) >= WELL_SEEN)


def _agreement(embedding: Embedding, pairs: Sequence[Pair]) -> np.ndarray:
    return agreement(pair_vectors(embedding, pairs))


def _endings(embedding: Embedding, size: int) -> Iterator[list[Pair]]:
    """Families of pairs that differ by one ending, as plurals and tenses do in many languages."""
    families = defaultdict(list)
    for row, word in enumerate(embedding.words[:3000]):
        for cut in range(max(3, len(word) - 3), len(word)):
            stem = embedding.rows.get(word[:cut], SEARCHED)
            if stem < 3000 and embedding.units[stem] @ embedding.units[row] > 0.3:
                families[word[cut:]].append((word[:cut], word))
    for family in sorted(families.values(), key=len, reverse=True)[:8]:
        if len(family) >= max(size, 2):
            yield family[:40]


def _most_parallel(embedding: Embedding, pairs: list[Pair], size: int) -> list[Pair]:
    """The pairs that agree best, with no word used twice."""
    chosen: list[Pair] = []
    for index in np.argsort(-_agreement(embedding, pairs), kind="stable"):
        if not any(set(pairs[index]) & set(pair) for pair in chosen):
            chosen.append(pairs[index])
    return chosen[:size]
