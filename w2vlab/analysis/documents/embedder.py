"""A scikit-learn transformer from texts to vectors, and its saved file.

Importing scikit-learn takes a second, so other modules import this one only when it is needed.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path
from typing import Any, Self
from zipfile import BadZipFile

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags

from w2vlab.analysis.documents.averaging import average_words
from w2vlab.arguments import explains_arguments
from w2vlab.errors import LabError
from w2vlab.files.atomic import replacing
from w2vlab.files.serialiser import DamagedError, pack, unpack
from w2vlab.text.settings import ReadSettings
from w2vlab.text.tokenise.words import split_texts
from w2vlab.vectors.embedding import Embedding, RunLike, embedding_of

_FORMAT = 2


class Embedder(TransformerMixin, BaseEstimator):
    """All that decides a text's vector: the word vectors, and how text is split into words.

    Without `settings`, text is split as a trained model's own text was. For imported vectors, each
    word is looked up as it is written, and then in other letter cases.
    """

    def __init__(self, embedding: Embedding | RunLike, settings: ReadSettings | None = None):
        self.embedding = embedding
        self.settings = settings

    def fit(self, texts: Iterable[str], labels: object = None) -> Self:
        """There is nothing to learn, so no held-out row can leak into the vectors."""
        return self

    def transform(self, texts: Iterable[str]) -> np.ndarray:
        return embed_texts(self, texts)

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        return np.array([f"d{i}" for i in range(embedding_of(self.embedding).dim)], object)

    def __sklearn_clone__(self) -> Self:
        """Share the vectors, which are immutable and may be gigabytes."""
        clone = type(self)(self.embedding, self.settings)
        clone.__dict__.update(self.__dict__)  # with what set_output has chosen
        return clone

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = tags.input_tags.two_d_array = False
        tags.input_tags.string = True
        return tags


@explains_arguments
def embed_texts(embedder: Embedder, texts: Iterable[str]) -> np.ndarray:
    """Unit vectors, (texts, dim). A text with no known word gets zeros."""
    if isinstance(texts, str):
        raise LabError("Give a list of texts, even for one.")
    if getattr(texts, "ndim", 1) != 1:
        raise LabError('Give one column of texts, such as table["text"], not a whole table.')
    texts = list(texts)
    if wrong := [i for i, text in enumerate(texts) if not isinstance(text, str)]:
        raise LabError(f"Item {wrong[0]} is {texts[wrong[0]]!r}, not text.")
    embedding = embedding_of(embedder.embedding)
    settings = embedder.settings or embedding.rules or ReadSettings(keep_case=True)
    return average_words(embedding, split_texts(texts, settings, embedding.rows))


@dataclass(frozen=True)
class _Saved:
    format: int
    embedding: Embedding
    settings: ReadSettings | None


def embedder_bytes(embedder: Embedder) -> bytes:
    """A zip without pickles, which `load_embedder` reads."""
    # Words too rare to have a vector are of no use here, and may be names or secrets.
    embedding = replace(embedding_of(embedder.embedding), rare={}, borrowed=None)
    pack(_Saved(_FORMAT, embedding, embedder.settings), file := BytesIO())
    return file.getvalue()


@explains_arguments
def save_embedder(embedder: Embedder, path: str | Path) -> None:
    with replacing(Path(path)) as file:
        file.write(embedder_bytes(embedder))


@explains_arguments
def load_embedder(path: str | Path) -> Embedder:
    try:
        with Path(path).open("rb") as file, np.load(file) as archive:
            saved = _format_1(archive) if "header" in archive else unpack(_Saved, Path(path))
    except OSError as error:
        raise LabError(f"{path} cannot be read: {error.strerror}.") from error
    except (DamagedError, ValueError, KeyError, TypeError, EOFError, BadZipFile) as error:
        raise LabError(f"{path} is not an embedder saved by w2vlab, or is damaged.") from error
    if saved.format > _FORMAT:
        raise LabError(f"{path} was saved by a newer w2vlab.")
    return Embedder(saved.embedding, saved.settings)


def _format_1(archive: Any) -> _Saved:
    header, counts = json.loads(archive["header"].tobytes()), archive["counts"]
    settings = ReadSettings(**header["settings"], old_rules=True)
    counts = counts if len(counts) else None
    embedding = Embedding(
        header["words"], archive["vectors"], counts, settings.keep_case, rules=settings.word_rules
    )
    return _Saved(header["format"], embedding, settings)
