"""To and from gensim's KeyedVectors. gensim is optional, and only `to_gensim` imports it."""

from typing import Any

from w2vlab.errors import LabError
from w2vlab.vectors.embedding import Embedding, RunLike, embedding_of


def to_gensim(embedding: Embedding | RunLike) -> Any:
    """A KeyedVectors with a copy of the words, vectors and counts, though not of any subwords."""
    embedding = embedding_of(embedding)
    try:
        from gensim.models import KeyedVectors
    except ImportError as error:
        raise LabError("to_gensim needs gensim. Install it with: pip install gensim") from error
    keyed = KeyedVectors(embedding.dim)
    keyed.add_vectors(list(embedding.words), embedding.vectors)
    if embedding.counts is not None:
        keyed.expandos["count"] = embedding.counts.copy()
    return keyed


def from_gensim(keyed_vectors: Any) -> Embedding:
    """A copy of a KeyedVectors, or of the one in a Word2Vec or FastText model."""
    keyed = getattr(keyed_vectors, "wv", keyed_vectors)
    if not hasattr(keyed, "index_to_key"):
        raise LabError(f"from_gensim needs gensim's KeyedVectors, not a {type(keyed).__name__}.")
    size = len(keyed)  # gensim may have allocated more rows than it has words
    counts = keyed.expandos["count"][:size] if "count" in keyed.expandos else None
    # For a file without counts, gensim makes some up: they count down by one from the first word.
    if counts is not None and (counts[:-1] - counts[1:] == 1).all():
        counts = None
    return Embedding(tuple(map(str, keyed.index_to_key[:size])), keyed.vectors[:size], counts)
