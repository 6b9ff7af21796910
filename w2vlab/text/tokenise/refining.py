"""The settings that act on words already read, from the filter to the stop words."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from w2vlab.arrays import offsets
from w2vlab.errors import LabError
from w2vlab.prose import listed
from w2vlab.text.arrow import repeats_of_runs
from w2vlab.text.corpus import Corpus, by_frequency, select_documents, select_sentences
from w2vlab.text.doubts import boilerplate, doubts_about
from w2vlab.text.metadata.filters import matching_documents
from w2vlab.text.metadata.old_filters import matching_by_old_rules
from w2vlab.text.metadata.source_rows import blank_rows_after, matching_blank_rows
from w2vlab.words.languages import LANGUAGES, has_lemmas, stop_list
from w2vlab.words.rules import lemma


def refined(corpus: Corpus) -> Corpus:
    """Apply the corpus's own settings, and count what each did in its report."""
    settings = corpus.settings
    if settings.where and settings.where.strip():
        corpus = _filtered(corpus, settings.where)
    if settings.drop_duplicates:
        corpus = _keeping(corpus, ~repeated_documents(corpus), "duplicate_documents")
    if settings.drop_boilerplate:
        corpus = _without_boilerplate(corpus)
    corpus = replace(corpus, report=replace(corpus.report, doubts=doubts_about(corpus)))
    if settings.lemmas:
        corpus = _as_lemmas(corpus)
    if settings.phrases:
        corpus = merge_phrases(corpus)
    if settings.stop_words or settings.drop_function_words:
        corpus = _without_stop_words(corpus)
    return corpus


def repeated_documents(corpus: Corpus) -> np.ndarray:
    """Which documents have the same words as an earlier one."""
    firsts = repeats_of_runs(corpus.ids, corpus.sentence_starts[corpus.document_starts])
    return firsts != np.arange(corpus.document_count)


def _filtered(corpus: Corpus, where: str) -> Corpus:
    match = matching_by_old_rules if corpus.settings.old_rules else matching_documents
    matching = match(corpus, where)
    if not matching.any():
        named = [column for column in corpus.metadata if column.lower() in where.lower()]
        values = "".join(f" {column} holds {listed(corpus.metadata[column])}." for column in named)
        raise LabError(f'No document matches the filter "{where}".{values}')
    corpus = replace(corpus, blank_rows=matching_blank_rows(corpus, where))
    return _keeping(corpus, matching, "filtered_documents")


def _keeping(corpus: Corpus, documents: np.ndarray, counted_as: str) -> Corpus:
    if documents.all():
        return corpus
    dropped: dict = {counted_as: int(np.count_nonzero(~documents))}
    kept = select_documents(corpus, np.flatnonzero(documents))
    blank = blank_rows_after(corpus, documents)
    return replace(kept, report=replace(corpus.report, **dropped), blank_rows=blank)


def _without_boilerplate(corpus: Corpus) -> Corpus:
    repeated = boilerplate(corpus)
    kept = select_sentences(corpus, np.flatnonzero(~repeated))
    blank = blank_rows_after(
        corpus, ~np.logical_and.reduceat(repeated, corpus.document_starts[:-1]), emptied=True
    )
    report = replace(corpus.report, boilerplate_sentences=int(repeated.sum()))
    return replace(kept, report=report, blank_rows=blank)


def _require(corpus: Corpus, what: str, exists_for: Callable[[str], object]) -> None:
    language = corpus.settings.language_in_force
    if not language:
        raise LabError(f'{what} depend on the language, which is not known. Set "Language".')
    if not exists_for(language):
        raise LabError(f"{what} are not known for {LANGUAGES[language]}, the language in force.")


def _as_lemmas(corpus: Corpus) -> Corpus:
    _require(corpus, "Lemmas", has_lemmas)
    numbers: dict[str, int] = {}
    own = [numbers.setdefault(lemma(word, corpus.settings), len(numbers)) for word in corpus.words]
    words, counts, ids = by_frequency(list(numbers), np.array(own, np.int32)[corpus.ids])
    return replace(corpus, words=words, counts=counts, ids=ids)


