"""Building on other vectors: borrowing from pretrained ones, or continuing an earlier run.

The text is first trained on alone. Those vectors are carried into the source's space, and each
word is then a blend of the text's vector and the source's. The more the text uses it, the more of
it is the text's.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from w2vlab.arrays import centred, freeze_in_place, procrustes, ridge, unit
from w2vlab.cache import key_of
from w2vlab.errors import LabError
from w2vlab.parallel import cancellable
from w2vlab.progress import Progress, part
from w2vlab.text.cooccurrence import count_cooccurrences, ppmi
from w2vlab.text.corpus import Corpus
from w2vlab.text.language import language_of
from w2vlab.text.stream import stream_of, vocabulary_size
from w2vlab.training.run import Run
from w2vlab.training.settings import Settings
from w2vlab.training.word2vec.sampling import window_weights
from w2vlab.training.word2vec.settings import FROM_THE_TEXT
from w2vlab.vectors.embedding import Borrowed, Embedding, embedding_of, find_row
from w2vlab.vectors.formats.reading import read_vectors
from w2vlab.vectors.pretrained import PRETRAINED, pretrained
from w2vlab.words.languages import LANGUAGES

EVEN_AT = 50
"""A word that the text uses this often is half the text's, and half the borrowed vectors'."""
FEWEST_SHARED = 20


@dataclass(frozen=True, eq=False)
class Start:
    """Vectors to build on. A Run is continued, and any other vectors are borrowed from."""

    key: str
    """What the setting `start` holds for them."""
    name: str
    model: Run | Embedding

    @property
    def embedding(self) -> Embedding:
        return embedding_of(self.model)


def start_in(chosen: Mapping[str, Any]) -> Start | None:
    """The vectors that these settings build on, opened; None if they use the text alone."""
    given = chosen.get("start")
    return None if isinstance(given, str | None) and given in FROM_THE_TEXT else open_start(given)


def open_start(given: object) -> Start:
    """From a Run, an Embedding, the name of pretrained vectors or the path of a vector file."""
    if isinstance(given, Start):
        return given
    if not isinstance(given, Run):
        given = getattr(given, "embedding", given)  # as what read_vectors returns holds one
    if isinstance(given, Run | Embedding):
        name = "an earlier run" if isinstance(given, Run) else "given vectors"
        return Start(key_of([name, embedding_of(given)])[:16], name, given)
    if isinstance(given, str) and given in PRETRAINED:
        return Start(given, PRETRAINED[given].label, pretrained(given))
    if isinstance(given, str | Path) and given and Path(given).exists():
        return replace(open_start(read_vectors(given).embedding), name=str(given))
    raise LabError(
        f"There is nothing called {str(given)[:60]!r} to start from. Give auto, counts, random, "
        f"{', '.join(PRETRAINED)}, a run, vectors or a vector file."
    )


def check_start(start: Start, corpus: Corpus, settings: Settings) -> None:
    """Refuse, before any training, vectors that cannot be built on."""
    dim = start.embedding.dim
    if settings.dim > dim or (settings.dim < dim and isinstance(start.model, Run)):
        fewer = "" if isinstance(start.model, Run) else " or fewer"
        raise LabError(
            f"To build on {start.name}, choose {dim} dimensions{fewer}, not {settings.dim}."
        )
    words = corpus.words[: min(5000, vocabulary_size(corpus, settings.min_count))]
    if (shared := sum(word in start.embedding for word in words)) < FEWEST_SHARED:
        raise LabError(
            f"This text shares only {shared} words with {start.name}, and building on other "
            f"vectors takes {FEWEST_SHARED}. Are both in the same language?"
        )
    # Two languages share hundreds of spellings, such as "die" and "war", but not their meanings.
    ours, theirs = (LANGUAGES.get(language_of(each)) for each in (corpus, start.embedding))
    mostly_known = np.mean([word in start.embedding for word in words[:200]]) > 0.5
    if ours and theirs and ours != theirs and not mostly_known:
        raise LabError(
            f"This text is in {ours}, and {start.name} in {theirs}. Start from "
            f"multilingual, or from vectors for {ours}."
        )
    if isinstance(start.model, Run) and start.embedding.keep_case != corpus.settings.keep_case:
        raise LabError(
            f"To continue {start.name}, read this text as that run's was read: with keep_case "
            f"{'on' if start.embedding.keep_case else 'off'}."
        )


def build_on(
    start: Start, own: Embedding, corpus: Corpus, settings: Settings, progress: Progress
) -> Embedding:
    """Blend the vectors that were trained on the text alone with the start's."""
    source, continued = start.embedding, isinstance(start.model, Run)
    found = [source.rows.get(w) if continued else find_row(source, w) for w in own.words]
    rows = np.array([-1 if row is None else row for row in found])
    known, uses = rows >= 0, corpus.counts[: len(own)]
    theirs = np.zeros((len(own), settings.dim), np.float32)
    theirs[known] = _reduced(source.units[rows[known]], settings.dim)
    # All words share a mean direction, which says nothing of any one. It is put back at the end.
    mean = theirs[known].mean(axis=0)
    offsets = (theirs - mean) * known[:, None]
    lengths = np.linalg.norm(offsets, axis=1, keepdims=True)
    lengths[~known] = np.median(lengths[known])

    stream, weights = stream_of(corpus, settings.min_count), window_weights(settings.window)
    counts = count_cooccurrences(stream, weights, part(progress, 0, 0.4), settings.threads)
    contexts = cancellable(lambda: ppmi(counts, 0.75), part(progress, 0.4, 0.5))
    contexts.setdiag(0)
    around = cancellable(lambda: contexts @ unit(offsets), part(progress, 0.5, 0.7))
    alone, carried = cancellable(
        lambda: _carried(centred(own.vectors), centred(around), unit(offsets), uses * known),
        part(progress, 0.7, 1),
    )

    if continued:
        assert source.counts is not None
        earlier = np.where(known, source.counts[rows], 0)
        # A text that has every earlier word at least as often includes the earlier text.
        includes = known.sum() == len(source) and (uses >= earlier).all()
        totals = uses if includes else uses + earlier
        shares = uses / (uses + earlier)
    else:
        totals, shares = uses, np.where(known, uses / (uses + EVEN_AT), 1)
    blend = unit(shares[:, None] * carried + (1 - shares[:, None]) * unit(offsets))
    vectors = (mean + lengths * blend).astype(np.float32)
    subwords = own.subwords and replace(
        own.subwords, vectors=own.subwords.vectors @ ridge(own.vectors, vectors, penalty=1e-3)
    )
    borrowed = Borrowed(start.name, continued, shares.astype(np.float32), alone, theirs)
    result = replace(own, vectors=vectors, counts=totals, subwords=subwords, borrowed=borrowed)
    return _with_earlier_words(result, source, uses) if continued else result


