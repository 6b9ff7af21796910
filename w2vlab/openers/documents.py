"""A search to open on."""

from w2vlab.analysis.documents.index import DocumentIndex
from w2vlab.analysis.documents.search import search
from w2vlab.openers.presets import presets_of
from w2vlab.openers.words import content_words
from w2vlab.text.tokenise.words import split_words


def example_query(index: DocumentIndex) -> str:
    """A meaningful word of the corpus, if possible one for which the two searches differ."""
    corpus = index.corpus
    common = set(corpus.words[:5_000])
    if (preset := presets_of(corpus).query) in common:
        return preset
    words = [word for word in content_words(index.embedder.embedding, 60) if word in common]
    words = [word for word in words[::-1] if split_words(word, corpus.settings) == [word]][:6]
    for word in words:
        if (~search(index, word, 8).by_meaning.shares_a_word).sum() >= 2:
            return word
    return words[0] if words else corpus.words[0]
