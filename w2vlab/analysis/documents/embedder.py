"""One vector for a whole text: a weighted average of its words (Arora, Liang and Ma, 2017)."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from scipy.sparse import csr_array

from w2vlab.arrays import offsets, read_only, unit
from w2vlab.errors import LabError
from w2vlab.files.atomic import replacing
from w2vlab.text.settings import ReadSettings
from w2vlab.text.tokenise.words import split_texts
from w2vlab.vectors.embedding import Embedding

SMOOTHING = 1e-3
"""A word that makes up this share of the text counts half as much as a rare one."""
_FORMAT = 1


@dataclass(frozen=True, eq=False)
class Embedder:
    """All that decides a text's vector: the word vectors, and how text is split into words."""

    embedding: Embedding
    settings: ReadSettings = field(default_factory=ReadSettings)

    @cached_property
    def weights(self) -> np.ndarray:
        """Each word's rarity, from 0 to 1. Without counts, Zipf's law gives them from the rank."""
        counts = self.embedding.counts
        counts = 1 / np.arange(1, len(self.embedding) + 1) if counts is None else counts
        return read_only(SMOOTHING / (SMOOTHING + counts / counts.sum()), np.float32)

    @cached_property
    def centre(self) -> np.ndarray:
        """The direction of an average text. All texts share it, so it is taken away."""
        # frequency * weight = SMOOTHING * (1 - weight)
        shares = 1 - self.weights
        return read_only(shares @ self.embedding.units / shares.sum())


def embed_texts(embedder: Embedder, texts: Sequence[str]) -> np.ndarray:
    """Unit vectors, (texts, dim). A text with no known word gets zeros."""
    if isinstance(texts, str):
        raise LabError("Give a list of texts, even for one.")
    texts = list(texts)
    if wrong := [i for i, text in enumerate(texts) if not isinstance(text, str)]:
        raise LabError(f"Item {wrong[0]} is {texts[wrong[0]]!r}, not text.")
    split = split_texts(texts, embedder.settings, embedder.embedding.rows)
    rows = rows_of(embedder, [word for words in split for word in words])
    return average(embedder, rows, offsets([len(words) for words in split]))


def rows_of(embedder: Embedder, words: Sequence[str]) -> np.ndarray:
    """The row of each word as read, or -1."""
    rows = embedder.embedding.rows
    return np.array([rows.get(word, rows.get(word.lower(), -1)) for word in words], np.int32)


def average(embedder: Embedder, rows: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """A unit vector for each run of `rows` between `bounds`; a row of -1 is left out."""
    weights = np.append(embedder.weights, np.float32(0))[rows]
    shape = (len(bounds) - 1, len(embedder.embedding))
    mixtures = csr_array((weights, np.maximum(rows, 0), bounds), shape=shape)
    sums = mixtures @ embedder.embedding.units
    return unit(sums - np.outer(mixtures.sum(axis=1), embedder.centre))


def embedder_bytes(embedder: Embedder) -> bytes:
    """A NumPy .npz archive without pickles, which `load_embedder` reads."""
    embedding = embedder.embedding
    header = {"format": _FORMAT, "words": embedding.words, "settings": asdict(embedder.settings)}
    counts = np.zeros(0, np.int64) if embedding.counts is None else embedding.counts
    encoded = np.frombuffer(json.dumps(header).encode(), np.uint8)
    np.savez(archive := BytesIO(), header=encoded, vectors=embedding.vectors, counts=counts)
    return archive.getvalue()


def save_embedder(embedder: Embedder, path: str | Path) -> None:
    with replacing(Path(path)) as file:
        file.write(embedder_bytes(embedder))


def load_embedder(path: str | Path) -> Embedder:
    try:
        with Path(path).open("rb") as file, np.load(file) as archive:
            header = json.loads(archive["header"].tobytes())
            if header["format"] != _FORMAT:
                raise LabError(f"{path} has format {header['format']}; this version reads 1.")
            settings, counts = ReadSettings(**header["settings"]), archive["counts"]
            words, vectors = header["words"], archive["vectors"]
    except OSError as error:
        raise LabError(f"{path} cannot be read: {error.strerror}.") from error
    except (ValueError, KeyError, TypeError, EOFError, BadZipFile) as error:
        raise LabError(f"{path} is not an embedder saved by w2vlab, or is damaged.") from error
    embedding = Embedding(words, vectors, counts if len(counts) else None, settings.keep_case)
    return Embedder(embedding, settings)
