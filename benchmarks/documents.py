"""Themes and labels on files with real labels, and on the same files shuffled.

python -m benchmarks.documents themes|labels|curve FILE:COLUMN...
"""

import sys
import time
from dataclasses import replace

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import adjusted_mutual_info_score
from sklearn.preprocessing import normalize

import w2vlab
from w2vlab import Corpus, Embedding
from w2vlab.analysis.documents.index import full_texts
from w2vlab.analysis.documents.labels import Labels

SEEDS = range(3)


def themes(embedding: Embedding, corpus: Corpus, column: str) -> None:
    """Adjusted mutual information with the labels, for ten groups, beside k-means on LSA."""
    truth = np.array(corpus.metadata[column])

    def agreement(groups: np.ndarray) -> float:
        return adjusted_mutual_info_score(truth[truth != ""], groups[truth != ""])

    start = time.process_time()
    index = w2vlab.index_documents(embedding, corpus, "document")
    found = [w2vlab.find_themes(index, seed=seed) for seed in SEEDS]
    seconds = (time.process_time() - start) / len(SEEDS)
    counter = TfidfVectorizer(stop_words="english", sublinear_tf=True, min_df=2, dtype=np.float32)
    weighted = counter.fit_transform(full_texts(index, np.arange(len(truth))))
    lsa = normalize(TruncatedSVD(100, random_state=0).fit_transform(weighted))
    peer = [agreement(KMeans(10, n_init=2, random_state=seed).fit_predict(lsa)) for seed in SEEDS]
    shuffled = replace(corpus, ids=np.random.default_rng(0).permutation(corpus.ids))
    noise = w2vlab.find_themes(w2vlab.index_documents(embedding, shuffled, "document"))
    print(
        f"themes {np.mean([agreement(each.members) for each in found]):.3f}, "
        f"LSA {np.mean(peer):.3f}, kept {[len(each.table) for each in found]}, "
        f"shuffled {len(noise.table)}, {seconds:.1f} CPU s"
    )


def labels(embedding: Embedding, corpus: Corpus, column: str) -> None:
    """Blank half the labels, make one in twenty of the rest wrong, and see what comes back."""
    random, truth = np.random.default_rng(0), np.array(corpus.metadata[column], object)
    draw, given = random.random(len(truth)), truth.copy()
    given[draw < 0.025] = random.choice(truth[truth != ""], (draw < 0.025).sum())
    given[(draw > 0.5) | (truth == "")] = ""

    def predicted(cells: np.ndarray) -> Labels:
        changed = replace(corpus, metadata={column: tuple(cells)})
        return w2vlab.predict_labels(embedding, changed, column)

    start, result = time.process_time(), predicted(given)
    seconds, wrong = time.process_time() - start, (given != truth) & (given != "")
    filled, suspects = result.filled[truth[result.filled.index] != ""], result.suspects.index
    print(result.accuracy.table.set_index("method").accuracy.round(3).to_dict())
    print(
        f"filled right {(filled.predicted == truth[filled.index]).mean():.3f} at confidence "
        f"{filled.confidence.mean():.3f}; {wrong[suspects].sum()} of {wrong.sum()} planted "
        f"errors among {len(suspects)} suspects; {seconds:.1f} CPU s; "
        f"shuffled fills {len(predicted(random.permutation(given)).filled)}"
    )


def curve(embedding: Embedding, corpus: Corpus, column: str) -> None:
    borrowed = w2vlab.train(corpus, start="english", threads=1)
    table = w2vlab.learning_curve(embedding, corpus, column, borrowed)
    print(table.pivot(index="labelled", columns="method", values="accuracy").round(3).to_string())


def main(job: str, *sources: str) -> None:
    for path, _, column in (source.rpartition(":") for source in sources):
        print(corpus := w2vlab.read_corpus(path), flush=True)
        embedding = w2vlab.train(corpus, threads=1).embedding
        {"themes": themes, "labels": labels, "curve": curve}[job](embedding, corpus, column)


if __name__ == "__main__":
    main(*sys.argv[1:])
