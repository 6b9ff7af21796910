"""Lesson 8: five ways for word vectors to fail, and which kind to choose."""

import streamlit as st

from w2vlab.analysis.analogies.answers import check_analogy
from w2vlab.analysis.context.sentences import typed_words
from w2vlab.analysis.evidence import carrying_pieces
from w2vlab.analysis.neighbours import neighbours
from w2vlab.course import limits
from w2vlab.figures.course.limits import walks_figure
from w2vlab.figures.parts.bars import bars_figure, ranking_figure
from w2vlab.figures.parts.curves import curves_figure
from w2vlab.figures.parts.theme import BLUE, GREY
from w2vlab.openers.lessons import example_near_frequent, example_order, example_typo
from w2vlab.openers.presets import NATURAL_TEXT, presets_of
from w2vlab.openers.words import example_word
from w2vlab.progress import Progress, part
from w2vlab.text.concordance import find_uses, passages_of
from w2vlab.text.corpus import Corpus
from w2vlab.text.tokenise.words import split_words
from w2vlab.training.methods import settings_for
from w2vlab.ui.state import controls
from w2vlab.ui.state.background import in_background
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.model import current_model, open_corpus, trained
from w2vlab.ui.widgets.display import chart, how_to_read, literal, section, show_passages, table
from w2vlab.ui.widgets.layout import two_columns
from w2vlab.ui.widgets.lesson import (
    Question,
    begin,
    finish,
    formula,
    parts,
    show_words,
    text_on_screen,
)
from w2vlab.vectors.embedding import Embedding

SUBSAMPLE = 1e-3
ROYAL_SUM, ROYAL_WORDS = "king - man + woman", ("king", "queen", "man", "woman")


def _show_neighbours(embedding: Embedding, word: str) -> None:
    with section():
        found = cached(neighbours, embedding, word, 6)
        figure = ranking_figure(found.word, found.cosine, "Cosine")
        chart(figure, alt=f"The words nearest to {word}, with their cosines.")


def _sampled_text() -> Corpus | None:
    corpus = text_on_screen()
    if corpus and len(corpus.ids) > limits.MOST_WORDS:
        st.caption(f"This case trains on a sample of {limits.MOST_WORDS:,} words.")
    return corpus


def unseen_word() -> None:
    embedding = current_model().embedding
    typo = cached(example_typo, embedding)
    word = controls.text("A word that is not in the text", "unseen", typo, width=320)
    plain, pieces = two_columns()
    with plain:
        st.markdown("**Without subwords**")
        if word in embedding:
            st.caption(f"“{literal(word)}” is in the vocabulary. Try misspelling it.")
            _show_neighbours(embedding, word)
        else:
            st.markdown(f"The table has no row for “{literal(word)}”, so it has no neighbours.")
    with pieces, section():
        st.markdown("**With subwords**")
        if not embedding.subwords and (corpus := _sampled_text()):
            made = in_background("Training subwords", limits.with_subwords, corpus)
            embedding = made or embedding
        if embedding.subwords:
            strongest = cached(carrying_pieces, embedding, word)["piece"][:5]
            _show_neighbours(embedding, word)
            st.caption("The pieces that count most")
            show_words(list(strongest), ["plain"] * len(strongest))
    how_to_read(
        "A table has no row for a word that training never met. fastText also learns a vector for "
        "each run of three to six letters, so it can add up the pieces of a new word. That rescues "
        "typos and rare endings, but it goes by spelling alone."
    )
    formula(
        r"v_w = \sum_{g \in G(w)} z_g",
        symbols={"G(w)": "the word's pieces; `<` and `>` mark its ends", "z_g": "a piece's vector"},
    )


def word_order() -> None:
    model = current_model()
    example = cached(example_order, model.embedding)
    left, right = st.columns(2)
    with left:
        one = controls.text("One sentence", "first", " ".join(example))
    with right:
        other = controls.text("Another", "second", " ".join(reversed(example)))
    sentences = [
        split_words(each, model.corpus.settings, model.embedding.rows)
        if model.corpus
        else typed_words(model.embedding, each)
        for each in (one, other)
    ]
    found = limits.walks(model.embedding, *sentences)
    chart(
        walks_figure(list(zip(sentences, found.corners, strict=True))),
        alt="Each sentence's vectors laid head to tail, from the same start.",
    )
    cosine = "no cosine" if found.cosine is None else f"a cosine of **{found.cosine:.3f}**"
    how_to_read(
        "The usual vector for a sentence is the average of its words. Here they are laid head to "
        f"tail, and the two sums have {cosine}. The same words in any order end at the same point, "
        "so *dog bites man* and *man bites dog* cannot be told apart. That takes a model that "
        "knows each word's place, such as the n-gram model or a transformer."
    )
    formula(r"s = \frac{1}{n} \sum_{i=1}^{n} v_i", symbols={"v_i": "the vector of word $i$ of $n$"})


def _subsampled_natural_text(progress: Progress) -> tuple[limits.TrainedOn, limits.TrainedOn]:
    corpus = open_corpus(NATURAL_TEXT, part(progress, 0, 0.1))
    return limits.with_and_without_subsampling(corpus, SUBSAMPLE, part(progress, 0.1, 1))


