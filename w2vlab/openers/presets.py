"""The examples that are fixed for each built-in corpus, and the one test for such a corpus."""

from dataclasses import dataclass
from itertools import permutations

from w2vlab.analysis.analogies.sums import Pair
from w2vlab.analysis.evaluation.sets import EvaluationSet
from w2vlab.text.corpus import Corpus
from w2vlab.text.examples import PEOPLE, POOLS, SENSES
from w2vlab.vectors.embedding import Embedding

CLASSIC_PAIRS = (("king", "queen"), ("man", "woman"), ("prince", "princess"), ("boy", "girl"))
FAMOUS_SUMS = {
    frozenset({(1, a), (-1, b), (1, c)}): answer
    for a, b, c, answer in (
        ("king", "man", "woman", "queen"),
        ("paris", "france", "italy", "rome"),
        ("paris", "france", "germany", "berlin"),
    )
}
"""The answer to each, by its signed words in any order."""
NATURAL_TEXT = "sotu"
"""The built-in corpus that a lesson turns to when it needs real language."""


@dataclass(frozen=True)
class Presets:
    """An example that is left empty is chosen from the model at hand."""

    signature: tuple[str, ...] = ()
    """A vocabulary is this corpus's if these are all among its 200 commonest words."""
    made_up: bool = False
    """Whether the text was generated to hold these examples."""
    word: str = ""
    context_word: str = ""
    """One whose contexts differ in strength."""
    query: str = ""
    sentence: str = ""
    words: tuple[str, ...] = ()
    contexts: tuple[str, ...] = ()
    groups: tuple[tuple[str, ...], ...] = ()
    pairs: tuple[Pair, ...] = ()
    axes: tuple[Pair, ...] = ()
    weat: tuple[tuple[str, ...], ...] = ()
    changing: tuple[str, ...] = ()
    """One word to follow over time, then some to compare between groups."""
    questions: EvaluationSet | None = None


def _toy_questions() -> EvaluationSet:
    """a is to b as c is to d wherever both pairs differ in one attribute, the same way."""
    steps = {
        (a, b): [step for step in zip(PEOPLE[a], PEOPLE[b], strict=True) if step[0] != step[1]]
        for a, b in permutations(PEOPLE, 2)
    }
    items = tuple(
        one + other
        for one, other in permutations(steps, 2)
        if len(steps[one]) == 1 and steps[one] == steps[other]
    )
    return EvaluationSet("the toy's analogies", "analogy", items, sections=("",) * len(items))


_RIVER, _MONEY = SENSES.values()
_ATTRIBUTES = tuple(word for pool in POOLS.values() for word in pool)
PRESETS = {
    "toy": Presets(
        signature=(*PEOPLE, *_ATTRIBUTES, *_RIVER, *_MONEY),
        made_up=True,
        word="king",
        context_word="he",
        sentence="the young queen walks from the castle to the market",
        words=tuple(PEOPLE),
        contexts=_ATTRIBUTES,
        groups=(_RIVER, _MONEY, tuple(PEOPLE), POOLS["royal"]),
        pairs=CLASSIC_PAIRS,
        axes=(("man", "woman"), ("man", "king")),
        weat=(_RIVER[:3], tuple(PEOPLE)[:4], _RIVER[3:], tuple(PEOPLE)[4:]),
        changing=("bank", "king", "queen", "river", "money"),
        questions=_toy_questions(),
    ),
    "sotu": Presets(
        signature=("congress", "government", "united", "nation", "american", "war", "peace"),
        word="war",
        query="doctors",
        changing=("security", "immigration", "tax", "freedom", "health", "government"),
    ),
    "english": Presets(
        signature=("season", "game", "company", "government", "south", "de", "u", "b", "p"),
        word="music",
        groups=(
            ("horse", "cow", "sheep", "goat"),
            ("guitar", "piano", "violin", "drums"),
            ("paris", "rome", "berlin", "london"),
        ),
        pairs=CLASSIC_PAIRS,
    ),
    "multilingual": Presets(
        signature=("de", "the", "und", "yang", "och", "на", "και", "的"),
        word="water",
        groups=(
            ("water", "agua", "wasser", "вода"),
            ("house", "casa", "haus", "maison"),
            ("money", "dinero", "geld", "деньги"),
        ),
        pairs=(("king", "queen"), ("man", "woman"), ("hombre", "mujer"), ("homme", "femme")),
    ),
}


def presets_of(model: Embedding | Corpus) -> Presets:
    """Going by the vocabulary, so that exported vectors are recognised too."""
    commonest = set(model.words[:200])
    matching = (each for each in PRESETS.values() if commonest.issuperset(each.signature))
    return next(matching, Presets())


def picked_note(embedding: Embedding) -> str:
    """What a page says under an example that was chosen by looking at these vectors."""
    if presets_of(embedding).made_up:
        return ""
    return "This example was picked to suit the model, so it flatters it. Try your own."
