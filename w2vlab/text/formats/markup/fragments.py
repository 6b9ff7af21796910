"""Fragments of HTML inside the cells of a table or the elements of an XML file."""

import re
from dataclasses import replace
from html import unescape

from w2vlab.text.report import Documents

_BLOCKS = "p|div|br|li|ul|ol|h[1-6]|table|tr|td|th|pre|blockquote|hr|html|body"
_INLINE = "a|b|i|u|em|strong|span|code|font|img|sub|sup|tbody|thead"
_EVIDENCE = re.compile(
    rf"(?i)</(?:{_BLOCKS}|{_INLINE})>|<br ?/?>|&(?:amp|nbsp|quot|#\d+);".encode()
)
_TAG = re.compile(rf"(?i)</?(?:({_BLOCKS})|{_INLINE})(?:\s[\w-]+=[^<>]*)?\s?/?>")


def without_html(documents: Documents) -> Documents:
    """Only HTML's own tags go, so that List<String> and a < b stay."""
    texts = list(documents.texts)
    marked = [
        number
        for number, text in enumerate(texts)
        if (b"<" in text or b"&" in text) and _EVIDENCE.search(text)
    ]
    for number in marked:
        bare = _TAG.sub(lambda tag: "\n\n" if tag[1] else "", texts[number].decode())
        texts[number] = unescape(bare).encode()
    if not marked:
        return documents
    report = documents.report.noting(f"Texts from which HTML markup was removed: {len(marked):,}.")
    return replace(documents, texts=texts, report=report)
