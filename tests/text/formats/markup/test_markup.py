import pytest


@pytest.mark.parametrize("name", ["a.html", "saved"])
def test_html_gives_what_a_reader_sees(read, lines, story, name):
    first, second, third, fourth, fifth = story.written
    page = (
        "<!DOCTYPE html><html><head><title>A log</title><style>p {color: red}</style></head><body>"
        f"<script>var hidden = 1</script><h1>{first[:-1].replace('é', '&eacute;')}</h1>"
        f"<p>{second.replace('gull', '<b>g</b>ull').replace(' in ', chr(10) + '  in ')}"
        "<!-- not this -->"
        f"<table><tr><td>{third[:-1]}<td>{fourth[:-1]}</table><div hidden>nor this</div>{fifth}"
    )
    assert lines(page, name) == story.read
    assert read(page, name).metadata == {"title": ("A log",)}


def test_line_breaks_and_preformatted_text(lines):
    page = "<script src='x'/>one<br>two<pre>three\nfour</pre>five<sup>6</sup>"
    assert lines(page, "a.xhtml") == ["one", "two", "three", "four", "five 6"]


def test_markdown_markup_and_targets_are_not_words(lines):
    text = (
        "---\nlayout: post\n---\n# The *tide*\nSee [the chart](https://example.org/chart 'tip') "
        "and\n[Tables][t] at <https://example.org>. ![alt](sea.png)\n\n"
        "- [x] __low__ water\n- high water\n\n"
        "| port | time |\n|---|---|\n\n```python\nrise = 2\n```\n\n[t]: https://example.org/tables\n"
    )
    assert lines(text, "a.md") == [
        "the tide",
        "see the chart and tables at",
        "low water",
        "high water",
        "port",
        "time",
        "rise 2",
    ]


def test_markdown_with_one_sentence_a_line(lines, story):
    assert lines("\n".join(story.read), "a.md") == story.read


def test_xml(lines):
    text = (
        '<?xml version="1.0"?><log><title>The light</title><by>Bo</by>\n'
        "<entry n='1'>A <hi>very</hi> <hi>calm</hi> night</entry>\n"
        "  <entry><![CDATA[Fog <thick>]]></entry></log>"
    )
    assert lines(text, "a.xml") == ["the light", "bo", "a very calm night", "fog thick"]


@pytest.mark.parametrize("opening", ["<?xml version='1.0'?><log>", "<div class='log'>", ""])
def test_markup_under_a_text_name(lines, opening):
    assert lines(opening + "<p>A calm <b>night</b></p>\n<p>Fog</p>") == ["a calm night", "fog"]


def test_one_stop_does_not_join_the_lines_of_markdown(lines, story):
    assert lines("\n".join(story.read * 4) + ".", "a.md") == story.read * 4


def test_an_e_book_gives_its_pages_alone(lines, zipped):
    book = {
        "mimetype": "application/epub+zip",
        "OEBPS/content.opf": "<package>Manifest</package>",
        "OEBPS/1.xhtml": "<?xml version='1.0'?><html><body><p>First page</p></body></html>",
        "OEBPS/2.html": "<p>Second page</p>",
    }
    assert lines(zipped(book), "a.epub") == ["first page", "second page"]


def test_unclosed_styles_change_no_words(lines):
    page = "<p><font size=1 title='a>b'>one<b>s<p><font size=2>two<i hidden>no</i></font> more"
    assert lines(page, "a.html") == ["ones", "two more"]


@pytest.mark.parametrize("mark", ['role="doc-noteref"', 'epub:type="noteref"'])
def test_a_footnote_number_does_not_hide_a_full_stop(lines, mark):
    page = f'<p>It rained.<a href="#n" {mark}><sup>1</sup></a> We left.</p>'
    assert lines(page, "a.html") == ["it rained", "we left"]


def test_a_gutenberg_title_may_wrap_and_prose_may_name_the_project(read):
    mark = "*** START OF THE PROJECT GUTENBERG EBOOK ***\n"
    book = f"Title: The Reef and\n       the Fog\n\n{mark}End of Project Gutenberg funding is near."
    corpus = read(book)
    assert list(corpus.metadata["title"]) == ["The Reef and the Fog"]
    assert "funding" in corpus.words
