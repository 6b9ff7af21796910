import numpy as np
import pandas as pd
import pytest

from w2vlab import Embedding, Source, read_corpus


@pytest.fixture(scope="session")
def planted_tickets():
    """300 tickets from three teams of 150, 100 and 50, each with words of its own, and vectors."""
    random, teams = np.random.default_rng(0), ["mail", "disk", "font"]
    words = [f"{team}{i}" for team in (*teams, "any") for i in range(30)]
    vectors = np.repeat(np.eye(4, 12), 30, axis=0) + random.normal(0, 0.3, (120, 12))
    team = random.permutation(np.repeat(teams, [150, 100, 50]))
    texts = [
        " ".join(f"{kind}{random.integers(30)}" for kind in [each] * 6 + ["any"] * 4)
        for each in team
    ]
    data = pd.DataFrame({"team": team, "text": texts}).to_csv(index=False).encode()
    return Embedding(words, vectors), read_corpus(Source("tickets.csv", data), text_column="text")
