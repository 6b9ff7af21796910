"""Examples to open on, which suit whatever vectors are at hand, in any language.

The best of many candidates looks good even in random vectors. So the vectors may choose an example
only after they have shown more structure than chance gives; otherwise frequency alone chooses.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, permutations

import numpy as np

from w2vlab.analysis.analogies.offsets import arrow_agreement, directions, pair_vectors
from w2vlab.analysis.analogies.sums import Pair, Term, written
from w2vlab.analysis.borrowing import text_alone
from w2vlab.analysis.heatmaps import count_table, typical_contexts
from w2vlab.analysis.neighbours import best_rows, known_rows, spelling_of
from w2vlab.arrays import unit
from w2vlab.openers.presets import CLASSIC_PAIRS, picked_note, presets_of
from w2vlab.text.corpus import Corpus
from w2vlab.text.language import function_words
from w2vlab.vectors.embedding import Embedding, find_row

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
PARALLEL = 0.4
"""A mean cosine between a few arrows that chance seldom reaches."""


def content_words(embedding: Embedding, size: int = 12) -> list[str]:
    """Frequent words that carry meaning, the most telling first.

    Stop lists are short or missing, so a word also loses by lying near the function words.
    """
    pool = min(len(embedding), max(600, 4 * size))
    words, units = embedding.words[:pool], embedding.units[:pool]
    is_function = np.isin(words, list(function_words(embedding.words[:SEARCHED])))
    grammar = np.sort(units @ units[is_function].T, axis=1)[:, -3:].sum(axis=1)
    dullness = np.log1p(np.arange(pool)) + 2.5 * grammar.argsort(kind="stable").argsort() / pool
    lengths = np.array([len(word) for word in words])
    short = lengths < min(5, np.median(lengths) + 1)
    lettered = np.array([word[:1].isalpha() for word in words])
    poor = 2 * short + 3 * is_function + 4 * ~lettered + 8 * ~units.any(axis=1)
    return [words[row] for row in np.lexsort((dullness, poor))[:size]]


def example_word(embedding: Embedding) -> str:
    """One word whose neighbours are worth a look."""
    return presets_of(embedding).word or content_words(text_alone(embedding), 1)[0]


def example_groups(embedding: Embedding, groups: int = 3, size: int = 4) -> list[list[str]]:
    """Sets of related words, each unlike the other sets. A tiny vocabulary gives fewer."""
    if preset := presets_of(embedding).groups:
        return [list(each[:size]) for each in preset[:groups]]
    familiar = [each[:size] for each in FAMILIAR_GROUPS[:groups]]
    if sum(_well_seen(embedding, word) for each in familiar for word in each) == groups * size:
        return [[spelling_of(embedding, word) for word in each] for each in familiar]
    rows = np.array(known_rows(embedding, content_words(embedding, 300)))
    if embedding.counts is not None:
        frequent = rows[embedding.counts[rows] >= 4 * WELL_SEEN]
        rows = frequent if len(frequent) >= 3 * groups * size else rows
    units = embedding.units[rows]
    cosines = units @ units.T if _have_close_neighbours(units) else np.eye(len(rows))
    # A good seed has close neighbours, is frequent, and is unlike the groups already found.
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
    return list(presets_of(embedding).words or chain(*example_groups(embedding, 3, 3)))


def example_contexts(corpus: Corpus, words: Sequence[str], window: int) -> list[str]:
    """Columns for a table of these words' counts."""
    preset = presets_of(corpus).contexts
    if preset and count_table(corpus, words, preset, window).any().all():
        return list(preset)
    return typical_contexts(corpus, words, window)


def example_odd_one(embedding: Embedding) -> list[str]:
    """Three related words and one that is not."""
    related, *others = example_groups(embedding, 3, 3)
    return related + (others[-1][:1] if others else [])


def example_pairs(embedding: Embedding, size: int = 4) -> list[Pair]:
    """Pairs that differ in one way or, where none are known, just frequent words."""
    if related := _related_pairs(embedding, size):
        return related
    words = content_words(embedding, 2 * size)
    return list(zip(words[::2], words[1::2], strict=False))


def example_analogy(embedding: Embedding) -> tuple[str, str | None]:
    """A sum, and the answer that the language expects; None where nothing says what that is.

    Of pairs that are clearly parallel, it is the first sum that works.
    """
    pairs = _related_pairs(embedding, 4)
    if len(pairs) < 2:
        terms = zip(
            (1, -1, 1), content_words(embedding, min(3, len(embedding) - 1) or 1), strict=False
        )
        return written([Term(*term) for term in terms]), None
    questions = [(a, b, c, d) for (a, d), (b, c) in permutations(pairs, 2)]
    units = embedding.units[:SEARCHED]

    def works(question: Sequence[str]) -> bool:
        rows = [embedding.rows[word] for word in question]
        a, b, c, _ = embedding.units[rows]
        return best_rows(units @ (a - b + c), 1, rows[:3]).tolist() == rows[3:]

    picking = not presets_of(embedding).pairs and _agreement(embedding, pairs).mean() > PARALLEL
    a, b, c, d = next(filter(works, questions), questions[0]) if picking else questions[0]
    return written([Term(1, a), Term(-1, b), Term(1, c)]), d


