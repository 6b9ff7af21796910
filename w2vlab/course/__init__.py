"""The lessons' arithmetic: one module for each, named as its page and its figures are."""

LESSONS = {
    "vectors": "Words as vectors",
    "nudge": "One nudge",
    "watch": "Watch it learn",
    "predictions": "Before word2vec",
    "counting": "Counting",
    "agreement": "Counting and predicting agree",
    "senses": "One word, two senses",
    "limits": "What breaks, and what to choose",
}
"""In teaching order."""
