"""Mailboxes and single messages: what each sender wrote, without attachments and quoted replies."""

import codecs
import re
from collections import Counter
from collections.abc import Iterator
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import parseaddr
from typing import Any

from w2vlab.errors import LabError
from w2vlab.text.formats.decoding import decoded
from w2vlab.text.formats.inputs import Input
from w2vlab.text.formats.markup.html import html_text
from w2vlab.text.formats.tables.rows import Table, table_of_records
from w2vlab.text.metadata.dates import iso_date
from w2vlab.text.tokenise.lines import plain_spaces

_NEXT_MESSAGE = re.compile(rb"(?m)^From \S.*\n(?=[A-Za-z][\w.-]*:)")
_NEXT_SAVED = re.compile(rb"\n\s*\n(?=From:.*\n(?:[\w-]+:.*\n){2})")
_SENT = re.compile(rb"(?im)^(?:mime-version|content-type|in-reply-to):")
_QUOTED_HTML = (
    "blockquote[type=cite], .gmail_quote, .yahoo_quoted, .moz-cite-prefix, .gmail_signature, "
    "#divRplyFwdMsg, #divRplyFwdMsg ~ *"
)
_SENDER = "From|Von|De|Da|Van|Från|Fra|Od|От|Lähettäjä|Kimden|差出人|发件人|寄件者|보낸 사람"
_WROTE = "wrote|writes|écrit|escribió|scritto|escreveu"
_DATED = r".*(?:\d:\d\d|\d{4})"
_FIELD = r"(?:\n?[^\n:：]{2,20}[:：].*\n)"
# Outlook quotes with no marks: the headers of the earlier message come, and then all of it. Three
# lines with no address or date may be something else, such as a journey.
_REST_IS_QUOTED = re.compile(
    rf"(?m)^(?:[-_]{{4,}}.*\n\s*)?\*?(?:{_SENDER}) ?[:：]"
    rf"(?=(?:.*\n+){{0,2}}(?:.*@|{_DATED})|.*\n{_FIELD}{{3}}).*\n{_FIELD}{{2}}"
    r"|^ *-{4,} ?Original Message ?-{4,}"
    r"|^(?:On|Am|Le|El|Il|Op|Em) (?=.{0,40}\d).{0,200}(?:\n.{0,80})?"
    rf"(?:(?:{_WROTE}) ?|(?:schrieb|schreef).{{0,80}}):[ \n]*\n(?!\s*>)"
)
# Quoted lines, under "On Monday, Ann <ann@example.org> wrote:" in any language, which may wrap.
_QUOTE = re.compile(
    rf"(?m)^(?:(?={_DATED}).*[^.!?\n]\n(?!{_DATED}))?(?=.*(?:@|{_WROTE})|{_DATED})"
    r".*[:：] *\n\s*(?=>)|^ *>.*\n?"
)
_SIGNATURE = re.compile(r"(?m)^-- ?\n(?:.*\n?){0,12}\Z|^Sent from my \w+.*\s*\Z")
_SUPERSETS = {"iso8859-1": "cp1252", "gb2312": "gb18030", "euc_kr": "cp949", "ascii": None}
"""What mail programs really write under these labels."""


def read_mail(file: Input) -> Table:
    data = file.data.removeprefix(codecs.BOM_UTF8).lstrip()
    messages = _messages(data if b"\n" in data else data.replace(b"\r", b"\n"))
    records, left_out = [], Counter[str]()
    for number, source in enumerate(messages):
        file.progress(number / len(messages), None)
        try:
            message = message_from_bytes(source)
            whole = "\n\n".join(_texts(message, file, left_out))
        except RecursionError:
            raise LabError("it is damaged: its parts are nested too deeply") from None
        text = _SIGNATURE.sub("", _without_quotes(whole).rstrip())
        left_out["quoted replies and signatures"] += text.strip() != whole.strip()
        sender = _header(message, "from", file)
        author = sender.partition("<")[0].strip(' "') if "<" in sender or "@" not in sender else ""
        records.append(
            {
                "date": iso_date(str(message.get("date") or message.get("sent", ""))),
                "author": author or next(filter(None, parseaddr(sender)), ""),
                "to": _header(message, "to", file),
                "subject": _header(message, "subject", file),
                "text": text,
            }
        )
    notes = [f"Left out {what}: {count:,}." for what, count in left_out.items() if count]
    return table_of_records(records, file.report.noting(*notes), "text")


def _messages(data: bytes) -> list[bytes]:
    if data.startswith(b"From "):
        return _NEXT_MESSAGE.split(data)[1:]
    if _SENT.search(re.split(rb"\n\r?\n", data, maxsplit=1)[0]):
        return [data]
    return _NEXT_SAVED.split(data)  # Messages saved as text stand end to end.


def _texts(part: Message, file: Input, left_out: Counter[str]) -> Iterator[str]:
    kind = part.get_content_type()
    is_attached = part.get_content_disposition() == "attachment" or part.get_filename()
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        inner: list = list(part.get_payload())
        if kind == "multipart/alternative":  # The plainest comes first, but may be empty.
            versions = (list(_texts(each, file, left_out)) for each in inner)
            yield from next((texts for texts in versions if "".join(texts).strip()), [])
        else:
            for each in inner:
                yield from _texts(each, file, left_out)
    elif is_attached or kind not in ("text/plain", "text/html"):
        left_out["attachments"] += 1
    else:
        if transfer := part.get("content-transfer-encoding"):
            part.replace_header("content-transfer-encoding", str(transfer).strip())
        data: Any = part.get_payload(decode=True)
        text = _text(data, part.get_content_charset(), file)
        if kind == "text/html":
            left_out["quoted replies and signatures"] += bool(re.search("_quote|cite|Rply", text))
            text = html_text(text, _QUOTED_HTML)
        text = re.sub(r"(?m)^>(?=From )", "", plain_spaces(text))  # A mailbox escapes these.
        if str(part.get_param("format")).lower() == "flowed":
            glue = "" if str(part.get_param("delsp")).lower() == "yes" else " "
            text = re.sub(r"(?m)^(?!>|-- $)(.*) \n(?=[^>\n])", rf"\1{glue}", text)
        yield text


def _without_quotes(text: str) -> str:
    """Answers between quoted lines stay."""
    rest = _REST_IS_QUOTED.search(text)
    text = text[: rest.start()] if rest else text
    return _QUOTE.sub("\n", text) if ">" in text else text


def _header(message: Message, name: str, file: Input) -> str:
    try:
        pieces = decode_header(message.get(name, ""))
    except HeaderParseError:
        return str(message.get(name))
    texts = (each if isinstance(each, str) else _text(each, label, file) for each, label in pieces)
    return " ".join("".join(texts).split())


def _text(data: bytes, label: str | None, file: Input) -> str:
    try:
        name = codecs.lookup(label or "ascii").name
        b"a".decode(name, "replace")
    except (LookupError, ValueError):
        name = "ascii"
    if encoding := None if file.settings.encoding else _SUPERSETS.get(name, name):
        return data.decode(encoding, "replace")
    try:
        return decoded(data, file.report, file.settings.encoding)[0].decode(errors="replace")
    except LabError:  # Not text after all.
        return ""
