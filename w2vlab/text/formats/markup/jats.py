"""JATS articles and PubMed's XML: abstracts and bodies, without formulas and cited references."""

import re
from collections.abc import Mapping

from w2vlab.text.formats.inputs import Input
from w2vlab.text.formats.markup.elements import Role, roles
from w2vlab.text.formats.markup.xml import PROSE, Prose, read_elements
from w2vlab.text.metadata.dates import date_text
from w2vlab.text.report import Documents


class _Jats(Prose):
    roles = PROSE | roles(
        DOCUMENT="article PubmedArticle PubmedBookArticle",
        READ="abstract AbstractText",
        BLOCK="title list-item def-item disp-quote caption",
        SPACE="xref break surname given-names LastName ForeName year month day Year Month Day",
        ASIDE="fn fig table-wrap boxed-text",
        SKIP="front front-stub processing-meta ref-list label object-id math tex-math disp-formula "
        "permissions alt-text Initials Identifier AffiliationInfo MedlineCitation "
        "PubmedData BookDocument PubmedBookData header",
    )
    fields = (
        ("title", "article-meta/title-group/article-title"),
        ("title", "ArticleTitle"),
        ("author", "article-meta/contrib/name"),
        ("author", "article-meta/contrib/string-name"),
        ("author", "AuthorList/Author"),
        ("journal", "journal-meta/journal-title"),
        ("journal", "Journal/Title"),
        ("date", "PubDate"),
        ("date", "article-meta/pub-date"),
    )
    is_marker = False

    def data(self, text: str) -> None:
        """The number of a citation or a footnote is not a word of the sentence."""
        if not (self.is_marker and "xref" in self.path and not any(map(str.isalpha, text))):
            super().data(text)

    def metadata(self) -> dict[str, str]:
        found = super().metadata()
        for date in self.values.get(("date", "article-meta/pub-date"), [])[:1]:
            if numbers := re.fullmatch(r"(?:(\d\d?) )?(\d\d?) (\d{4})", date):
                found["date"] = date_text(*(int(each or 0) for each in numbers.groups()[::-1]))
        return found

    def role_of(self, name: str, attributes: Mapping[str, str]) -> Role:
        if name == "xref":
            self.is_marker = attributes.get("ref-type") in ("bibr", "fn")
        return super().role_of(name, attributes)


def read_jats(file: Input) -> Documents:
    return read_elements(file, _Jats(file))
