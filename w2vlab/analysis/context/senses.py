"""The senses of a word: attend over each real use, then cluster what the word saw."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from w2vlab.analysis.borrowing import text_alone
from w2vlab.analysis.clusters import k_means
from w2vlab.analysis.context.attention import attend
from w2vlab.analysis.context.splits import LEVEL, PEERS, SAMPLE, count_senses, whitening
from w2vlab.analysis.documents.averaging import average_direction, rarity_weights, rows_of
from w2vlab.analysis.documents.shares import shares_by
from w2vlab.analysis.neighbours import best_rows
from w2vlab.analysis.projection import fit_projection, project
from w2vlab.arguments import explains_arguments
from w2vlab.arrays import unit
from w2vlab.errors import LabError
from w2vlab.progress import Progress, part, silent
from w2vlab.prose import counted, p_text
from w2vlab.results import Result
from w2vlab.text.concordance import Passage, find_uses, passages_of
from w2vlab.text.cooccurrence import both_sides, contexts_at
from w2vlab.text.corpus import Corpus
from w2vlab.text.language import function_words
from w2vlab.vectors.embedding import Embedding, RunLike, embedding_of, vector_of

REACH = 20
SHARPNESS = 3.0
MOST_USES = 5_000
MOST_SENSES = 6
FEWEST_USES_A_SENSE = 3
_BATCH = 250
_DRAWN = SAMPLE * 5 // 4
"""Of a peer's uses, so that a whole sample is left once repeats are dropped."""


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
    """One minus the cosine of the two closest senses; 0 for a single sense."""
    supported: int
    """How many senses the text supports, whatever number was asked for."""
    p_value: float
    """The share of the text's other words that split as clearly. NaN if too few to tell."""
    methods: str

    @property
    def summary(self) -> str:
        if np.isnan(self.p_value):
            finding = f'This text is too small to test whether "{self.word}" has several senses.'
        else:
            how = (
                "more clearly than those of nearly all"
                if self.supported > 1
                else "no more clearly than those of"
            )
            finding = (
                f'The text supports {counted(self.supported, "sense")} of "{self.word}": its uses '
                f"split {how} other words "
                f"({p_text(self.p_value)})."
            )
        if len(self.senses) > self.supported:
            finding += f" The {len(self.senses)} groups that were asked for may be mere topics."
        return finding

    def __repr__(self) -> str:
        return f"Senses({self.word!r}: {'; '.join(sense.name for sense in self.senses)})"

    def _table(self) -> pd.DataFrame:
        rows = [(", ".join(sense.words), sense.uses, sense.share) for sense in self.senses]
        return pd.DataFrame(rows, columns=["words", "uses", "share"])


@explains_arguments
def find_senses(
    embedding: Embedding | RunLike,
    corpus: Corpus,
    word: str,
    senses: int | None = None,
    *,
    plain_average: bool = False,
    seed: int = 0,
    progress: Progress = silent,
) -> Senses:
    """Sort the uses of a word into as many senses as the text supports, or into `senses`.

    The word is the query, and the other words of its sentence, up to 20 on each side, are keys
    and values. Rare and nearby words get a head start in the scores. `plain_average` gives the
    baseline, without attention.
    """
    embedding = text_alone(embedding_of(embedding))
    if senses is not None and not 1 <= senses <= MOST_SENSES:
        raise LabError(f"senses must be from 1 to {MOST_SENSES}, not {senses}.")
    uses = find_uses(corpus, word)
    random = np.random.default_rng(seed)
    own = int(corpus.ids[uses.positions[0]])
    spelling = corpus.words[own]
    rows = np.append(rows_of(embedding, corpus.words), -1)
    chosen = np.sort(random.permutation(len(uses))[:MOST_USES])
    contexts = _contexts(corpus, rows, uses.positions[chosen])
    known = (contexts >= 0).any(axis=1)
    chosen, contexts = chosen[known], contexts[known]
    query = unit(vector_of(embedding, spelling))
    different = random.permutation(_first_of_each(contexts))
    if len(different) < (needed := FEWEST_USES_A_SENSE * (senses or 1)):
        raise LabError(
            f"Finding {counted(senses, 'sense') if senses else 'senses'} takes {needed} different "
            f'uses of "{spelling}" beside known words; this text has {len(different)}.'
        )
    attention = _Attention(embedding, plain_average)
    vectors, weights = attention.over(query, contexts, part(progress, 0, 0.4))
    peers: list[np.ndarray] = []
    for row, around in _peers(corpus, rows, own, random):
        progress(0.4 + 0.5 * len(peers) / PEERS, None)
        peers.append(attention.over(embedding.units[row], around)[0])
    whiten = whitening(peers, embedding.dim)
    tested, *peers = (unit(each @ whiten) for each in (vectors[different], *peers))
    supported, p_value = count_senses(tested, peers, MOST_SENSES, seed)
    table, separation = _clustered(vectors, senses or supported, seed)
    table = table.assign(
        position=uses.positions[chosen],
        sentence=uses.sentences[chosen],
        document=uses.documents[chosen],
    )
    described = tuple(
        _described(embedding, corpus, spelling, table, sense, contexts, weights)
        for sense in range(table.sense.max() + 1)
    )
    methods = (
        f'Each of {len(table):,} uses of "{spelling}" was described by the '
        f"{'plain' if plain_average else 'attention-weighted'} average of the vectors of up to "
        f"{REACH} words on each side in its sentence. A sense was added while any cluster of "
        f"uses split in two more clearly than {1 - LEVEL:.0%} of equal samples from "
        f"{len(peers)} other words of the text (less outliers), after shrinking the directions "
        f"in which all of those vary. That supported {counted(supported, 'sense')} (seed {seed})."
    )
    if len(described) > 1:
        methods += f" k-means then made {len(described)} clusters{', as asked' * bool(senses)}."
    return Senses(spelling, described, table, len(uses), separation, supported, p_value, methods)