def frequent_words() -> None:
    if presets_of(current_model().embedding).made_up:
        st.caption("The toy has no words like *the*, so this case uses the State of the Union.")
        both = in_background("Training twice", _subsampled_natural_text)
    elif corpus := _sampled_text():
        both = in_background(
            "Training twice", limits.with_and_without_subsampling, corpus, SUBSAMPLE
        )
    else:
        return
    if not both:
        return
    plain, thinned = both
    word = controls.text(
        "Word", "word", example_near_frequent(plain.embedding, plain.pairs), width=320
    )
    contexts = cached(limits.context_shares, plain, thinned, word)
    shares = {"Without subsampling": contexts["plain"], "With subsampling": contexts["thinned"]}
    figure = bars_figure(
        list(contexts["word"]),
        shares,
        value_title="Share of the word's training pairs",
        number_format=".1%",
        colours=(GREY, BLUE),
    )
    chart(figure, alt="The word's commonest contexts.")
    how_to_read(
        f"These are the words that “{literal(word)}” is trained on most. Without subsampling, "
        f"**{plain.common_share:.0%}** of all pairs hold one of the ten commonest words. With it, "
        f"**{thinned.common_share:.0%}** do, and an epoch has {thinned.total / plain.total:.0%} as "
        "many pairs to work through. Below is what textbook skip-gram makes of the word each "
        "way, though any two runs differ somewhat."
    )
    for panel, name, model in zip(two_columns(), shares, both, strict=True):
        with panel:
            st.markdown(f"**Neighbours {name.lower()}**")
            _show_neighbours(model.embedding, word)


def little_text() -> None:
    corpus = _sampled_text()
    found = corpus and in_background("Training on parts of the text", limits.sample_pairs, corpus)
    if not found:
        return
    curve = [each.words for each in found], [100 * each.overlap for each in found]
    figure = curves_figure(
        {"Agreement": curve},
        x_title="Words of text",
        y_title="Neighbours shared (%)",
        log_x=True,
        y_range=(0, 100),
    )
    chart(figure, alt="Shared neighbours against the size of the text.")
    how_to_read(
        "Each dot is two models, trained on different sentences of the same text. Of the five "
        f"neighbours that each lists for a common word, they share **{found[0].overlap:.0%}** with "
        f"{found[0].words:,} words each, and **{found[-1].overlap:.0%}** with "
        f"{found[-1].words:,}. The rest is luck of the sample, though each list looks as sure of "
        "itself as the next."
        + (" Even half of this text is too little." if found[-1].overlap < 0.2 else "")
    )
    word = controls.text("Word", "word", cached(example_word, found[-1].embeddings[0]), width=320)
    sizes = {"words of text": st.column_config.NumberColumn(format="localized", width="small")}
    table(limits.neighbours_by_size(found, word), "Neighbours by size of text", column_config=sizes)


def _natural_text_vectors(progress: Progress) -> tuple[Corpus, Embedding]:
    corpus = open_corpus(NATURAL_TEXT, part(progress, 0, 0.1))
    return corpus, trained(corpus, settings_for(corpus), part(progress, 0.1, 1)).embedding


def no_queen() -> None:
    if not (found := in_background("Training on the State of the Union", _natural_text_vectors)):
        return
    corpus, embedding = found
    check = cached(check_analogy, embedding, ROYAL_SUM, "queen", 6)
    answers, rank = check.answers["3CosAdd"], check.summary["expected_rank"][0]
    uses = {word: cached(find_uses, corpus, word) for word in ROYAL_WORDS}
    left, right = two_columns()
    with left:
        st.markdown("**king − man + woman, in the State of the Union**")
        figure = ranking_figure(answers.word, answers.score, "Cosine")
        chart(figure, alt="The best answers to the sum.")
    with right:
        st.markdown(f"**Uses in {len(corpus.ids):,} words**")
        counts = [len(each) for each in uses.values()]
        figure = ranking_figure(ROYAL_WORDS, counts, "Uses", number_format=",", height=256)
        chart(figure, alt="How often each of the four words is used.")
    outcome = "does come first this time" if rank == 1 else f"comes at rank **{rank:,}**"
    how_to_read(
        f"*Queen* {outcome}. The sum works when king differs from queen, in the text, as man "
        f"differs from woman. But presidents say *queen* only {len(uses['queen'])} times. Their "
        "kings and queens are foreign heads of state, or Martin Luther King, and their being men "
        "or women hardly comes up. Vectors know how one text uses a word, and nothing else."
    )
    for panel, word in zip(two_columns(), ("king", "queen"), strict=True):
        with panel:
            sentences = uses[word].sentences
            show_passages(passages_of(corpus, sentences[:: len(sentences) // 3 + 1], [word], 200))


def choices() -> None:
    st.markdown(limits.CHOICES)
    st.markdown(
        "If in doubt, keep the default, and check a finding's reliability on the *Neighbours* "
        "page. Agreement with PPMI + SVD is weak evidence, since the default starts from it."
    )
    st.subheader("The papers", anchor=False)
    for column, (topic, papers) in zip(
        [*two_columns(), *two_columns()], limits.PAPERS.items(), strict=True
    ):
        column.markdown("\n- ".join([f"**{topic}**", *papers]))


begin(
    __file__,
    "Where do word vectors fail?",
    "One vector for each word, learned from its contexts, is a simple idea with plain limits. "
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
    questions=[
        Question(
            "Which of these failures would more text cure?",
            right="Neighbours that change from sample to sample",
            wrong=("A sentence's average ignoring its order", "Having no row for tomorrow's typo"),
            why="No amount of text gives an average a sense of order, or a plain table a row for "
            "every future typo.",
        ),
        Question(
            "What would you choose for 2,000 support tickets full of codes and typos?",
            right="Subword vectors, trained on the tickets",
            wrong=("Pretrained vectors, just as they are", "The n-gram model, with a wide window"),
            why="Pretrained vectors lack the codes and the typos. It is little text, so check "
            "each finding's reliability on the *Neighbours* page.",
        ),
    ],
)
