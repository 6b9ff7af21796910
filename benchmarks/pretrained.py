"""Score the pretrained vectors, and the tables that they might have been made from.

python benchmarks/pretrained.py YARDSTICK [--alternatives]

YARDSTICK is any large set of English vectors, such as the folder of spaCy's en_core_web_lg.
--alternatives downloads about 650 MB more, and keeps none of it.
"""

import argparse
from collections.abc import Iterator

import numpy as np
import pandas as pd
from gensim.test.utils import datapath

import w2vlab
from w2vlab.openers.presets import FAMOUS_SUMS
from w2vlab.vectors.embedding import Embedding
from w2vlab.vectors.formats.models import whole_words
from w2vlab.vectors.hub import HubModel, download_table
from w2vlab.vectors.joining import joined, word_table
from w2vlab.vectors.pretrained import PRETRAINED

SETS = {"WordSim": "wordsim353.tsv", "SimLex": "simlex999.txt", "analogies": "questions-words.txt"}
MINILM, ROBERTA = PRETRAINED["english"].models
TABLES = {
    "MiniLM": MINILM,
    "RoBERTa": ROBERTA,
    "DistilBERT": HubModel(
        "distilbert/distilbert-base-uncased",
        "main",
        "distilbert.embeddings.word_embeddings.weight",
        94_000_000,
    ),
    "MPNet": HubModel("sentence-transformers/all-mpnet-base-v2", "main", MINILM.table, 94_000_000),
    "GPT-2": HubModel("openai-community/gpt2", "main", "wte.weight", 156_000_000),
    "Flan-T5": HubModel("google/flan-t5-base", "main", "lm_head.weight", 101_000_000),
}
YARDSTICK_WORDS = 30_000


def subset(embedding: Embedding, words: list[str]) -> Embedding:
    return Embedding(tuple(words), embedding.vectors[[embedding.rows[word] for word in words]])


def nearest_rows(embedding: Embedding, rows: np.ndarray, top: int) -> np.ndarray:
    cosines = embedding.units[rows] @ embedding.units.T
    cosines[np.arange(len(rows)), rows] = -np.inf
    return np.argpartition(-cosines, top, axis=1)[:, :top]


def related(embedding: Embedding, yardstick: Embedding) -> float:
    """Of 1,000 words' ten nearest, the share among the yardstick's fifty, over the shared words."""
    words = [word for word in yardstick.words if word in embedding.rows]
    rows = np.linspace(50, len(words) - 1, 1000).astype(int)
    ours = nearest_rows(subset(embedding, words), rows, 10)
    theirs = nearest_rows(subset(yardstick, words), rows, 50)
    return float((ours[:, :, None] == theirs[:, None]).any(axis=2).mean())


def scores(embedding: Embedding, yardstick: Embedding) -> dict[str, object]:
    found: dict[str, object] = {"words": len(embedding)}
    for name, file in SETS.items():
        overall = w2vlab.evaluate(embedding, datapath(file)).iloc[0]
        found[name] = f"{overall.score:.2f} ({overall.coverage:.0%})"
    found["related"] = round(related(embedding, yardstick), 2)
    for terms, answer in FAMOUS_SUMS.items():
        expression = " ".join(f"{'+' if sign > 0 else '-'} {word}" for sign, word in terms)
        ranked = w2vlab.analogy(embedding, expression, 1000).word.tolist()
        found[f"rank of {answer}"] = ranked.index(answer) + 1 if answer in ranked else None
    return found


def alternatives() -> Iterator[tuple[str, Embedding]]:
    tables = {}
    for name, model in TABLES.items():
        tokenizer, table = download_table(model, lambda size: None)
        rows = {word: row for word, row in whole_words(tokenizer).items() if word.isascii()}
        tables[name] = word_table(rows, table)
        yield name, joined([tables[name]])
    yield "MiniLM and GPT-2", joined([tables["MiniLM"], tables["GPT-2"]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yardstick")
    parser.add_argument("--alternatives", action="store_true")
    arguments = parser.parse_args()
    whole = w2vlab.read_vectors(arguments.yardstick).embedding
    lower = [word for word in whole.words if word.isalpha() and word.islower()]
    yardstick = subset(whole, lower[:YARDSTICK_WORDS])
    models = {name: w2vlab.pretrained(name) for name in PRETRAINED}
    models |= dict(alternatives()) if arguments.alternatives else {}
    models["yardstick"] = yardstick
    rows = {name: scores(embedding, yardstick) for name, embedding in models.items()}
    print(pd.DataFrame.from_dict(rows, orient="index").to_string())


if __name__ == "__main__":
    main()
