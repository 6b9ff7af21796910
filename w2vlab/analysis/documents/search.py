"""Search by meaning, beside search by keyword."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from w2vlab.analysis.documents.averaging import average_words, word_terms
from w2vlab.analysis.documents.index import DocumentIndex, document_ids, full_texts
from w2vlab.arguments import explains_arguments
from w2vlab.errors import LabError, at_least
from w2vlab.results import Result
from w2vlab.text.concordance import LONGEST_SEARCHED, Passage, excerpt, find_id, find_marks
from w2vlab.text.corpus import Corpus
from w2vlab.text.tokenise.words import split_words

LONGEST_QUERY = 1_000
LONGEST_EXCERPT = 1_000


@dataclass(frozen=True, eq=False)
class Search(Result):
    by_meaning: pd.DataFrame
    """source, cosine, copies, shares_a_word, text; the index numbers the texts."""
    by_keyword: pd.DataFrame
    """source, bm25, copies, text."""
    words: tuple[str, ...]
    unknown: tuple[str, ...]
    """Words of the query that have no vector. Keyword search still uses them."""


@explains_arguments
def search(index: DocumentIndex, query: str, top: int = 10) -> Search:
    """The best texts by cosine, and by BM25. Copies of one text are listed once."""
    at_least(1, top=top)
    words = split_words(query, index.corpus.settings, index.embedding.rows)
    if not 0 < len(words) <= LONGEST_QUERY:
        raise LabError(f"A query needs from 1 to {LONGEST_QUERY:,} words, not {len(words):,}.")
    [vector] = average_words(index.embedding, [words])
    rows = word_terms(index.embedding, words)[1]
    unknown = tuple(dict.fromkeys(word for word, row in zip(words, rows, strict=True) if row < 0))
    wanted = mask_of(index.corpus, words)
    cosines, bm25 = index.vectors @ vector, _bm25(index, wanted)
    by_meaning = _best(index, cosines, top, "cosine", wanted)
    by_meaning.insert(3, "shares_a_word", bm25[by_meaning.index] > 0)
    return Search(by_meaning, _best(index, bm25, top, "bm25", wanted), tuple(words), unknown)


def mask_of(corpus: Corpus, words: Sequence[str]) -> np.ndarray:
    """For each word of the corpus, whether it is one of these."""
    mask = np.zeros(len(corpus.words), bool)
    mask[[i for word in words if (i := find_id(corpus, word)) is not None]] = True
    return mask


def hit_passages(index: DocumentIndex, hits: pd.DataFrame, words: Sequence[str]) -> list[Passage]:
    """A table of hits as short passages, each around the rarest of the query's words in it."""
    measure, rules = hits.columns[1], index.corpus.settings
    ids = [find_id(index.corpus, word) or 0 for word in words]  # A higher id is a rarer word.
    passages = []
    for source, score, copies, text in hits[["source", measure, "copies", "text"]].to_numpy():
        note = f"{source} · {measure} {score:.2f}" + f" · {copies:,} copies" * (copies > 1)
        rarest = sorted(find_marks(text, words, rules), key=lambda mark: -ids[mark[2]])[:1]
        passages.append(_marked(index, excerpt(Passage(text, note, tuple(rarest)), 300), words))
    return passages


def whole_passage(index: DocumentIndex, text: int, words: Sequence[str] = ()) -> Passage:
    """One document or passage in full, with the words marked."""
    texts = np.array([text])
    [whole], [source] = full_texts(index, texts), document_ids(index, texts)
    return _marked(index, Passage(whole, source), words)


def _marked(index: DocumentIndex, passage: Passage, words: Sequence[str]) -> Passage:
    marks = find_marks(passage.text, words, index.corpus.settings)
    return replace(passage, marks=tuple((start, end, 0) for start, end, _ in marks))


def _bm25(index: DocumentIndex, wanted: np.ndarray, k: float = 1.2, b: float = 0.75) -> np.ndarray:
    corpus, bounds = index.corpus, index.bounds
    lengths = np.diff(bounds)
    places = np.flatnonzero(wanted[corpus.ids])
    keys = (np.searchsorted(bounds, places, "right") - 1) * len(wanted) + corpus.ids[places]
    keys, uses = np.unique(keys, return_counts=True)
    texts, terms = np.divmod(keys, len(wanted))
    holders = np.bincount(terms)[terms]
    rarity = np.log1p((len(lengths) - holders + 0.5) / (holders + 0.5))
    saturated = uses * (k + 1) / (uses + k * (1 - b + b * lengths[texts] / lengths.mean()))
    return np.bincount(texts, rarity * saturated, len(lengths))


def _best(
    index: DocumentIndex, scores: np.ndarray, top: int, name: str, wanted: np.ndarray
) -> pd.DataFrame:
    corpus, bounds = index.corpus, index.bounds
    matched = np.flatnonzero(scores > 0)
    copies: dict[bytes, list[int]] = {}
    lowest = -np.inf
    for text in matched[np.argsort(-scores[matched], kind="stable")]:
        if scores[text] < lowest:
            break
        key = corpus.ids[bounds[text] : bounds[text + 1]].tobytes()
        if key in copies or len(copies) < top:
            copies.setdefault(key, []).append(text)
        if len(copies) == top and lowest < -1:
            lowest = scores[text] - 1e-6  # further copies can only follow at the same score
    texts = np.array([same[0] for same in copies.values()], np.int64)
    columns = {
        "source": document_ids(index, texts),
        name: scores[texts].astype(float),
        "copies": [len(same) for same in copies.values()],
        "text": [_excerpt(index, text, wanted) for text in texts],
    }
    return pd.DataFrame(columns, index=texts)


def _excerpt(index: DocumentIndex, text: int, wanted: np.ndarray) -> str:
    """The whole of a short text; of a long one, the part around its rarest wanted word."""
    corpus = index.corpus
    first, last = index.starts[text : text + 2]
    bounds = corpus.sentence_starts[first : last + 1]
    ids = corpus.ids[bounds[0] : bounds[-1]]
    hit = int(np.where(wanted[ids], ids, -1).argmax())  # A higher id is a rarer word.
    skipped = max(0, np.searchsorted(bounds, bounds[0] + hit - 200, "right") - 1)
    sentences = corpus.passages[first + skipped : last][:LONGEST_EXCERPT].to_pylist()
    whole = "… " * bool(skipped) + " ".join(" ".join(sentences).split())
    rarest = [corpus.words[ids[hit]]] if wanted[ids[hit]] else []
    marks = find_marks(whole[:LONGEST_SEARCHED], rarest, corpus.settings)
    return excerpt(Passage(whole, "", marks), LONGEST_EXCERPT).text
