"""The senses of a word: attend over each real use, then cluster what the word saw."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from w2vlab.analysis.clusters import k_means
from w2vlab.analysis.context.attention import attend
from w2vlab.analysis.documents.averaging import average_direction, rarity_weights, rows_of
from w2vlab.analysis.neighbours import best_rows
from w2vlab.analysis.projection import fit_projection, project
from w2vlab.analysis.shares import shares_by
from w2vlab.arrays import unit
from w2vlab.errors import LabError
from w2vlab.progress import Progress, silent
from w2vlab.results import Result
from w2vlab.text.concordance import Passage, Uses, find_uses, passages_of
from w2vlab.text.cooccurrence import both_sides, contexts_at
from w2vlab.text.corpus import Corpus
from w2vlab.vectors.embedding import Embedding, RunLike, embedding_of, vector_of

REACH = 20
SHARPNESS = 3.0
MOST_USES = 5_000
MOST_SENSES = 6
FEWEST_USES_A_SENSE = 3
WEAK_SEPARATION = 0.6
_BATCH = 250


@dataclass(frozen=True, eq=False)
class Sense(Result):
    name: str
    uses: int
    share: float
    words: tuple[str, ...]
    """Those that draw attention in this sense and not in the others."""
    passages: tuple[Passage, ...]
    """The most typical first."""


@dataclass(frozen=True, eq=False, repr=False)
class Senses(Result):
    word: str
    senses: tuple[Sense, ...]
    """The commonest first."""
    uses: pd.DataFrame
    """sense (an index into `senses`), cosine to it, x, y, position, sentence, document."""
    total_uses: int
    """More than were clustered if they were sampled, or some had no known word beside them."""
    separation: float
    """One minus the cosine of the two closest senses. Clustering splits any word, if weakly."""

    def __repr__(self) -> str:
        return f"Senses({self.word!r}: {'; '.join(sense.name for sense in self.senses)})"

    def _table(self) -> pd.DataFrame:
        rows = [(", ".join(sense.words), sense.uses, sense.share) for sense in self.senses]
        return pd.DataFrame(rows, columns=["words", "uses", "share"])


def find_senses(
    embedding: Embedding | RunLike,
    corpus: Corpus,
    word: str,
    senses: int = 2,
    *,
    plain_average: bool = False,
    seed: int = 0,
    progress: Progress = silent,
) -> Senses:
    """Sort the uses of a word into senses. `plain_average` gives the baseline, without attention.

    The word is the query, and the other words of its sentence, up to 20 on each side, are keys
    and values. Rare and nearby words get a head start in the scores.
    """
    embedding = embedding_of(embedding)
    if not 2 <= senses <= MOST_SENSES:
        raise LabError(f"senses must be from 2 to {MOST_SENSES}, not {senses}.")
    uses = find_uses(corpus, word)
    chosen = np.sort(np.random.default_rng(seed).permutation(len(uses))[:MOST_USES])
    company = _company(embedding, corpus, uses, chosen)
    has_company = (company >= 0).any(axis=1)
    chosen, company = chosen[has_company], company[has_company]
    spelling = corpus.words[corpus.ids[uses.positions[0]]]
    query = unit(vector_of(embedding, spelling))
    different = len(np.unique(np.sort(company, axis=1), axis=0))
    if different < FEWEST_USES_A_SENSE * senses:
        raise LabError(
            f'{senses} senses need {FEWEST_USES_A_SENSE * senses} different uses of "{spelling}" '
            f"beside known words; this text has {different}."
        )
    vectors, weights = _attended(embedding, query, company, plain_average, progress)
    table, separation = _clustered(vectors, senses, seed)
    table = table.assign(
        position=uses.positions[chosen],
        sentence=uses.sentences[chosen],
        document=uses.documents[chosen],
    )
    described = tuple(
        _described(embedding, corpus, spelling, table, sense, company, weights)
        for sense in range(table.sense.max() + 1)
    )
    return Senses(spelling, described, table, len(uses), separation)


def uses_table(senses: Senses, corpus: Corpus) -> pd.DataFrame:
    """Each use with its sense, its source and its sentence, in reading order."""
    uses = senses.uses
    sentences = corpus.passages.take(uses.sentence.to_numpy()).to_pylist()
    return pd.DataFrame(
        {
            "sense": [senses.senses[sense].name for sense in uses.sense],
            "cosine": uses.cosine,
            "source": [corpus.sources[document] for document in uses.document],
            "sentence": [" ".join(sentence[:2_000].split()) for sentence in sentences],
        }
    )


def _company(embedding: Embedding, corpus: Corpus, uses: Uses, chosen: np.ndarray) -> np.ndarray:
    """The rows of the words around each use, (uses, 2 * reach), or -1 where there is none."""
    some = Uses(uses.positions[chosen], uses.sentences[chosen], uses.documents[chosen])
    ids = contexts_at(corpus, some.positions, both_sides(REACH))
    distinct, which = np.unique(ids, return_inverse=True)
    rows = rows_of(embedding, [corpus.words[i] for i in distinct.tolist()])[which]
    return np.where((ids >= 0) & (ids != corpus.ids[uses.positions[0]]), rows, -1)


def _attended(
    embedding: Embedding, query: np.ndarray, company: np.ndarray, plain: bool, progress: Progress
) -> tuple[np.ndarray, np.ndarray]:
    """A unit vector for each use, and the weight that each word of its company got."""
    centre = np.float32(0) if plain else average_direction(embedding)
    head_start = (
        0
        if plain
        else np.log(rarity_weights(embedding)[company] / np.sqrt(np.abs(both_sides(REACH))))
    )
    bias = np.where(company >= 0, head_start, -np.inf)[:, None]  # (uses, 1, 2 * reach)
    queries, vectors, weights = unit(query - centre)[None], [], []
    for first in range(0, len(company), _BATCH):
        progress(0.5 * first / len(company), None)
        some = slice(first, first + _BATCH)
        keys = unit(embedding.units[company[some]] - centre)  # (batch, 2 * reach, dim)
        step = attend(queries, keys, keys, 0 if plain else SHARPNESS, bias[some])
        vectors.append(unit(step.output[:, 0]))
        weights.append(step.weights[:, 0])
    return np.vstack(vectors), np.vstack(weights)


def _clustered(vectors: np.ndarray, senses: int, seed: int) -> tuple[pd.DataFrame, float]:
    sense, centres = k_means(vectors, senses, seed)
    if len(centres) < senses:
        raise LabError(f"These vectors are too alike to tell {senses} senses apart.")
    separation = 1 - float((centres @ centres.T)[np.triu_indices(len(centres), 1)].max())
    x, y = project(fit_projection(vectors), vectors).T
    cosine = np.einsum("ud,ud->u", vectors, centres[sense])
    return pd.DataFrame({"sense": sense, "cosine": cosine, "x": x, "y": y}), separation


def _described(
    embedding: Embedding,
    corpus: Corpus,
    word: str,
    table: pd.DataFrame,
    sense: int,
    company: np.ndarray,
    weights: np.ndarray,
) -> Sense:
    mine = (table.sense == sense).to_numpy()
    here, elsewhere = (
        np.bincount(company[some].clip(0).ravel(), weights[some].ravel(), len(embedding))
        / some.sum()
        for some in (mine, ~mine)
    )
    lead = (here - elsewhere) * (here / (here + elsewhere + 1e-12)) ** 2
    words = tuple(embedding.words[row] for row in best_rows(lead, 8) if lead[row] > 0)
    typical = table[mine].sort_values("cosine", ascending=False).drop_duplicates("sentence")
    passages = passages_of(corpus, typical.drop_duplicates("cosine").sentence[:5], [word])
    name = f"{sense + 1}: {', '.join(words[:3])}" if words else f"sense {sense + 1}"
    return Sense(name, int(mine.sum()), float(mine.mean()), words, tuple(passages))


def sense_shares(senses: Senses, corpus: Corpus, column: str) -> pd.DataFrame:
    """A row for each group of documents: each sense's share of its uses, then how many there are.

    Many numbers are put in ranges, ISO dates in months or years, and rare values together.
    """
    names, uses = [sense.name for sense in senses.senses], senses.uses
    return shares_by(corpus, column, uses.document, uses.sense, names, "uses")
