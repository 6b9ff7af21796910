import pandas as pd
import pytest

from w2vlab.text.reading import Source, read_corpus
from w2vlab.training.methods import train

VIEWS = [
    ("context", "In a sentence"),
    ("context", "In the whole text"),
    ("documents", "Search"),
    ("documents", "Predict a label"),
    ("documents", "Export"),
    ("lists", "Score documents"),
    ("themes", ""),
    ("evaluate", ""),
]


def prose(lab):
    return " ".join(each.value for each in (*lab.main.markdown, *lab.main.caption))


@pytest.fixture(scope="module")
def tickets(toy):
    """The toy in another script, with a label that could be taken for markup."""
    letters = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопщрстувшжыз")
    texts = pd.Series(toy.passages.to_pylist()[:600])
    teams = texts.str.contains("loan|cash").map({True: "![x](y)", False: "=1+1"})
    data = pd.DataFrame({"text": texts.str.translate(letters), "team": teams}).to_csv(index=False)
    corpus = read_corpus(Source("tickets.csv", data.encode()))
    return corpus, train(corpus, "ppmi-svd")


@pytest.mark.parametrize(("page", "view"), VIEWS)
def test_every_view_opens_on_a_result_in_another_language(open_page, tickets, page, view):
    lab = open_page(page, stored=tickets, view=view)
    assert not lab.main.warning
    assert lab.main.dataframe or lab.get("plotly_chart")


def test_context_is_editable_and_works_on_imported_vectors(open_page, toy_run):
    lab = open_page("context", stored=toy_run.embedding)
    assert "it is nearest to water, shore, boat" in prose(lab)
    lab.text_input("sentence_1").set_value("My bank deposit").run()
    assert "“My bank deposit” it is nearest to money" in prose(lab)
    assert "no vector: my" in prose(lab)
    lab.text_input("sentence_1").set_value("river").run()
    assert "does not occur" in lab.main.warning[0].value
    assert lab.text_input("sentence_1").value == "river"


def test_imported_vectors_search_a_stored_text(open_page, toy_run):
    lab = open_page("documents", stored=toy_run.embedding, query="loan")
    lab.main.selectbox[0].set_value("toy").run()
    by_meaning, by_keyword = (each.value for each in lab.main.dataframe)
    assert by_keyword.text.str.contains("loan").all()
    assert len(by_meaning) == 8


def test_typed_pairs_are_scored_and_outlast_the_model(open_page):
    lab = open_page("evaluate")
    assert lab.main.metric[0].value == "100.0%"
    typed = "cat dog 3\nwhale ship 1"
    lab.main.text_area[0].set_value(typed).run()
    assert [each.value for each in lab.main.metric] == ["No score", "0.0%", "0 of 2"]
    lab.query_params["method"] = "ppmi-svd"
    assert lab.run().main.text_area[0].value == typed
