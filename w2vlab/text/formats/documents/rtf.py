"""Rich Text Format."""

import re

from striprtf.striprtf import rtf_to_text

from w2vlab.text.formats.inputs import Input, damaged
from w2vlab.text.report import Documents, one_document

_PICTURE = re.compile(r"(?<![0-9a-f])(?:[0-9a-f]{64,}+\s*+)++")
_PARAGRAPH = re.compile(r"(?<!\\)\\(?:par|(?:nest)?cell)(?![a-z])")
_UNREAD = re.compile(r"\\(?:header[lrf]?|footer[lrf]?|footnote|annotation)\b")


def read_rtf(file: Input) -> Documents:
    source = _PARAGRAPH.sub(r"\\par\\par", _PICTURE.sub("", file.data.decode(errors="replace")))
    try:
        # Left to itself, the library adds each link's address to its text.
        text = rtf_to_text(source.replace("HYPERLINK", ""), errors="replace")
    except (LookupError, ValueError, TypeError, OverflowError) as error:
        raise damaged(error) from None
    # A character beyond the first 65,536 is written as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    report = file.report
    if _UNREAD.search(source):
        report = report.noting("Page headers, footers, footnotes and comments were left out.")
    return one_document(text.encode(), report)
