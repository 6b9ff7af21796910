"""The corpus settings that act on words already read: filter, duplicates, phrases, stop words."""

from dataclasses import replace

import numpy as np

from w2vlab.arrays import offsets
from w2vlab.errors import LabError
from w2vlab.text.corpus import Corpus, select_documents, select_sentences
from w2vlab.text.metadata import listed, matching_documents
from w2vlab.text.phrases import merge_phrases
from w2vlab.text.strings import repeats_of_runs
from w2vlab.text.words import stop_words_of


def refined(corpus: Corpus) -> Corpus:
    """Apply the corpus's own settings, and count what each did in its report."""
    settings = corpus.settings
    if settings.where and settings.where.strip():
        corpus = _filtered(corpus, settings.where)
    if settings.drop_duplicates:
        corpus = _keeping(corpus, ~repeated_documents(corpus), "duplicate_documents")
    if settings.phrases:
        corpus = merge_phrases(corpus)
    if settings.stop_words:
        corpus = _without_stop_words(corpus)
    return corpus


def repeated_documents(corpus: Corpus) -> np.ndarray:
    """Which documents have the same words as an earlier one."""
    firsts = repeats_of_runs(corpus.ids, corpus.sentence_starts[corpus.document_starts])
    return firsts != np.arange(corpus.document_count)


def _filtered(corpus: Corpus, where: str) -> Corpus:
    matching = matching_documents(corpus, where)
    if not matching.any():
        named = [column for column in corpus.metadata if column.lower() in where.lower()]
        values = "".join(f" {column} holds {listed(corpus.metadata[column])}." for column in named)
        raise LabError(f'No document matches the filter "{where}".{values}')
    return _keeping(corpus, matching, "filtered_documents")


def _keeping(corpus: Corpus, documents: np.ndarray, counted_as: str) -> Corpus:
    if documents.all():
        return corpus
    dropped: dict = {counted_as: int(np.count_nonzero(~documents))}
    kept = select_documents(corpus, np.flatnonzero(documents))
    return replace(kept, report=replace(corpus.report, **dropped))


def _without_stop_words(corpus: Corpus) -> Corpus:
    unwanted = stop_words_of(corpus.settings)
    keep = np.array([word not in unwanted for word in corpus.words])[corpus.ids]
    if not keep.any():
        raise LabError("No words are left: every word of the text is a stop word.")
    lengths = np.add.reduceat(keep, corpus.sentence_starts[:-1], dtype=np.int32)
    report = replace(corpus.report, stop_words_dropped=len(keep) - int(lengths.sum()))
    thinned = replace(corpus, ids=corpus.ids[keep], sentence_starts=offsets(lengths), report=report)
    return select_sentences(thinned, np.flatnonzero(lengths))
