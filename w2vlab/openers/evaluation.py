"""Sets to score a model on before the user has brought any."""

from importlib.util import find_spec
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from w2vlab.analysis.evaluation.sets import ENGLISH, read_set
from w2vlab.openers.words import example_pairs
from w2vlab.vectors.embedding import Embedding


class StandardFile(NamedTuple):
    path: Path
    credit: str


_WITH_GENSIM = {
    "WordSim-353": ("wordsim353.tsv", "Relatedness, rated by people (Finkelstein et al., 2002)."),
    "SimLex-999": ("simlex999.txt", "Similarity, rated by people (Hill et al., 2015)."),
    "Google analogies": ("questions-words.txt", "19,544 questions (Mikolov et al., 2013)."),
}


def standard_files() -> dict[str, StandardFile]:
    """w2vlab's own set and, if gensim is installed, the three that it ships."""
    credit = "Plurals, tenses, opposites and capitals, written by a language model."
    files = {"Basic English (model-labelled)": StandardFile(ENGLISH, credit)}
    if (gensim := find_spec("gensim")) and gensim.origin:
        folder = Path(gensim.origin).parent / "test" / "test_data"
        files |= {
            name: StandardFile(folder / file, f"{credit} Read from your copy of gensim.")
            for name, (file, credit) in _WITH_GENSIM.items()
            if (folder / file).is_file()
        }
    return files


def knows_english(embedding: Embedding) -> bool:
    """Whether the English set would score more than a handful of questions."""
    questions = read_set(ENGLISH).items
    return sum(all(word in embedding.rows for word in each) for each in questions) >= 20


def example_questions(embedding: Embedding) -> str:
    """Questions in the model's own words, as a user would type them."""
    pairs = permutations(example_pairs(embedding), 2)
    return "\n".join(" ".join([*first, *second]) for first, second in pairs)
