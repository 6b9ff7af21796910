"""The methods text of each public call. A result with its own `methods` needs none here."""

import inspect
from typing import Any

from w2vlab.analysis.word_filter import EVERY_WORD, describe_filter
from w2vlab.workspace.calls import Call

_AXIS = (
    "An axis is the mean of the unit directions from each pair's first word to its second, and a "
    "word's place is its cosine to that direction."
)
_WEAT = (
    "The Word Embedding Association Test (Caliskan, Bryson and Narayanan, 2017) compared targets X "
    "({x}) and Y ({y}) on attributes A ({a}) and B ({b}). A word's lean is its mean cosine to A "
    "less that to B, and the effect size is the gap between X and Y in standard deviations of the "
    "leans. The p-value is the larger from two one-sided permutation tests of up to 20,000 splits: "
    "the published one, over the targets, and one over the attributes."
)
_PAIRS = "pairs of words within {window} places of each other in a sentence"
_SCORES = (
    "Similarity pairs were scored by the Spearman correlation of cosines with ratings, and analogy "
    "questions by whether the nearest other word to b − a + c was the expected one. Only items "
    "whose words all have vectors were scored; coverage is their share."
)
_CLASSIFIERS = (
    "A linear support-vector classifier learned the column “{column}” from document vectors, from "
    "TF-IDF counts and from both. Each was tested on documents that it was not fitted to, with "
    "copies counted once. Intervals are at 95%."
)

