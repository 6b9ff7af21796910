"""From documents to a Corpus, a chunk at a time, so that memory stays near the text's own size."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import chain, islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from w2vlab.arrays import offsets
from w2vlab.errors import LabError
from w2vlab.parallel import default_threads
from w2vlab.progress import Progress
from w2vlab.text.arrow import bytes_of, cut, distinct, to_arrow, to_numpy
from w2vlab.text.corpus import Corpus
from w2vlab.text.metadata.columns import MetadataBuilder, rare_columns_note
from w2vlab.text.metadata.source_rows import SourceRows, blank_rows_of
from w2vlab.text.report import Documents, FileReport, ReadReport
from w2vlab.text.settings import ReadSettings
from w2vlab.text.tokenise.chunks import Chunk, Part, batches, read_chunk, stretches
from w2vlab.text.tokenise.lines import APART, sample_lines, wrap_width
from w2vlab.text.tokenise.repairs import repaired_documents
from w2vlab.words.languages import detect_language

_WORKERS = default_threads()
_NAMED_FILES = 5


@dataclass
class _Catalogue:
    """All that is known of the files and documents seen so far, except their text."""

    files: list[FileReport] = field(default_factory=list)
    sizes: list[int] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)
    metadata: MetadataBuilder = field(default_factory=MetadataBuilder)

    def add(self, documents: Documents, report: FileReport) -> None:
        self.metadata.add(documents.metadata, len(documents.texts))
        self.files.append(report)
        self.sizes.append(len(documents.texts))
        self.sources += documents.sources


def build_corpus(
    name: str, files: Iterable[tuple[Documents, Progress]], settings: ReadSettings
) -> Corpus:
    """Read each file's documents into words, reporting to the Progress that comes with it."""
    catalogue = _Catalogue()
    batched = batches(_parts(files, catalogue, settings))
    first = list(islice(batched, 1))
    if first and not (settings.language or settings.old_rules):
        settings = replace(settings, detected_language=_language(first[0]))
    chunks = list(_chunks(chain(first, batched), settings))
    documents = np.concatenate([np.zeros(0, int), *(chunk.documents for chunk in chunks)])
    firsts = np.flatnonzero(np.diff(documents, prepend=-1))
    reports = _counted(catalogue, documents[firsts])
    if not len(documents):
        raise LabError(_why_no_words(reports))
    kept = documents[firsts].tolist()
    metadata, rare = catalogue.metadata.build()
    if rare:
        reports = (reports[0].noting(rare_columns_note(rare)), *reports[1:])
    numbers = np.full(len(catalogue.sources), -1)
    numbers[kept] = np.arange(len(kept))
    rows = SourceRows(numbers, catalogue.sources, metadata)
    sentence_starts = offsets(np.concatenate([chunk.lengths for chunk in chunks]))
    report = ReadReport(
        reports,
        long_sentences=sum(chunk.long_sentences for chunk in chunks),
        web_addresses=sum(chunk.web_addresses for chunk in chunks),
    )
    words, counts, ranks = _vocabulary(chunks)
    ids, passages = _joined(chunks, ranks)
    return Corpus(
        name,
        words,
        counts,
        ids,
        sentence_starts=sentence_starts,
        document_starts=np.append(firsts, len(documents)),
        passages=passages,
        sources=tuple(catalogue.sources[i] for i in kept),
        metadata={key: tuple(cells[i] for i in kept) for key, cells in metadata.items()},
        settings=settings,
        report=report,
        blank_rows=blank_rows_of(rows, numbers < 0, numbers >= 0),
    )


