from random import Random

import pytest

from w2vlab.text.examples import example_corpus
from w2vlab.text.report import warnings_of

WORDS = [f"{a}{b}{c}" for a in "bdfgk" for b in "aeiou" for c in "lmnrst"]


def filled(form, rows=60):
    """The form so many times, with random words for each {w} and a sentence for each {s}."""
    random = Random(0)

    def said():
        return " ".join(random.choices(WORDS, k=8)).capitalize() + "."

    return "".join(form.format(w=random.choice(WORDS), s=said(), n=n) for n in range(rows))


@pytest.mark.parametrize(
    ("form", "sign"),
    [
        ("item k{n}\n  title = {{{s}}},\n  author = {{{w}}},\n", "title"),
        ("name: {w}\nnote: {s}\nowner: {w}\n\n", "markup or field names: name"),
        ("Go <cell kind=a>{s}</cell>\n", "cell"),
        ("\\noindent \\textbf{{{w}}} \\emph{{{w}}} {s}\n", "textbf"),
        ("{w}/NN {w}/VBD the/DT {w}/NN\n", "nn"),
        ("{w} NN B-NP\n{w} VBD O\n", "nn"),
        ("{w}\n", "one word long"),
    ],
)
def test_a_format_read_as_plain_text_is_doubted(read, form, sign):
    report = read(filled(form)).report
    (doubt,) = report.doubts
    assert sign in doubt
    assert '"Format"' in doubt
    assert doubt in warnings_of(report)


def test_the_wrong_column_is_doubted(read):
    table = "kind,text\n" + filled("{w},{s}\n")
    assert read(table, "a.csv").report.doubts == ()
    assert '"Text column"' in read(table, "a.csv", text_column="kind").report.doubts[0]


def test_repeated_lines_are_doubted_until_they_are_dropped(read):
    table = "id,text\n" + filled("{n},{s} Sent from my phone.\n")
    assert '"Sent from my phone."' in read(table, "a.csv").report.doubts[0]
    corpus = read(table, "a.csv", drop_boilerplate=True)
    assert (corpus.report.doubts, corpus.report.boilerplate_sentences) == ((), 59)
    assert corpus.counts[corpus.words.index("phone")] == 1


def test_sound_text_raises_no_doubt(read, story):
    corpora = read(story.text * 9), read(filled("{s} ")), example_corpus("toy")
    assert [corpus.report.doubts for corpus in corpora] == [()] * 3
