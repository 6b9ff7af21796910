"""Why two words are close: the contexts or subwords they share, and the text that shows it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd

from w2vlab.analysis.documents.copies import original_documents
from w2vlab.analysis.neighbours import best_rows
from w2vlab.arguments import explains_arguments
from w2vlab.errors import LabError
from w2vlab.results import Result
from w2vlab.text.arrow import repeats_of_runs, take_runs
from w2vlab.text.concordance import Passage, Uses, find_uses, id_of, passages_of
from w2vlab.text.cooccurrence import both_sides, contexts_at, count_contexts, pair_totals, ppmi_rows
from w2vlab.text.corpus import Corpus, documents_of
from w2vlab.vectors.embedding import Embedding, RunLike, embedding_of, spelling_of
from w2vlab.vectors.subwords import known_pieces

MOST = 0.5
FEWEST_USES = 3
"""Of fewer uses than this, "most" says nothing."""


@dataclass(frozen=True, eq=False)
class Evidence(Result):
    words: tuple[str, str]
    uses: tuple[int, int]
    shared: pd.DataFrame
    """context, ppmi (the lower of the two), then ppmi_1, ppmi_2, count_1, count_2."""
    apart: pd.DataFrame
    """word, then the same columns but ppmi: the contexts typical of that word alone."""
    passages: tuple[list[Passage], list[Passage]]
    """For each word, uses beside the strongest shared contexts."""
    warnings: tuple[str, ...]


@explains_arguments
def why_close(corpus: Corpus, first: str, second: str, window: int = 5, top: int = 10) -> Evidence:
    """Compare the words that stand within `window` of each of two words, in the same sentence."""
    ids = id_of(corpus, first), id_of(corpus, second)
    words = corpus.words[ids[0]], corpus.words[ids[1]]
    if ids[0] == ids[1]:
        raise LabError(f'Choose two different words, not "{words[0]}" twice.')
    uses = [find_uses(corpus, word) for word in words]
    around = [contexts_at(corpus, each.positions, both_sides(window)) for each in uses]
    counts = np.array([count_contexts(corpus, each) for each in around])
    ppmi = ppmi_rows(counts, pair_totals(corpus, window))
    shared = _shared(counts, ppmi, ids, top)
    apart = [_apart(counts[order], ppmi[order], ids, top) for order in ([0, 1], [1, 0])]

    def table(contexts: np.ndarray) -> pd.DataFrame:
        columns = {"context": pd.Series([corpus.words[i] for i in contexts], dtype=str)}
        for name, values in (("ppmi", ppmi), ("count", counts)):
            columns |= {f"{name}_{side + 1}": values[side, contexts] for side in (0, 1)}
        return pd.DataFrame(columns)

    in_common, alone = table(shared), table(np.concatenate(apart))
    in_common.insert(1, "ppmi", ppmi[:, shared].min(axis=0))
    alone.insert(0, "word", np.repeat(words, [len(each) for each in apart]).tolist())
    one, other = (_one_each(corpus, uses[i], around[i], shared[:3], words, 3) for i in (0, 1))
    return Evidence(
        words,
        (len(uses[0]), len(uses[1])),
        in_common,
        alone,
        (one, other),
        tuple(filter(None, narrow_sources(corpus, words))),
    )


def passages_near(
    corpus: Corpus, words: tuple[str, str], context: str, window: int = 5, limit: int = 3
) -> tuple[list[Passage], list[Passage]]:
    """For each word, uses within `window` of `context`, from as many documents as possible."""

    def examples(word: str) -> list[Passage]:
        uses = find_uses(corpus, word)
        around = contexts_at(corpus, uses.positions, both_sides(window))
        return _examples(corpus, uses, around, id_of(corpus, context), words, limit)

    return examples(words[0]), examples(words[1])


def typical_passages(
    corpus: Corpus, other: Corpus, word: str, window: int = 5, limit: int = 3
) -> list[Passage]:
    """Uses of the word beside contexts that it has in this corpus far more than in the other."""
    uses = find_uses(corpus, word)
    around, elsewhere = (
        contexts_at(each, find_uses(each, word).positions, both_sides(window))
        for each in (corpus, other)
    )
    here, there = count_contexts(corpus, around), count_contexts(other, elsewhere)
    by_spelling = {other.words[i]: there[i] for i in np.flatnonzero(there)}
    seen = np.flatnonzero(here)
    expected = np.array([by_spelling.get(corpus.words[i], 0) + 1 for i in seen])
    lift = np.log(here[seen] / expected * max(1, there.sum()) / max(1, here.sum()))
    typical = np.minimum(lift, ppmi_rows(here, pair_totals(corpus, window))[seen]).clip(0)
    contexts = seen[best_rows(here[seen] * typical**2, limit)]
    return _one_each(corpus, uses, around, contexts, (word, word), limit)


def narrow_sources(corpus: Corpus, words: Iterable[str]) -> list[str]:
    """For each word, a warning if most of its uses come from one place, or else an empty text."""
    originals = original_documents(corpus)
    return [_narrow(corpus, word, find_uses(corpus, word), originals) for word in words]


def _shared(counts: np.ndarray, ppmi: np.ndarray, ids: tuple[int, int], top: int) -> np.ndarray:
    """Contexts by the lower PPMI. One meeting gives a rare context a huge PPMI, so ask for more."""
    lower = ppmi.min(axis=0)
    lower[list(ids)] = 0
    needed = np.maximum(3, counts.sum(axis=1, keepdims=True) // 2000)
    for fewest in (needed, 2, 1):
        if len(found := np.flatnonzero((counts >= fewest).all(axis=0) & (lower > 0))) >= 5:
            break
    return found[best_rows(lower[found], top)]


def _apart(counts: np.ndarray, ppmi: np.ndarray, ids: tuple[int, int], top: int) -> np.ndarray:
    """Contexts at least twice as likely beside the first word as beside the second or by chance.

    They are ranked by count x (PPMI gap)², which weighs the evidence with the size of the gap.
    """
    gap = ppmi[0] - ppmi[1]
    gap[list(ids)] = 0
    # A word with few uses misses most contexts by chance, which tells nothing.
    expected = counts[0] * counts[1].sum() / max(1, counts[0].sum())
    found = np.flatnonzero((gap > np.log(2)) & (counts[0] >= 3) & (expected >= 1))
    return found[best_rows((counts[0] * gap**2)[found], top)]


def _one_each(
    corpus: Corpus,
    uses: Uses,
    around: np.ndarray,
    contexts: np.ndarray,
    words: tuple[str, str],
    limit: int,
) -> list[Passage]:
    """A passage for each context; without any context, just some uses."""
    found = [each for i in contexts for each in _examples(corpus, uses, around, i, words, 1)]
    different = list({passage.text: passage for passage in found}.values())
    return different or _examples(corpus, uses, around, None, words, limit)


def _examples(
    corpus: Corpus,
    uses: Uses,
    around: np.ndarray,
    context: int | None,
    words: tuple[str, str],
    limit: int,
) -> list[Passage]:
    near = slice(None) if context is None else (around == context).any(axis=1)
    sentences = np.unique(uses.sentences[near])
    lengths = corpus.sentence_starts[sentences + 1] - corpus.sentence_starts[sentences]
    sentences = sentences[np.argsort(np.abs(lengths - 20), kind="stable")]  # Whole, but short.
    seen_before = pd.Series(documents_of(corpus, sentences)).duplicated().to_numpy()
    sentences = sentences[np.argsort(seen_before, kind="stable")][: 4 * limit]
    marked = [*words] if context is None else [*words, corpus.words[context]]
    by_text: dict[str, Passage] = {}
    for passage in passages_of(corpus, sentences, marked):
        by_text.setdefault(passage.text, passage)
    return list(by_text.values())[:limit]


def _narrow(corpus: Corpus, word: str, uses: Uses, originals: np.ndarray) -> str:
    if len(uses) < FEWEST_USES:
        return ""
    by_document = np.bincount(originals[uses.documents])
    document = int(by_document.argmax())
    if by_document[document] > MOST * len(uses) and originals.any():
        copies = np.count_nonzero(originals == document)
        repeated = f", of which the corpus holds {copies:,} copies" if copies > 1 else ""
        most = "All" if by_document[document] == len(uses) else f"{by_document[document]:,} of the"
        return (
            f'{most} {len(uses):,} uses of "{word}" come from one '
            f"document, {corpus.sources[document]}{repeated}."
        )
    some, held = np.unique(uses.sentences[:: len(uses) // 2000 + 1], return_counts=True)
    texts = repeats_of_runs(*take_runs(corpus.ids, corpus.sentence_starts, some))
    if (share := np.bincount(texts, held).max() / held.sum()) > MOST:
        return f'{share:.0%} of the uses of "{word}" are in one sentence or its copies.'
    return ""


@explains_arguments
def carrying_pieces(embedding: Embedding | RunLike, word: str) -> pd.DataFrame:
    """piece, share, learned_from (common words that hold it); the largest share first.

    A share is how far the piece reaches along the sum of all of them, so the shares add up to 1.
    """
    embedding = embedding_of(embedding)
    if embedding.subwords is None:
        raise LabError("Only subword vectors (the method fasttext) are made of pieces.")
    pieces, vectors = known_pieces(embedding.subwords, spelling_of(embedding, word))
    if not (total := vectors.sum(axis=0)).any():
        raise LabError(f'No piece of "{word}" was seen in training.')
    shares = pd.Series(vectors @ total / (total @ total), pieces, float).groupby(level=0).sum()
    marked = [f"<{each}>" for each in embedding.words[:50_000]]
    sources = [
        ", ".join(islice((each[1:-1] for each in marked if piece in each), 3))
        for piece in shares.index
    ]
    table = pd.DataFrame({"piece": shares.index, "share": shares.values, "learned_from": sources})
    return table.sort_values("share", ascending=False, ignore_index=True)
