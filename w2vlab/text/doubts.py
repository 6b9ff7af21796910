"""Signs that a text was misread, whatever its format. They are judged on samples, to be quick."""

import re
from collections import Counter

import numpy as np

from w2vlab.prose import shortened
from w2vlab.text.arrow import repeats_of_runs, take_runs, to_arrow
from w2vlab.text.corpus import Corpus, documents_of
from w2vlab.words.normalise import normalise

_SAMPLED_SENTENCES = 600
_SAMPLED_DOCUMENTS = 1000
_FEWEST_WORDS = 40
_FEWEST_DOCUMENTS = 5

# Where a word is the name of a tag, an attribute, a key, a command, a field or a part of speech.
_AS_MARKUP = re.compile(
    r"""(?:</?|\\|\{\{)([a-z]\w*) | &(\w+); | \b([a-z]\w*)(?:=\S|["']\s?:|\s?=\s[{"])
    | (?:^|[,;|{]\s?)([a-z]\w*): | ^(?-i:([A-Z][A-Z0-9]))\s+-\s | \w/([a-z]{2,3})\b(?!/)""",
    re.IGNORECASE | re.VERBOSE,
)
_AS_TAG = re.compile(r"(?<![^\W_])[A-Z][A-Z0-9]{0,4}(?![^\W_])")


def doubts_about(corpus: Corpus) -> tuple[str, ...]:
    """Each sign that is there, in plain text, with its likely cause and the setting to try."""
    if len(corpus.ids) < _FEWEST_WORDS:
        return ()
    signs = _markup(corpus) or _numbers(corpus), _repeated_lines(corpus), _lone_words(corpus)
    return tuple(filter(None, signs))


def _advice(corpus: Corpus, cause: str) -> str:
    """For a table, the cause is the column; for anything else, it is `cause`."""
    if column := next((file.column for file in corpus.report.files if file.column), ""):
        return f'The column "{column}" may not be the text: try setting "Text column".'
    return f'{cause}: try setting "Format".' if corpus.report.files else f"{cause}."


def _sample(size: int, most: int) -> np.ndarray:
    """At most `most` numbers below `size`, in order, and in step with no pattern of the text."""
    return np.sort(np.random.default_rng(0).choice(size, min(size, most), replace=False))


def _markup(corpus: Corpus) -> str:
    sample = corpus.passages.take(to_arrow(_sample(corpus.sentence_count, _SAMPLED_SENTENCES)))
    lines = [text[:400] for text in sample.to_pylist()]
    found = (match for line in lines for match in _AS_MARKUP.finditer(line))
    marked = Counter(match[match.lastindex or 0].lower() for match in found)
    tags = Counter(
        tag.lower() for line in lines if not line.isupper() for tag in _AS_TAG.findall(line)
    )
    used = Counter(re.findall(r"[^\W_]+", "\n".join(lines).lower()))

    def commonest(found: Counter[str], share: float) -> list[str]:
        names = [word for word, count in used.most_common(30) if found[word] >= max(3, 0.6 * count)]
        return names if sum(found[name] for name in names) >= share * used.total() else []

    # Sound text has words in capitals too, such as "I" and "EU", so those need a larger share.
    if not (names := commonest(marked, 0.06) or commonest(tags, 0.2)):
        return ""
    advice = _advice(corpus, "The file may be in a format that was read as plain text")
    return f"The commonest words look like markup or field names: {', '.join(names[:5])}. {advice}"


def _numbers(corpus: Corpus) -> str:
    sample = corpus.ids[_sample(len(corpus.ids), 1000)].tolist()
    share = np.mean([normalise(corpus.words[i][0]).isdigit() for i in sample])
    if share < 0.5:
        return ""
    advice = _advice(corpus, "The file may be a table or a log that was read as plain text")
    return f"About {share:.0%} of the words are numbers. {advice}"


def _lone_words(corpus: Corpus) -> str:
    share = np.mean(np.diff(corpus.sentence_starts) == 1)
    if share < 0.8:
        return ""
    advice = _advice(corpus, "The file may be a list, or a text with one word on each line")
    return f"{share:.0%} of the sentences are one word long, which gives no context. {advice}"


def _repeats(corpus: Corpus, sentences: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each of these sentences, the first like it, and whether many documents have it."""
    firsts = repeats_of_runs(*take_runs(corpus.ids, corpus.sentence_starts, sentences))
    documents = documents_of(corpus, sentences)
    pairs = np.unique(firsts * corpus.document_count + documents)
    having = np.bincount(pairs // corpus.document_count, minlength=len(sentences))[firsts]
    return firsts, having >= max(_FEWEST_DOCUMENTS, 0.05 * len(np.unique(documents)))


def boilerplate(corpus: Corpus) -> np.ndarray:
    """Which sentences repeat one that a twentieth of the documents have, and at least five."""
    sentences = np.arange(corpus.sentence_count)
    firsts, common = _repeats(corpus, sentences)
    return common & (firsts != sentences)


def _repeated_lines(corpus: Corpus) -> str:
    if corpus.document_count < _FEWEST_DOCUMENTS:
        return ""
    most = max(20, _SAMPLED_DOCUMENTS * 200 * corpus.document_count // len(corpus.ids))
    documents = _sample(corpus.document_count, min(most, _SAMPLED_DOCUMENTS))
    sentences, _ = take_runs(np.arange(corpus.sentence_count), corpus.document_starts, documents)
    firsts, common = _repeats(corpus, sentences)
    lengths = corpus.sentence_starts[sentences + 1] - corpus.sentence_starts[sentences]
    share = lengths[common].sum() / lengths.sum()
    if share < 0.1:
        return ""
    worst = sentences[np.bincount(firsts[common], lengths[common]).argmax()]
    line = shortened(" ".join(corpus.passages[worst].as_py().split()), 60)
    return (
        f'Lines that many documents repeat make up {share:.0%} of the text, such as "{line}". '
        'They may be a footer, a signature or a form: try "Drop repeated lines".'
    )