def _reduced(units: np.ndarray, dim: int) -> np.ndarray:
    """The vectors as they are or, if they are longer than `dim`, their leading directions."""
    if units.shape[1] == dim:
        return units
    return unit(units @ np.linalg.eigh(units.T @ units)[1][:, : -dim - 1 : -1])


def _carried(
    own: np.ndarray, around: np.ndarray, theirs: np.ndarray, uses: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The text's own vectors in the source's space, and a better guess from the same uses.

    The guess averages two estimates. One turns the text's own vectors onto the source's, and so
    keeps their cosines (orthogonal Procrustes). The other is a ridge regression from those, and
    from the source's vectors of the words `around` ("à la carte": Khodak and others, 2018). A word
    is left out of its own regression, or what the source knows of it would pass for the text's.
    """
    weights = np.log1p(uses, dtype=np.float32)[:, None]
    turned = own @ procrustes(own * weights, theirs)

    features = np.hstack([own, around])
    gram = ((features * weights).T @ features).astype(np.float64)
    gram += np.eye(len(gram)) * 0.5 * gram.diagonal().mean()
    solved = features @ np.linalg.inv(gram).astype(np.float32)
    leverage = weights * np.vecdot(solved, features)[:, None]
    regressed = solved @ ((features * weights).T @ theirs) - leverage * theirs
    return turned, unit(turned + 1.5 * centred(regressed))


def _with_earlier_words(now: Embedding, earlier: Embedding, uses: np.ndarray) -> Embedding:
    """Add the words that only the earlier run has, as they were, and order all by count."""
    assert now.counts is not None
    assert now.borrowed is not None
    assert earlier.counts is not None
    kept = [row for row, word in enumerate(earlier.words) if word not in now.rows]
    words, units = [*now.words, *(earlier.words[row] for row in kept)], earlier.units[kept]
    counts = np.append(now.counts, earlier.counts[kept])
    order = np.argsort(-counts, kind="stable")

    def joined(own: np.ndarray, added: np.ndarray) -> np.ndarray:
        return freeze_in_place(np.concatenate([own, added])[order])

    borrowed = replace(
        now.borrowed,
        shares=joined(now.borrowed.shares, np.zeros(len(kept), np.float32)),
        text_vectors=joined(now.borrowed.text_vectors, np.zeros_like(units)),
        source_vectors=joined(now.borrowed.source_vectors, units),
        text_counts=joined(uses, np.zeros(len(kept), np.int64)),
    )
    return replace(
        now,
        words=tuple(words[row] for row in order),
        vectors=joined(now.vectors, units),
        counts=counts[order],
        rare={word: count for word, count in now.rare.items() if word not in earlier.rows},
        borrowed=borrowed,
    )