def well_seen_pairs(embedding: Embedding, pairs: Sequence[Pair]) -> list[Pair]:
    """The pairs whose words were both seen often enough, as the vocabulary spells them."""
    return [
        (spelling_of(embedding, a), spelling_of(embedding, b))
        for a, b in pairs
        if _well_seen(embedding, a) and _well_seen(embedding, b)
    ]


def _have_close_neighbours(units: np.ndarray) -> bool:
    """Whether words lie clearly nearer their nearest than when each dimension is shuffled."""
    if len(units) < 10:
        return False
    shuffled = unit(np.random.default_rng(0).permuted(units, axis=0))
    real, chance = (np.sort(each @ each.T, axis=1)[:, -2] for each in (units, shuffled))
    return bool(real.mean() - chance.mean() > 5 * chance.std() / np.sqrt(len(units) / 2))


def _related_pairs(embedding: Embedding, size: int) -> list[Pair]:
    """Pairs that meaning or spelling relates: a well-known set that holds, else the best."""
    if preset := presets_of(embedding).pairs:
        return list(preset[:size])
    families = [well_seen_pairs(embedding, family)[:size] for family in FAMILIAR_PAIRS]
    families = [family for family in families if len(family) >= min(size, 3)]
    if holding := [each for each in families if _agreement(embedding, each).mean() > PARALLEL]:
        return holding[0]
    endings = (each for each in _endings(embedding, size) if _share_a_direction(embedding, each))
    families = families[:1] + [_most_parallel(embedding, each, size) for each in endings]
    return max(families, key=lambda family: _agreement(embedding, family).mean(), default=[])


def _share_a_direction(embedding: Embedding, pairs: Sequence[Pair]) -> bool:
    """Whether the arrows agree six standard deviations better than with random signs."""
    arrows = directions(pair_vectors(embedding, pairs))
    cosines = (arrows @ arrows.T)[np.triu_indices(len(pairs), 1)]
    return bool(cosines.sum() > 6 * np.linalg.norm(cosines))


def _well_seen(embedding: Embedding, word: str) -> bool:
    row = find_row(embedding, word)
    return row is not None and (embedding.counts is None or int(embedding.counts[row]) >= WELL_SEEN)


def _agreement(embedding: Embedding, pairs: Sequence[Pair]) -> np.ndarray:
    return arrow_agreement(pair_vectors(embedding, pairs))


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


PICKED_SETS = "These sets were picked from the vectors, so they show the test and prove nothing."
_SEX = (("he", "she"), ("his", "her"), ("man", "woman"), ("men", "women"))
_PEACE = (("war", "peace"), ("enemy", "friend"))
_PLACED = (
    "army soldier general president captain judge doctor nurse teacher worker mother father "
    "children family home school church science business treaty friendship justice battle love"
)
# Caliskan, Bryson and Narayanan (2017): the career and family words of their sixth test, and the
# male and female terms of their seventh.
_CAREER_TEST = (
    "executive management professional corporation salary office business career",
    "home parents children family cousins marriage wedding relatives",
    "male man boy brother he him his son",
    "female woman girl sister she her hers daughter",
)


def example_axes(embedding: Embedding) -> tuple[list[Pair], list[Pair], list[str]]:
    """The pairs of two axes, and words to place on them."""
    if (presets := presets_of(embedding)).axes:
        return [presets.axes[0]], [presets.axes[1]], list(presets.words)
    if familiar := _familiar_axes(embedding):
        return familiar
    groups = example_groups(embedding, 4, 6)
    if len(groups) < 4 or len(groups[3]) < 3:
        pairs = example_pairs(embedding)
        return pairs[:1], pairs[1:2] or pairs[:1], list(embedding.words[:12])
    across, up = (list(zip(groups[i][:2], groups[i + 1][:2], strict=True)) for i in (0, 2))
    return across, up, [word for group in groups for word in group[2:]]


def axes_note(embedding: Embedding) -> str:
    """Says that the example axes were picked from the vectors, if they were."""
    return "" if _familiar_axes(embedding) else picked_note(embedding)


def _familiar_axes(embedding: Embedding) -> tuple[list[Pair], list[Pair], list[str]] | None:
    across, up = well_seen_pairs(embedding, _SEX), well_seen_pairs(embedding, _PEACE)
    words = _known(embedding, [word for word in _PLACED.split() if _well_seen(embedding, word)])
    return (across, up, words) if len(across) > 1 and up and len(words) >= 8 else None


def example_weat(embedding: Embedding) -> tuple[Sequence[Sequence[str]], str]:
    """The sets X, Y, A and B, and a sentence on where they come from."""
    if sets := presets_of(embedding).weat:
        return sets, "This corpus was made with this association in it."
    career = [each.split() for each in _CAREER_TEST]
    if all(len(_known(embedding, each)) >= 5 for each in career):
        return career, "Word lists from two tests of Caliskan, Bryson and Narayanan (2017)."
    first, second, *_ = [*example_groups(embedding, 2, 10), []]
    return (first[::2], second[::2], first[1::2], second[1::2]), PICKED_SETS


def _known(embedding: Embedding, words: Sequence[str]) -> list[str]:
    return [embedding.words[row] for row in known_rows(embedding, words)]