def _without_stop_words(corpus: Corpus) -> Corpus:
    if corpus.settings.drop_function_words:
        _require(corpus, "Function words", stop_list)
    unwanted = corpus.settings.left_out
    keep = np.array([word not in unwanted for word in corpus.words])[corpus.ids]
    if not keep.any():
        raise LabError("No words are left: every word of the text is a stop word.")
    lengths = np.add.reduceat(keep, corpus.sentence_starts[:-1], dtype=np.int32)
    report = replace(corpus.report, stop_words_dropped=len(keep) - int(lengths.sum()))
    thinned = replace(corpus, ids=corpus.ids[keep], sentence_starts=offsets(lengths), report=report)
    has_words = np.add.reduceat(lengths, corpus.document_starts[:-1]) > 0
    blank = blank_rows_after(corpus, has_words, emptied=True)
    return replace(select_sentences(thinned, np.flatnonzero(lengths)), blank_rows=blank)


LEAST_COUNT = 5
LEAST_SCORE = 0.5
"""Of normalised PMI (Bouma, 2009): 0 for words that meet by chance, 1 if they are never apart."""

_CHUNK = 1 << 22
_CONNECTORS = frozenset(
    "a an and are as at be been but by for from had has have he i in is it not of on or she shall "
    "that the they this to was we were which will with would you".split()
)


def merge_phrases(corpus: Corpus) -> Corpus:
    """Join each such pair with an underscore. Where two overlap, the first wins."""
    size = len(corpus.words)
    pairs = _phrase_pairs(corpus)
    if not len(pairs):
        return corpus
    places = np.concatenate([at[np.isin(keys, pairs)] for at, keys in _adjacent(corpus)])
    # In a run of overlapping pairs, take every second one.
    run_starts = np.where(np.diff(places, prepend=-2) > 1, places, 0)
    places = places[(places - np.maximum.accumulate(run_starts)) % 2 == 0]

    numbers = {word: number for number, word in enumerate(corpus.words)}
    phrases = [f"{corpus.words[key // size]}_{corpus.words[key % size]}" for key in pairs.tolist()]
    phrase_ids = np.array([numbers.setdefault(phrase, len(numbers)) for phrase in phrases])
    ids = corpus.ids.copy()
    ids[places] = phrase_ids[np.searchsorted(pairs, _keys(corpus, places))]
    words, counts, ids = by_frequency(list(numbers), np.delete(ids, places + 1))
    return replace(
        corpus,
        words=words,
        counts=counts,
        ids=ids,
        sentence_starts=corpus.sentence_starts - np.searchsorted(places, corpus.sentence_starts),
        report=replace(corpus.report, phrases_merged=len(places)),
    )


def _phrase_pairs(corpus: Corpus) -> np.ndarray:
    """The sorted keys of the pairs that score high enough."""
    parts = [np.unique(keys, return_counts=True) for _, keys in _adjacent(corpus)]
    keys, inverse = np.unique(np.concatenate([keys for keys, _ in parts]), return_inverse=True)
    together = np.bincount(inverse, np.concatenate([counts for _, counts in parts]))
    first, second = np.divmod(keys, len(corpus.words))
    total = len(corpus.ids)
    pmi = np.log(together * total / corpus.counts[first] / corpus.counts[second])
    scores = pmi / -np.log(together / total)
    return keys[(together >= LEAST_COUNT) & (scores >= LEAST_SCORE) & (first != second)]


def _adjacent(corpus: Corpus) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """In chunks, the places where two likely words meet inside a sentence, and their keys."""
    language = corpus.settings.language_in_force
    connectors = (language != "en" and stop_list(language)) or _CONNECTORS
    unwanted = corpus.settings.left_out
    likely = np.array([w not in unwanted and w.lower() not in connectors for w in corpus.words])
    likely = (likely & (corpus.counts >= LEAST_COUNT))[corpus.ids]
    meets = likely[:-1] & likely[1:]
    meets[corpus.sentence_starts[1:-1] - 1] = False
    for start in range(0, len(corpus.ids), _CHUNK):
        places = start + np.flatnonzero(meets[start : start + _CHUNK])
        yield places, _keys(corpus, places)


def _keys(corpus: Corpus, places: np.ndarray) -> np.ndarray:
    return corpus.ids[places].astype(np.int64) * len(corpus.words) + corpus.ids[places + 1]
