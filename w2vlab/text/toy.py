"""A made-up corpus whose structure is known, so that every method can be checked against it."""

from itertools import product

import numpy as np

from w2vlab.text.corpus import Corpus, from_sentences

POOLS = {
    "male": ("he", "his", "him", "himself"),
    "female": ("she", "her", "hers", "herself"),
    "royal": ("crown", "throne", "palace", "castle"),
    "common": ("village", "farm", "market", "street"),
    "adult": ("adult", "married", "works", "old"),
    "child": ("young", "school", "plays", "toy"),
}
PEOPLE = {
    word: (sex, rank, age)
    for word, (rank, age, sex) in zip(
        ("king", "queen", "prince", "princess", "man", "woman", "boy", "girl"),
        product(("royal", "common"), ("adult", "child"), ("male", "female")),
        strict=True,
    )
}
SENSES = {
    "river": ("river", "water", "fish", "shore", "boat", "stream"),
    "money": ("money", "loan", "cash", "deposit", "account", "interest"),
}
REPEATS = 150


def toy_corpus(seed: int = 0) -> Corpus:
    """1,800 shuffled four-word sentences over 45 words."""
    random = np.random.default_rng(seed)

    def draw(pool: tuple[str, ...], size: int) -> list[str]:
        return [pool[i] for i in random.permutation(len(pool))[:size]]

    sentences = []
    for _ in range(REPEATS):
        for person, values in PEOPLE.items():
            sentences.append([person, *(draw(POOLS[value], 1)[0] for value in values)])
        for sense in SENSES.values():
            sentences += [["bank", *draw(sense, 3)], draw(sense, 4)]
    random.shuffle(sentences)
    return from_sentences([draw(tuple(sentence), 4) for sentence in sentences], "toy")
