"""HTML, XML and Markdown: the text that a reader would see."""

import re
from html import escape

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from w2vlab.text.report import Documents, FileReport, one_document
from w2vlab.text.tokenise.lines import has_stops, sample_lines

_UNSEEN = "script, style, template, noscript, svg, iframe, rt, rp, annotation, [hidden]"
_BLOCKS = (
    "address, article, aside, blockquote, button, caption, dd, details, div, dl, dt, fieldset, "
    "figcaption, figure, footer, form, h1, h2, h3, h4, h5, h6, header, hr, legend, li, main, nav, "
    "ol, option, p, pre, section, summary, table, td, textarea, th, title, tr, ul, center"
)
_LINE, _PARAGRAPH = "\u2028", "\u2029"
_FRONT_MATTER = re.compile(r"\A---\s*\n(?=[\w-]+:).*?\n(?:---|\.\.\.)\s*\n", re.DOTALL)
_NOT_PROSE = re.compile(r"[\s#|`*+-]")
_TASK_OR_NOTE = re.compile(r"\[\^[\w-]+\]:?|(?<=[-*+] )\[[ xX]\](?= )")


def read_html(text: bytes, report: FileReport) -> Documents:
    html = text.decode(errors="replace")
    # In XHTML these may close themselves; to an HTML parser they would swallow the page.
    page = LexborHTMLParser(re.sub(r"<(?:script|style|title|textarea|iframe)\b[^<>]*/>", "", html))
    title = page.css_first("head title")
    metadata = {"title": " ".join(title.text().split())} if title else {}
    return one_document(_seen(page).encode(), report, metadata)


def read_xml(text: bytes, report: FileReport) -> Documents:
    """An element with only white space around it is a block; any other runs on in its line."""
    xml = text.decode(errors="replace")
    xml = re.sub(r"(?s)<!\[CDATA\[(.*?)\]\]>", lambda section: escape(section[1]), xml)
    xml = re.sub(r"(</[^<>]+>)\s*(?=<[^/])(?<![^>\s])(?<!> )", r"\1<br><br>", xml)
    xml = re.sub(r"</?(?!br>|p[ >])[\w:][^<>]*>", "", xml)
    return one_document(_seen(LexborHTMLParser(xml)).encode(), report)


def read_markdown(text: bytes, report: FileReport) -> Documents:
    source = text.decode(errors="replace").replace("\r\n", "\n")
    if front := _FRONT_MATTER.match(source):
        source, report = source[front.end() :], report.noting("Its front matter was left out.")
    # Markdown joins the lines of a paragraph, which suits only text that has full stops.
    breaks = not has_stops([line for line in sample_lines(text) if not _NOT_PROSE.match(line)])
    parser = MarkdownIt("commonmark", {"breaks": breaks, "maxNesting": 100})
    html = parser.enable(["table", "strikethrough"]).render(_TASK_OR_NOTE.sub("", source))
    return one_document(_seen(LexborHTMLParser(html)).encode(), report)


def _seen(page: LexborHTMLParser) -> str:
    if page.body is None:
        return ""
    for node in reversed(page.body.css(_UNSEEN)):  # Inner ones first.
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