@explains_arguments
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


def _contexts(corpus: Corpus, rows: np.ndarray, positions: np.ndarray) -> np.ndarray:
    """The rows of the other words around each use, (uses, 2 * reach), or -1 where there is none."""
    ids = contexts_at(corpus, positions, both_sides(REACH))
    return np.where(ids != corpus.ids[positions, None], rows[ids], -1)


def _first_of_each(contexts: np.ndarray) -> np.ndarray:
    """The uses that have a context and repeat no earlier one. Repetition would pass for a sense."""
    first = {
        row.tobytes(): use for use, row in reversed(list(enumerate(contexts))) if row.max() >= 0
    }
    return np.sort(np.array(list(first.values()), int))


def _peers(
    corpus: Corpus, rows: np.ndarray, own: int, random: np.random.Generator
) -> Iterator[tuple[int, np.ndarray]]:
    """The rarest content words that give a sample like this one's: rows and different contexts.

    The commonest words have no topic of their own, and make a poor measure for those that have.
    """
    full, fair = (int(np.sum(corpus.counts >= each)) for each in (_DRAWN, _DRAWN // 4))
    last = min(max(own, full, min(fair, 5 * PEERS), PEERS), len(corpus.words) - 1)
    grammar = function_words(corpus)
    known = [i for i in range(last, max(-1, last - 5 * PEERS), -1) if i != own and rows[i] >= 0]
    peers = sorted(known, key=lambda i: corpus.words[i] in grammar)[:PEERS]
    positions = np.flatnonzero(np.isin(corpus.ids, peers, kind="table"))
    ids = corpus.ids[positions]
    for peer in peers:
        contexts = _contexts(corpus, rows, random.permutation(positions[ids == peer])[:_DRAWN])
        if len(different := _first_of_each(contexts)[:SAMPLE]):
            yield rows[peer], contexts[different]


class _Attention:
    def __init__(self, embedding: Embedding, plain: bool) -> None:
        self.units, self.plain = embedding.units, plain
        self.centre = np.float32(0) if plain else average_direction(embedding)
        self.rarity = rarity_weights(embedding)

    def over(
        self, query: np.ndarray, contexts: np.ndarray, progress: Progress = silent
    ) -> tuple[np.ndarray, np.ndarray]:
        """A unit vector for each use, and the weight that each word of its context got."""
        nearness = 1 / np.sqrt(np.abs(both_sides(REACH)), dtype=np.float32)
        head_start = 0 if self.plain else np.log(self.rarity[contexts] * nearness)
        bias = np.where(contexts >= 0, head_start, -np.inf)[:, None]  # (uses, 1, 2 * reach)
        queries, vectors, weights = unit(query - self.centre)[None], [], []
        for first in range(0, len(contexts), _BATCH):
            progress(first / len(contexts), None)
            some = slice(first, first + _BATCH)
            keys = unit(self.units[contexts[some]] - self.centre)  # (batch, 2 * reach, dim)
            step = attend(queries, keys, keys, 0 if self.plain else SHARPNESS, bias[some])
            vectors.append(unit(step.output[:, 0]))
            weights.append(step.weights[:, 0])
        return np.vstack(vectors), np.vstack(weights)


def _clustered(vectors: np.ndarray, senses: int, seed: int) -> tuple[pd.DataFrame, float]:
    sense, centres = k_means(vectors, senses, seed)
    if len(centres) < senses:
        raise LabError(f"These vectors are too alike to tell {senses} senses apart.")
    closest = (centres @ centres.T)[np.triu_indices(senses, 1)].max() if senses > 1 else 1
    x, y = project(fit_projection(vectors), vectors).T
    cosine = np.einsum("ud,ud->u", vectors, centres[sense])
    return pd.DataFrame({"sense": sense, "cosine": cosine, "x": x, "y": y}), 1 - float(closest)


def _described(
    embedding: Embedding,
    corpus: Corpus,
    word: str,
    table: pd.DataFrame,
    sense: int,
    contexts: np.ndarray,
    weights: np.ndarray,
) -> Sense:
    mine = (table.sense == sense).to_numpy()
    here, elsewhere = (
        np.bincount(contexts[some].clip(0).ravel(), weights[some].ravel(), len(embedding))
        / max(1, some.sum())
        for some in (mine, ~mine)
    )
    lead = (here - elsewhere) * (here / (here + elsewhere + 1e-12)) ** 2
    words = tuple(embedding.words[row] for row in best_rows(lead, 8) if lead[row] > 0)
    typical = table[mine].sort_values("cosine", ascending=False).drop_duplicates("sentence")
    passages = passages_of(corpus, typical.drop_duplicates("cosine").sentence[:5], [word])
    name = f"{sense + 1}: {', '.join(words[:3])}" if words else f"sense {sense + 1}"
    return Sense(name, int(mine.sum()), float(mine.mean()), words, tuple(passages))


@explains_arguments
def sense_shares(senses: Senses, corpus: Corpus, column: str) -> pd.DataFrame:
    """A row for each group of documents: each sense's share of its uses, then how many there are.

    Many numbers are put in ranges, ISO dates in months or years, and rare values together.
    """
    names, uses = [sense.name for sense in senses.senses], senses.uses
    return shares_by(corpus, column, uses.document, uses.sense, names, "uses")
