"""TEI: the edited text, with its header as metadata and each speech as a document."""

from collections.abc import Mapping

from w2vlab.text.formats.inputs import Input
from w2vlab.text.formats.markup.elements import Role, roles
from w2vlab.text.formats.markup.xml import PROSE, Prose, read_elements
from w2vlab.text.report import Documents
from w2vlab.text.tokenise.repairs import dehyphenated

_AS_WRITTEN = {"sic", "abbr", "orig", "am"}
_ALTERNATIVES = {"choice", "app", "rdgGrp"}
_SPEECHES = {"sp", "u"}


class _Tei(Prose):
    roles = PROSE | roles(
        DOCUMENT="TEI TEI.2",
        BLOCK="u sp lg ab trailer opener closer",
        GLUE="c g ex am add supplied unclear damage subst choice app lem rdg corr reg expan anchor",
        SPACE="forename surname milestone line pause",
        ASIDE="note stage figure",
        SKIP="teiHeader facsimile standOff fw del surplus figDesc desc wit witDetail speaker "
        "formula binaryObject listPerson spanGrp linkGrp interpGrp",
    )
    fields = (
        ("title", "titleStmt/title"),
        ("author", "titleStmt/author"),
        ("author", "sourceDesc/author"),
        ("author", "correspAction/persName"),
        ("date", "creation/date"),
        ("date", "correspAction/date"),
        ("date", "settingDesc/date"),
        ("date", "teiHeader/origDate"),
        ("date", "sourceDesc/date"),
        ("date", "publicationStmt/date"),
        ("speaker", "sp/speaker"),
    )

    def __init__(self, file: Input) -> None:
        super().__init__(file)
        self.has_chosen: list[bool] = []
        """For each open set of alternatives, whether one of them has been read."""
        self.who = ""
        self.hyphen = False

    def role_of(self, name: str, attributes: Mapping[str, str]) -> Role:
        if name in ("lb", "pb", "cb"):
            in_word = "w" in self.path or attributes.get("type") in ("inWord", "worddiv")
            if in_word or attributes.get("break") == "no":
                return Role.JOIN
            return Role.LINE if self.hyphen else Role.SPACE
        if self.path and self.path[-1] in _ALTERNATIVES and name != "note":
            if self.has_chosen[-1] or (self.path[-1] == "choice" and name in _AS_WRITTEN):
                return Role.SKIP
            self.has_chosen[-1] = True
        return super().role_of(name, attributes)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        super().start(tag, attributes)
        if (name := self.path[-1]) in _ALTERNATIVES:
            self.has_chosen.append(False)
        elif name in _SPEECHES and _SPEECHES.isdisjoint(self.path[:-1]):
            self.end_document()
            self.who = attributes.get("who", "").replace("#", "")

    def data(self, text: str) -> None:
        if not text.isspace():
            self.hyphen = text.rstrip().endswith(("-", "¬"))
        super().data(text)

    def end(self, tag: str) -> None:
        name = self.path[-1]
        super().end(tag)
        if name in _ALTERNATIVES:
            self.has_chosen.pop()
        elif name in _SPEECHES and _SPEECHES.isdisjoint(self.path):
            self.end_document(**{"speaker": self.who} if self.who else {})
            self.values.pop(("speaker", "sp/speaker"), None)

    def finish(self) -> list[tuple[str, dict[str, str]]]:
        """A line end is left only after a hyphen, which may or may not belong to its word."""
        return [
            (
                dehyphenated(text.replace("¬\n", "")) if "-\n" in text or "¬\n" in text else text,
                metadata,
            )
            for text, metadata in super().finish()
        ]


def read_tei(file: Input) -> Documents:
    """Of alternatives, the correction, the expansion or the first reading is read."""
    return read_elements(file, _Tei(file))