def _language(parts: list[Part]) -> str:
    """Judged on stretches from all through these parts."""
    text = b"\n".join(part.text for part in parts)
    step = max(1000, len(text) // 40)
    sample = b"".join(text[at : at + 1000] for at in range(0, len(text), step))
    return detect_language(sample.decode(errors="ignore"))


def _parts(
    files: Iterable[tuple[Documents, Progress]], catalogue: _Catalogue, settings: ReadSettings
) -> Iterator[Part]:
    for documents, progress in files:
        if not settings.old_rules:
            documents = repaired_documents(documents)
        report, width, first = documents.report, documents.width, len(catalogue.sources)
        if width is None:
            some = documents.texts[:: len(documents.texts) // 200 + 1]
            width = wrap_width(sample_lines(b"\n\n".join(some)))
        if documents.texts and not report.line_ends:
            wrapped = f"joined (wrapped at {width})"
            report = replace(report, line_ends="end sentences" if width == APART else wrapped)
        catalogue.add(documents, report)
        done, reported, total = 0, 0, sum(map(len, documents.texts))
        progress(0.0, None)
        for number, text in enumerate(documents.texts, first):
            for stretch in stretches(text):
                yield Part(stretch, number, width)
                if (done := done + len(stretch)) - reported > 1 << 20:
                    progress((reported := done) / total, None)


def _chunks(batched: Iterable[list[Part]], settings: ReadSettings) -> Iterator[Chunk]:
    """Read several chunks at once, as Arrow and NumPy let go of the interpreter's lock."""
    with ThreadPoolExecutor(_WORKERS) as pool:
        waiting: deque[Future[Chunk]] = deque()
        for batch in batched:
            waiting.append(pool.submit(read_chunk, batch, settings))
            if len(waiting) > _WORKERS:
                yield waiting.popleft().result()
        for future in waiting:
            yield future.result()


def _vocabulary(chunks: list[Chunk]) -> tuple[tuple[str, ...], np.ndarray, np.ndarray]:
    """All the words, their counts, and the rank among them of each chunk's words in turn."""
    words, numbers = distinct(pa.concat_arrays([chunk.words for chunk in chunks]))
    counts = np.bincount(numbers, np.concatenate([chunk.counts for chunk in chunks])).astype(int)
    # Equal counts go in alphabetical order, which does not depend on where the chunks were cut.
    alphabetical = to_numpy(pc.sort_indices(words)).astype(np.int64)
    order = alphabetical[np.argsort(-counts[alphabetical], kind="stable")]
    ranks = np.empty(len(order), np.int32)
    ranks[order] = np.arange(len(order))
    return tuple(words.take(to_arrow(order)).to_pylist()), counts[order], ranks[numbers]


def _joined(chunks: list[Chunk], ranks: np.ndarray) -> tuple[np.ndarray, pa.Array]:
    """All the ids and passages. The list is emptied on the way, so as not to hold them twice."""
    sizes = [to_numpy(pc.binary_length(chunk.passages)) for chunk in chunks]
    bounds = offsets(np.concatenate(sizes))
    text = np.empty(bounds[-1], np.uint8)
    ids = np.empty(sum(len(chunk.ids) for chunk in chunks), np.int32)
    word = token = byte = 0
    while chunks:
        chunk = chunks.pop(0)
        ids[token : (token := token + len(chunk.ids))] = ranks[word:].take(chunk.ids)
        written = bytes_of(chunk.passages)
        text[byte : (byte := byte + len(written))] = written
        word += len(chunk.words)
        pa.default_memory_pool().release_unused()
    return ids, cut(text, bounds)


def _counted(catalogue: _Catalogue, documents: np.ndarray) -> tuple[FileReport, ...]:
    """The files' reports, given the documents that turned out to hold words."""
    counts = np.diff(np.searchsorted(documents, offsets(catalogue.sizes))).tolist()
    reports = []
    for report, size, count in zip(catalogue.files, catalogue.sizes, counts, strict=True):
        if not count:
            report = replace(report, skipped=report.skipped or "it holds no words")
        elif count < size:
            report = report.noting(f"Rows with no words in the text column: {size - count:,}.")
        reports.append(replace(report, documents=count))
    return tuple(reports)


def _why_no_words(reports: tuple[FileReport, ...]) -> str:
    reasons = [f"{report.name}: {report.skipped}" for report in reports[:_NAMED_FILES]]
    if len(reports) == 1:
        return f"Cannot read {reasons[0]}."
    if len(reports) > _NAMED_FILES:
        reasons.append(f"And {len(reports) - _NAMED_FILES:,} more")
    return ". ".join(["There is no text to read", *reasons]) + "."