METHODS_TEXTS = {
    "neighbours": "Words were ranked by the cosine of their vector to that of “{word}”.",
    "similarity": "Similarity is the cosine of the two words' vectors.",
    "carrying_pieces": "A piece's share is its vector's projection on the sum of all the pieces.",
    "reliable_neighbours": "A neighbour is reliable if it is among the {top} nearest in at least "
    "80% of the resamples, and borderline from 70%.",
    "why_close": "Contexts were ranked by positive pointwise mutual information (PPMI), over "
    f"{_PAIRS}. A shared context has the lower of its two scores.",
    "analogy": "Answers were ranked by {rule} (Levy and Goldberg, 2014), on unit vectors.",
    "check_analogy": "Answers were ranked on unit vectors by 3CosAdd and 3CosMul (Levy and "
    "Goldberg, 2014), with and without the sum's own words, and by nearness to each added word "
    "alone (Linzen, 2016).",
    "pair_arrows": "A pair's arrow is the difference of its words' vectors. Parallelism is the "
    "mean cosine between arrows, in all dimensions; the picture is a PCA of the words.",
    "odd_one_out": "The odd one out has the lowest mean cosine to the other words.",
    "place_on_axes": _AXIS,
    "axis_ends": "The ends of an axis were sought among the {among} most frequent words.",
    "weat": _WEAT,
    "similarity_range": "The range is that of the cosine over the resamples.",
    "analogy_range": "The answer's rank by 3CosAdd was found again in each resample. It is "
    "reliable if it comes first in at least 80% of them.",
    "axis_ranges": "A word leans to one end if its place has one sign in every resample, and their "
    "mean passes a one-sided t-test at 5% with their standard deviation as its standard error. "
    "This is not corrected for the number of words.",
    "weat_range": "For the text, the test was repeated on the cosines averaged over the resamples, "
    "with the words that all of them know. The association holds if p < 0.05 and the effect size "
    "is above zero in every resample.",
    "count_table": f"Cells count {_PAIRS}.",
    "ppmi_table": f"Cells are max(0, ln P(word, context) / (P(word) P(context))), over {_PAIRS}.",
    "cosine_table": "Cells are the cosines of the words' vectors.",
    "vector_table": "Rows are the words' vectors, as they are.",
    "word_map": "Unit vectors were laid out in {dimensions} dimensions by {method}. Kept is the "
    "share of each word's nearest words on the map that are also its nearest points.",
    "map_clusters": "The {clusters} clusters are from k-means on the full vectors, not the map.",
    "map_table": "",
    "in_context": "In each sentence, “{word}” was blended with the other words by one step of "
    "dot-product attention at sharpness {sharpness}, with unit word vectors as queries, keys and "
    "values. A sense is the mean direction of its probe words.",
    "sense_shares": "A sense's share is of the word's uses in each group, by {column}.",
    "uses_table": "",
    "index_documents": "A text's vector is the mean of its words' unit vectors, weighted by their "
    "rarity (Arora, Liang and Ma, 2017), less the direction of an average text.",
    "search": "Texts were ranked by their cosine to the query's vector, and by BM25 for keywords.",
    "held_out_accuracy": _CLASSIFIERS,
    "predict_labels": f"{_CLASSIFIERS} The most accurate was used only if it beat 99.5% of "
    "shuffles of the labels. Confidence is a softmax of its scores, scaled to fit held-out rows.",
    "learning_curve": "Linear support-vector classifiers learned the column “{column}” from "
    "random draws of labelled documents, and were tested on up to 1,000 others, with copies "
    "counted once. Each point is the mean of 2 to 20 draws, with its standard error.",
    "expand": "Candidates were ranked by their likeness to the accepted words ({seeds}), less that "
    "to the rejected ones ({rejected}): a weighted sum of cosines, shared lemmas and endings.",
    "score_documents": "Each text was scored by its uses of the words ({words}), and by the cosine "
    "of its vector to theirs.",
    "find_themes": "Texts were sorted into up to {count} groups by k-means on their vectors and "
    "the main components of their TF-IDF counts, without numbers and function words. A group was "
    "kept if its ten most distinctive words shared texts more than those of any group in shuffled "
    "text. Holds is its mean Jaccard overlap with its best match in ten bootstrap samples "
    "(Hennig, 2007). The map is a t-SNE of up to 1,500 texts, with the rest beside their nearest.",
    "theme_shares": "A theme's share is of the texts in each group, by {column}.",
    "theme_table": "",
    "read_set": "",
    "parse_set": "",
    "evaluate": _SCORES,
    "evaluate_in_detail": _SCORES,
    "borrowed_neighbours": "Nearest words by cosine were listed for the blended vectors, for those "
    "from the text alone and for the source's, all among the model's words.",
    "borrowed_words": "A word's agreement is the cosine between its vector from the text alone and "
    "the source's. It was called different if that was under half the median of the 201 words "
    "nearest in frequency, and the text uses it at least 30 times.",
    "compare_settings": "",
    "compare_neighbours": "Each model's words were ranked by their cosine to “{word}”.",
    "neighbour_overlap": "Overlap is the share of a word's {top} nearest words that both models "
    "list, for up to {words} of the most frequent words that they share.",
    "aligned_map": "The second model was turned onto the first by orthogonal Procrustes, and both "
    "were flattened by one PCA.",
    "compare_methods": "One model was trained by each method, with the settings that they share "
    "held fixed and the rest adapted to the text.",
    "sweep": "One {method} model was trained for each value of {setting} ({values}).",
    "score_trials": "Every model was scored on the same items.",
    "split_corpus": "One side is the documents with {where}.",
    "random_halves": "Documents or passages were dealt at random into two halves.",
    "swap_words": "As a planted change, “{first}” and “{second}” were swapped in one of them.",
}
"""A name in braces is one of the call's arguments."""


def methods_of(call: Call) -> str:
    if isinstance(own := getattr(call.result, "methods", None), str):
        return own
    name = call.function.__name__
    arguments = inspect.signature(call.function).bind(*call.args, **call.kwargs)
    arguments.apply_defaults()
    written = {key: _in_words(value) for key, value in arguments.arguments.items()}
    said = METHODS_TEXTS.get(name, f"This was computed by w2vlab.{name}.").format_map(written)
    return f"{said} {describe_filter(arguments.arguments.get('word_filter', EVERY_WORD))}".strip()


def _in_words(value: Any) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
