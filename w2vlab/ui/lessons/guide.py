"""The course's last page: which kind of vectors to choose, and what to read."""

import streamlit as st

from w2vlab.ui.widgets.layout import two_columns

CHOICES = """
| Kind | Choose it when | Beware | In this lab |
|---|---|---|---|
| **Pretrained** | Your words are everyday ones and you have little text | They know nothing of \
your jargon, and carry their own text's biases | Import a vector file |
| **Counted** | You want a fast answer that you can trace back to the counts | The table grows \
with the vocabulary | PPMI + SVD, or GloVe |
| **Trained** | You have a million words or more, and want *your* text's meanings | Results shift \
with the seed and the sample, so check them | Skip-gram, or CBOW for speed |
| **Subword** | There are typos, codes or many word endings | Words that only look alike come out \
close | Subwords (fastText) |
| **Contextual** | The sense or the order of words matters | Slower, larger, and with no single \
vector for a word | Lesson 7 |
"""

PAPERS = {
    "Counting": (
        "Harris (1954), *Distributional Structure*",
        "Church and Hanks (1990), *Word Association Norms, Mutual Information, and Lexicography*",
        "Deerwester, Dumais, Furnas, Landauer and Harshman (1990), *Indexing by Latent Semantic "
        "Analysis*",
        "Pennington, Socher and Manning (2014), *GloVe: Global Vectors for Word Representation*",
    ),
    "Predicting": (
        "Bengio, Ducharme, Vincent and Jauvin (2003), *A Neural Probabilistic Language Model*",
        "Mikolov, Chen, Corrado and Dean (2013), *Efficient Estimation of Word Representations in "
        "Vector Space*",
        "Mikolov, Sutskever, Chen, Corrado and Dean (2013), *Distributed Representations of Words "
        "and Phrases and their Compositionality*",
        "Bojanowski, Grave, Joulin and Mikolov (2017), *Enriching Word Vectors with Subword "
        "Information*",
    ),
    "Why it works, and when it does not": (
        "Levy and Goldberg (2014), *Neural Word Embedding as Implicit Matrix Factorization*",
        "Levy, Goldberg and Dagan (2015), *Improving Distributional Similarity with Lessons "
        "Learned from Word Embeddings*",
        "Linzen (2016), *Issues in Evaluating Semantic Spaces Using Word Analogies*",
        "Antoniak and Mimno (2018), *Evaluating the Stability of Embedding-based Word "
        "Similarities*",
    ),
    "Context": (
        "Vaswani and others (2017), *Attention Is All You Need*",
        "Devlin, Chang, Lee and Toutanova (2019), *BERT: Pre-training of Deep Bidirectional "
        "Transformers for Language Understanding*",
    ),
}


def choices() -> None:
    st.markdown(CHOICES)
    st.markdown(
        "If in doubt, train skip-gram and PPMI + SVD on your text and trust what they agree on. "
        "The *Compare* page does that in one click."
    )
    st.subheader("The papers", anchor=False)
    for column, (topic, papers) in zip(
        [*two_columns(), *two_columns()], PAPERS.items(), strict=True
    ):
        column.markdown("\n- ".join([f"**{topic}**", *papers]))
