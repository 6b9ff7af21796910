import pytest

from w2vlab.text.reading import Source, read_corpus


@pytest.fixture(scope="module")
def tickets():
    table = b"team,text\n" + b"<b>,The disk is full. Best wishes.\n" * 6 + b"red,A rare fault.\n"
    return read_corpus(Source("tickets.csv", table), Source("![x](y).txt", b""))


def test_the_toy_is_measured(open_page):
    lab = open_page("corpus")
    sizes = {metric.label: metric.value for metric in lab.main.metric}
    assert (sizes["Words"], sizes["Different words"], sizes["Sentences"]) == (
        "7,200",
        "45",
        "1,800",
    )
    assert len(lab.main.dataframe[0].value) == 50


@pytest.mark.parametrize(
    ("tab", "column", "first"),
    [
        ("Sentences", "as read", "the disk is full"),
        ("Vocabulary", "word", "best"),
        ("Files", "text column", "text"),
        ("Repeats", "sentence", "The disk is full."),
        ("Metadata", "column", "file"),
    ],
)
def test_each_tab_reports_on_an_upload(open_page, tickets, tab, column, first):
    lab = open_page("corpus", stored=tickets, view=tab)
    assert lab.main.dataframe[0].value[column][0] == first
    assert any("`![x](y).txt`" in warning.value for warning in lab.warning)


def test_the_language_is_shown(open_page):
    text = "L’eau du lac est froide. Une eau claire coule vers l’étang, parce qu’elle a soif. " * 9
    lab = open_page("corpus", stored=read_corpus(Source("lac.txt", text.encode())))
    assert any("Read as French (detected)" in caption.value for caption in lab.main.caption)


@pytest.mark.parametrize("page", ["corpus", "neighbours"])
def test_a_doubt_is_shown_once_on_any_page(open_page, page):
    text = "".join(f"name: w{n % 7}\nowner: v{n % 5}\n" for n in range(60))
    lab = open_page(page, stored=read_corpus(Source("a.txt", text.encode())))
    said = [each.value for each in (*lab.main.warning, *lab.main.caption)]
    assert sum("markup or field names" in each for each in said) == 1


def test_a_button_keeps_a_word_that_was_dropped(open_page):
    lab = open_page("neighbours", corpus="toy", stop_words="king", word="king")
    next(each for each in lab.button if "Stop words" in each.label).click().run()
    assert "stop_words" not in lab.query_params
