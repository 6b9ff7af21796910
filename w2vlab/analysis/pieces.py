"""Which character n-grams gave an unseen word its vector."""

from itertools import islice

import pandas as pd

from w2vlab.errors import LabError
from w2vlab.folding import fold
from w2vlab.vectors.embedding import Embedding
from w2vlab.vectors.subwords import known_pieces


def carrying_pieces(embedding: Embedding, word: str) -> pd.DataFrame:
    """piece, share, learned_from (common words that hold it); the largest share first.

    A share is how far the piece reaches along the sum of all of them, so the shares add up to 1.
    """
    if embedding.subwords is None:
        raise LabError("Only subword vectors (the method fasttext) are made of pieces.")
    pieces, vectors = known_pieces(embedding.subwords, fold(word.strip(), embedding.keep_case))
    if not (total := vectors.sum(axis=0)).any():
        raise LabError(f'No piece of "{word}" was seen in training.')
    shares = pd.Series(vectors @ total / (total @ total), pieces, float).groupby(level=0).sum()
    marked = [f"<{each}>" for each in embedding.words[:50_000]]
    sources = [
        ", ".join(islice((each[1:-1] for each in marked if piece in each), 3))
        for piece in shares.index
    ]
    table = pd.DataFrame({"piece": shares.index, "share": shares.values, "learned_from": sources})
    return table.sort_values("share", ascending=False, ignore_index=True)
