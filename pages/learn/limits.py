"""Lesson 8: five ways for word vectors to fail, and which kind to choose."""

from w2vlab.ui.lessons.failures import (
    frequent_words,
    little_text,
    no_queen,
    unseen_word,
    word_order,
)
from w2vlab.ui.lessons.guide import choices
from w2vlab.ui.widgets.lesson import begin, finish, parts

begin(
    __file__,
    "Where do word vectors fail?",
    "One vector for each word, learned from its company, is a simple idea with plain limits. "
    "Here are five of them, live, and then what to choose.",
)
parts(
    {
        "Unseen words": unseen_word,
        "Word order": word_order,
        "Frequent words": frequent_words,
        "Too little text": little_text,
        "No queen": no_queen,
        "What to choose": choices,
    }
)
finish(
    __file__,
    try_this="Under *Unseen words*, invent a word that looks like one in your text but would mean "
    "something quite different. Are its neighbours about its meaning, or its spelling?",
    questions={
        "Which of these failures would more text cure?": "The unsteady neighbours, and perhaps the "
        "missing queen. No amount of text gives an average a sense of order, or a plain table a "
        "row for every future typo.",
        "What would you choose for 2,000 support tickets full of codes and typos?": "Subword "
        "vectors trained on the tickets, since pretrained ones will lack the codes. That is "
        "little text, so check each finding's reliability on the *Neighbours* page.",
    },
)
