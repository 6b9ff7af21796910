"""Pretrained vectors: downloaded once on request, prepared, and kept for all the user's stores."""

import sys
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from urllib.parse import urlsplit

from w2vlab.arguments import explains_arguments
from w2vlab.errors import LabError
from w2vlab.files.atomic import check_destination, replacing
from w2vlab.files.serialiser import DamagedError, pack, unpack
from w2vlab.progress import Progress, silent
from w2vlab.system import cache_folder
from w2vlab.vectors.embedding import Embedding
from w2vlab.vectors.formats.models import whole_words
from w2vlab.vectors.hub import HubModel, download_table, hub
from w2vlab.vectors.joining import DIM, joined, without_fragments, word_table

_RECIPE = 1
"""Part of the file's name. Raise it when the same name comes to mean other vectors."""
_DOWNLOAD_SHARE = 0.9


@dataclass(frozen=True)
class Pretrained:
    label: str
    made_from: str
    models: tuple[HubModel, ...]
    """The first one's vocabulary helps to tell words from fragments in the others."""
    ascii_only: bool = False

    @property
    def size(self) -> int:
        """Bytes to download."""
        return sum(model.size for model in self.models)

    @property
    def source(self) -> str:
        names = " and ".join(model.name for model in self.models)
        return f"{names} at {urlsplit(hub()).hostname}"

    @property
    def notice(self) -> str:
        """What to say before downloading."""
        return f"{self.label} is a download of {self.size / 1e6:.0f} MB from {self.source}."

    @property
    def methods(self) -> str:
        """A sentence for a report."""
        names = " and ".join(f"{model.name} ({model.revision[:7]})" for model in self.models)
        return (
            f'The word vectors were w2vlab\'s "{self.label}": the whole words in the input '
            f"embeddings of {names}, centred, less two leading principal components, and "
            f"reduced to {DIM} dimensions."
        )


PRETRAINED = {
    "english": Pretrained(
        "General English",
        "These vectors are not word2vec's. They join the input tables of two language models, "
        "MiniLM and RoBERTa, which learned one vector for each common word from billions of words "
        "of books, news, Wikipedia and the web, and they carry the biases of that text.",
        (
            HubModel(
                "sentence-transformers/all-MiniLM-L6-v2",
                "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
                "embeddings.word_embeddings.weight",
                47_359_447,
            ),
            HubModel(
                "FacebookAI/roberta-base",
                "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
                "roberta.embeddings.word_embeddings.weight",
                155_794_153,
            ),
        ),
        ascii_only=True,
    ),
    "multilingual": Pretrained(
        "General multilingual",
        "These vectors are not word2vec's. They are the input table of a multilingual MiniLM, a "
        "language model that learned from web text and from translations in some fifty languages. "
        "A word lies near its translations. Each language has only its commonest words, and some "
        "entries are only the start of a word.",
        (
            HubModel(
                "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
                "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
                "embeddings.word_embeddings.weight",
                393_160_814,
            ),
        ),
    ),
}


@explains_arguments
def pretrained(name: str, *, progress: Progress = silent) -> Embedding:
    """Vectors for "english" or "multilingual", with the most frequent words first.

    The first call says on stderr what it will download, and from where. Later ones work offline.
    """
    path = pretrained_path(name)
    if not path.exists():
        _fetch(PRETRAINED[name], path, progress)
    try:
        return _open(path, path.stat().st_mtime_ns)
    except DamagedError:
        remove_pretrained(name)
        raise LabError(
            f"The stored copy of {PRETRAINED[name].label} was damaged, and has been removed. "
            "Ask again to download it anew."
        ) from None


def pretrained_path(name: str) -> Path:
    if name not in PRETRAINED:
        choices = " or ".join(PRETRAINED)
        raise LabError(f'There are no pretrained vectors called "{name}". Choose {choices}.')
    return cache_folder() / f"{name}-{_RECIPE}.zip"


def is_downloaded(name: str) -> bool:
    return pretrained_path(name).exists()


def remove_pretrained(name: str) -> None:
    path = pretrained_path(name)
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise LabError(f"Cannot remove {path}: {error.strerror}.") from None
    _open.cache_clear()


@lru_cache(maxsize=len(PRETRAINED))
def _open(path: Path, modified: int) -> Embedding:
    return unpack(Embedding, path)


def _fetch(wanted: Pretrained, path: Path, progress: Progress) -> None:
    """Nothing reaches the disk until the vectors are whole."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = f"{error.strerror}. Set W2VLAB_CACHE to another folder."
        raise LabError(f"Cannot write {path.parent}: {cause}") from None
    check_destination(path)
    print(f"{wanted.notice} It is fetched once, and kept in {path.parent}.", file=sys.stderr)
    done = 0

    def received(size: int) -> None:
        nonlocal done
        done += size
        progress(_DOWNLOAD_SHARE * min(1, done / wanted.size), None)

    tables = []
    try:
        for model in wanted.models:
            received(0)
            tokenizer, table = download_table(model, received)
            rows = whole_words(tokenizer)
            if wanted.ascii_only:
                rows = {word: row for word, row in rows.items() if word.isascii()}
            tables.append(word_table(rows, table))
    except LabError as error:
        raise LabError(f"Cannot download {wanted.label}: {error}") from None
    except (ValueError, LookupError) as error:
        cause = f"{hub()} sent something other than the model. The network may need a login."
        raise LabError(f"Cannot download {wanted.label}: {cause}") from error
    progress(0.95, None)
    embedding = joined([tables[0], *(without_fragments(each, tables[0]) for each in tables[1:])])
    progress(1, None)
    with replacing(path) as file:
        pack(embedding, file)  # type: ignore[arg-type]
