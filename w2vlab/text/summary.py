"""Tables that show what a corpus holds and how it was read."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd

from w2vlab.progress import Progress, silent
from w2vlab.prose import listed, shortened
from w2vlab.text.arrow import repeats_of_runs
from w2vlab.text.corpus import Corpus, documents_of, sentences_of
from w2vlab.text.metadata.filters import cells_of
from w2vlab.text.report import SYSTEM_FILE, general_notes
from w2vlab.text.tokenise.refining import repeated_documents
from w2vlab.words.languages import DOTLESS_I, ELISIONS, LANGUAGES
from w2vlab.words.rules import spelt

LONGEST_SHOWN = 600
"""Characters of a sentence in a table."""


@dataclass(frozen=True)
class Coverage:
    """What a minimum count keeps."""

    min_count: int
    vocabulary: int
    tokens: int
    seen_once: int
    half: int
    """How many of the commonest words make up half of the text."""


@dataclass(frozen=True)
class Repeats:
    sentences: pd.DataFrame
    share: float
    """Of all words, those in a sentence that has come before."""
    documents: int


def coverage(corpus: Corpus, min_count: int) -> Coverage:
    kept = corpus.counts[corpus.counts >= min_count]
    half = int(np.searchsorted(np.cumsum(corpus.counts), len(corpus.ids) / 2)) + 1
    once = int(np.count_nonzero(corpus.counts == 1))
    return Coverage(min_count, len(kept), int(kept.sum()), once, half)


def kept_and_dropped(corpus: Corpus, min_count: int) -> pd.DataFrame:
    """Where the words and documents went."""
    kept, report = coverage(corpus, min_count), corpus.report
    rows = [
        ("Words kept for training", kept.tokens),
        (f"Words dropped as rare (minimum count {min_count})", len(corpus.ids) - kept.tokens),
        ("Words dropped as stop words", report.stop_words_dropped),
        ("Web addresses left out", report.web_addresses),
        ("Sentences dropped as repeated lines", report.boilerplate_sentences),
        ("Pairs merged into phrases", report.phrases_merged),
        ("Documents kept", corpus.document_count),
        ("Documents dropped by the filter", report.filtered_documents),
        ("Documents dropped as duplicates", report.duplicate_documents),
    ]
    return pd.DataFrame(rows, columns=["what", "count"])


def vocabulary(
    corpus: Corpus, min_count: int, containing: str = "", top: int | None = 2000
) -> pd.DataFrame:
    """The commonest words that hold these letters; all of them if `top` is None."""
    wanted = spelt(containing.strip(), corpus.settings)
    found = islice((rank for rank, word in enumerate(corpus.words) if wanted in word), top)
    ranks = np.fromiter(found, int)
    counts = corpus.counts[ranks]
    return pd.DataFrame(
        {
            "rank": ranks + 1,
            "word": [corpus.words[rank] for rank in ranks],
            "count": counts,
            "per million": np.round(1e6 * counts / len(corpus.ids), 1),
            "kept": counts >= min_count,
        }
    )


def preview(
    corpus: Corpus, start: int = 0, size: int = 50, longest: int | None = LONGEST_SHOWN
) -> pd.DataFrame:
    """Sentences as written beside their words as read, each cut to `longest` characters."""
    numbers = np.arange(start, min(start + size, corpus.sentence_count))
    texts = {
        "as read": [" ".join(words) for words in sentences_of(corpus, start, start + size)],
        "as written": corpus.passages[start : start + size].to_pylist(),
    }
    if longest:
        texts = {name: [shortened(text, longest) for text in each] for name, each in texts.items()}
    return pd.DataFrame({"sentence": numbers + 1, **texts, "source": _sources(corpus, numbers)})


def language_note(corpus: Corpus) -> str:
    """Which language the text was read in, and what followed from that."""
    rules, code = corpus.settings, corpus.settings.language_in_force
    if rules.old_rules:
        return "It was read by the rules of release 0.1.0, which are the same in every language."
    if not code:
        why = "is set to none" if rules.language else "could not be told"
        return f"The language {why}, so no language's own rules were applied."
    effects = {
        "Elided words are split off, so that l' and d' do not make new words.": code in ELISIONS
        and not rules.split_on_spaces,
        "I is the capital of ı, and İ of i.": code in DOTLESS_I and not rules.keep_case,
        "Words are read as their lemmas.": rules.lemmas,
        "Its function words are left out.": rules.drop_function_words,
    }
    said = [effect for effect, applies in effects.items() if applies]
    return " ".join(
        [f"Read as {LANGUAGES[code]} ({'as set' if rules.language else 'detected'}).", *said]
    )


def files(corpus: Corpus) -> pd.DataFrame:
    """How each file was read, without the columns that apply to none."""
    rows = [
        (file.name, file.format, file.encoding, file.column, file.line_ends, file.documents)
        for file in corpus.report.files
        if not file.skipped
    ]
    names = ["file", "format", "encoding", "text column", "line ends", "documents"]
    frame = pd.DataFrame(rows, columns=names)
    return frame.loc[:, (frame != "").any()]


def notes(corpus: Corpus) -> pd.DataFrame:
    """The files that were skipped, then the notes on the others, then the system files."""
    reports = corpus.report.files
    rows = [(file.name, f"Skipped: {file.skipped}.") for file in reports if file.skipped]
    rows += [(file.name, note) for file in reports for note in file.notes]
    rows += [("", note) for note in general_notes(corpus.report)]
    rows.sort(key=lambda row: SYSTEM_FILE in row[1])
    return pd.DataFrame(rows, columns=["file", "note"])


def repeats(corpus: Corpus, top: int = 20, progress: Progress = silent) -> Repeats:
    """The most repeated sentences, and the documents that are copies."""
    progress(0.0, None)
    copies = np.bincount(repeats_of_runs(corpus.ids, corpus.sentence_starts))
    progress(0.7, None)
    repeated = np.flatnonzero(copies > 1)
    lengths = corpus.sentence_starts[repeated + 1] - corpus.sentence_starts[repeated]
    added = (copies[repeated] - 1) * lengths
    best = np.lexsort((-lengths, -copies[repeated]))[:top]
    table = {
        "times": copies[repeated[best]],
        "sentence": _written(corpus, repeated[best]),
        "first in": _sources(corpus, repeated[best]),
    }
    documents = int(np.count_nonzero(repeated_documents(corpus)))
    return Repeats(pd.DataFrame(table), float(added.sum() / len(corpus.ids)), documents)


def columns(corpus: Corpus) -> pd.DataFrame:
    """The metadata columns, with their commonest values."""
    rows = []
    for name, cells in corpus.metadata.items():
        values = Counter(cells)
        commonest = listed(value for value, _ in values.most_common(6) if value)
        rows.append((name, len(values) - ("" in values), values[""], commonest))
    return pd.DataFrame(rows, columns=["column", "different values", "empty", "commonest"])


def words_by(corpus: Corpus, column: str, top: int = 1000) -> pd.DataFrame:
    """How much text each value of a metadata column has, most first."""
    lengths = np.diff(corpus.sentence_starts[corpus.document_starts])
    frame = pd.DataFrame({"value": cells_of(corpus, column), "words": lengths})
    groups = frame.groupby("value", as_index=False)["words"].agg(documents="size", words="sum")
    return groups.nlargest(top, "words").reset_index(drop=True)


def _written(corpus: Corpus, sentences: np.ndarray) -> list[str]:
    return [
        shortened(corpus.passages[number].as_py(), LONGEST_SHOWN) for number in sentences.tolist()
    ]


def _sources(corpus: Corpus, sentences: np.ndarray) -> list[str]:
    return [corpus.sources[document] for document in documents_of(corpus, sentences)]
