"""Members of WordNet's categories found in 30 answers: `expand` against a fixed ranking.

python -m benchmarks.word_lists WORDNET_FOLDER TEXT... (or "english", for the pretrained vectors)
"""

import sys
import time
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

import w2vlab
from w2vlab.analysis.word_filter import CONTENT_WORDS, word_mask
from w2vlab.vectors.pretrained import PRETRAINED, pretrained

SEEDS, ANSWERS, MOST_CATEGORIES = 3, 30, 50
FILTERS = {"all": CONTENT_WORDS, "one": replace(CONTENT_WORDS, no_other_forms=True)}


def rows_in(path: Path) -> list[list[str]]:
    lines = path.read_text("utf-8").splitlines()
    return [line.partition(" | ")[0].split() for line in lines if not line.startswith(" ")]


def read_categories(folder: Path) -> list[set[str]]:
    """For each noun synset, the words that are mostly nouns and whose first sense is under it."""
    parents = {
        row[0]: [row[i + 1] for i, sign in enumerate(row) if sign in ("@", "@i")]
        for row in rows_in(folder / "data.noun")
    }
    tagged: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for key, _, uses in rows_in(folder / "cntlist.rev"):
        word, _, sense = key.partition("%")
        tagged[word][sense[0]] += int(uses)
    members: defaultdict[str, set[str]] = defaultdict(set)
    for word, _, senses, *rest in rows_in(folder / "index.noun"):
        if len(word) > 2 and all(kind == "1" for kind, _ in tagged[word].most_common(1)):
            above = [rest[-int(senses)]]
            while above:
                members[above[-1]] |= {word, f"{word}s"}
                above += parents[above.pop()]
    return sorted(members.values(), key=len)


def usable(categories: list[set[str]], embedding: w2vlab.Embedding) -> list[list[str]]:
    """Those with 30 to 200 words on offer, no two sharing half; each with frequent words first."""
    offered = {embedding.words[row] for row in np.flatnonzero(word_mask(embedding, CONTENT_WORDS))}
    kept: list[set[str]] = []
    for words in (each & offered for each in categories):
        if 30 <= len(words) <= 200 and all(2 * len(words & other) < len(words) for other in kept):
            kept.append(words)
    spread = kept[:: -(-len(kept) // MOST_CATEGORIES)]
    return [sorted(words, key=embedding.rows.__getitem__) for words in spread]


def found(
    embedding: w2vlab.Embedding, members: list[str], seeds: list[str], only: w2vlab.WordFilter
) -> tuple[int, int]:
    """Members found by each way, under the same filter."""
    mean = embedding.units[[embedding.rows[seed] for seed in seeds]].mean(axis=0)
    fixed = w2vlab.nearest(embedding, mean, ANSWERS, seeds, word_filter=only).word
    accepted, rejected = list(seeds), list[str]()
    for _ in range(ANSWERS):
        [word] = w2vlab.expand(embedding, accepted, rejected, top=1, word_filter=only).word
        (accepted if word in members else rejected).append(word)
    return int(fixed.isin(members).sum()), len(accepted) - SEEDS


def main(wordnet: str, *sources: str) -> None:
    categories = read_categories(Path(wordnet))
    print("vectors\tforms\tcategories\tfixed\texpand\tratio\tms an answer")
    for source in sources:
        if source in PRETRAINED:
            embedding = pretrained(source)
        else:
            embedding = w2vlab.train(w2vlab.read_corpus(source), threads=1).embedding
        random = np.random.default_rng(0)
        trials = [
            (words, random.choice(words[: len(words) // 2], SEEDS, False).tolist())
            for words in usable(categories, embedding)
        ]
        for name, only in FILTERS.items():
            start = time.process_time()
            fixed, grown = np.mean([found(embedding, *trial, only) for trial in trials], axis=0)
            each = (time.process_time() - start) / len(trials) / ANSWERS * 1000
            figures = f"{fixed:.1f}\t{grown:.1f}\t{grown / fixed:.2f}\t{each:.0f}"
            print(Path(source).name, name, len(trials), figures, sep="\t", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
