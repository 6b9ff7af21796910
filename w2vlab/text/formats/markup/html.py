"""HTML and Markdown: the text that a reader would see."""

import re

from selectolax.lexbor import LexborHTMLParser

from w2vlab.text.formats.documents.plain import as_book
from w2vlab.text.formats.inputs import Input
from w2vlab.text.metadata.dates import iso_date
from w2vlab.text.report import Documents, one_document
from w2vlab.text.tokenise.lines import has_stops, sample_lines

_UNSEEN = (
    "script, style, template, noscript, svg, iframe, rt, rp, annotation, [hidden], "
    # A footnote's number would hide the end of its sentence.
    r"[role=doc-noteref], [epub\:type=noteref], a.footnote-ref, sup.reference"
)
_BLOCKS = (
    "address, article, aside, blockquote, button, caption, dd, details, div, dl, dt, fieldset, "
    "figcaption, figure, footer, form, h1, h2, h3, h4, h5, h6, header, hr, legend, li, main, nav, "
    "ol, option, p, pre, section, summary, table, td, textarea, th, title, tr, ul, center"
)
_LINE, _PARAGRAPH = "\u2028", "\u2029"
# In XHTML these may close themselves; to an HTML parser they would swallow the page.
_SELF_CLOSED = re.compile(r"<(?:script|style|title|textarea|iframe)\b[^<>]*/>")
# The parser copies every one of these that is unclosed into each later paragraph.
_STYLE = re.compile(
    r"""(?i)<(?:font|b|big|code|em|i|nobr|s|small|strike|strong|tt|u)(?=[\s>])"""
    r"""(?:"[^"<]*"|'[^'<]*'|(?!\shidden\b)[^<>])*+>"""
)
_META = {
    "author": "meta[name=author], meta[name=citation_author]",
    "date": "meta[name=date], meta[name=citation_date], meta[property='article:published_time']",
}
_FRONT_MATTER = re.compile(r"\A---\s*\n(?=[\w-]+:).*?\n(?:---|\.\.\.)\s*\n", re.DOTALL)
_FRONT_FIELD = re.compile(r"(?m)^(title|author|date):(.+)")
_NOT_PROSE = re.compile(r"[\s#|`*+-]")
_TASK_OR_NOTE = re.compile(r"\[\^[\w-]+\]:?|(?<=[-*+] )\[[ xX]\](?= )")


def read_html(file: Input) -> Documents:
    page = _parsed(file.data.decode(errors="replace"))
    title = page.css_first("head title")
    metadata = {"title": " ".join(title.text().split())} if title else {}
    for column, selector in _META.items():
        if (meta := page.css_first(selector)) and (content := meta.attributes.get("content")):
            metadata[column] = iso_date(content) if column == "date" else content
    return as_book(_visible_text(page).encode(), file.report, metadata)


def html_text(html: str, unwanted: str = "") -> str:
    """The text that a reader would see, less the elements that the selector `unwanted` finds."""
    return _visible_text(_parsed(html), f"{_UNSEEN}, {unwanted}" if unwanted else _UNSEEN)


def _parsed(html: str) -> LexborHTMLParser:
    return LexborHTMLParser(_STYLE.sub("", _SELF_CLOSED.sub("", html)))


def read_markdown(file: Input) -> Documents:
    from markdown_it import MarkdownIt

    text, report, metadata = file.data, file.report, {}
    source = text.decode(errors="replace").replace("\r\n", "\n")
    if front := _FRONT_MATTER.match(source):
        source, report = source[front.end() :], report.noting("Its front matter was left out.")
        for column, value in _FRONT_FIELD.findall(front[0]):
            metadata[column] = iso_date(value) if column == "date" else value.strip(" \"'")
    # Markdown joins the lines of a paragraph, which suits only text that has full stops.
    breaks = not has_stops([line for line in sample_lines(text) if not _NOT_PROSE.match(line)])
    parser = MarkdownIt("commonmark", {"breaks": breaks, "maxNesting": 100})
    html = parser.enable(["table", "strikethrough"]).render(_TASK_OR_NOTE.sub("", source))
    return one_document(html_text(html).encode(), report, metadata)


def _visible_text(page: LexborHTMLParser, unwanted: str = _UNSEEN) -> str:
    if page.body is None:
        return ""
    for node in reversed(page.body.css(unwanted)):  # Inner ones first.
        node.decompose()
    for node in page.body.css("a[href]"):
        if (node.attributes["href"] or "").removeprefix("mailto:") == node.text().strip():
            node.replace_with(" ")  # It shows only its own target.
    for node in page.body.css("br"):
        node.replace_with(_LINE)
    for node in page.body.css("sup"):
        node.insert_before(" ")
    for node in reversed(page.body.css("pre")):
        node.replace_with(_PARAGRAPH + node.text().replace("\n", _LINE) + _PARAGRAPH)
    for node in page.body.css(_BLOCKS):
        node.insert_before(_PARAGRAPH)
        node.insert_after(_PARAGRAPH)
    text = re.sub(r"[ \t\r\n]{2,}|[\t\r\n]", " ", page.body.text())
    return text.replace(_LINE, "\n").replace(_PARAGRAPH, "\n\n")
