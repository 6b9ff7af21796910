"""Chat exports: WhatsApp, Slack, Facebook, Instagram, Telegram, Discord and Google Chat."""

import json
import re
from collections.abc import Callable
from html import unescape
from itertools import pairwise
from pathlib import PurePosixPath
from typing import Any

from w2vlab.errors import LabError
from w2vlab.files.archives import printable
from w2vlab.prose import shortened
from w2vlab.text.formats.inputs import Input, Upload
from w2vlab.text.formats.tables.rows import Table, table_of_records
from w2vlab.text.metadata.dates import date_text, iso_date, timestamp_date

_DATE = r"(\d{1,4})[./-] ?(\d\d?)[./-] ?(\d{1,4})\.?"
# A word such as PM, "p. m.", klo or 下午 may stand before or after the time.
_PERIOD = r"[^\d\n:\[\]~–-]{0,16}?"
_TIME = rf"{_PERIOD}\d\d?(?:[:.]| h )\d\d(?:[:.]\d\d)?{_PERIOD}"
_STAMP = re.compile(
    rf"(?m)^\u200e?(?:\[{_DATE}{_TIME}\] ?|{_DATE}{_TIME}(?: [-–~]|:) |\[{_TIME}, {_DATE}\] )"
)
_SPEAKER = re.compile(r"[~ ]*([^:\n\"“„«]{1,60}):(?: |\n|$)")
_DIRECTION_MARKS = re.compile("[\u200f\u202a-\u202e\u2066-\u2069]")
_LOGGER = re.compile(r"(?i:\b(?:info|debug|warn(?:ing)?|error|trace|notice|fatal)\b)|\[\d+\]$")
# iOS opens whatever it adds with a left-to-right mark, and Android puts it in angle brackets.
_ADDED = re.compile(
    r"(?m)^\u200e.*|^.* • \u200e.*\u200e.*|\u200e(?:<.*>|\w+ omitted)$|^<[^\W\d][^<>\n]{3,60}>$"
    r"| <[^<>\n]*(?:edit|bearbeitet|modifi|bewerkt|изменено|düzenlendi|edytowan)[^<>\n]*>$"
    r"|^(?:[A-Z]{3}-\d{8}-WA\d+\.?\w*|.*\.(?:pdf|vcf|docx?|xlsx?|pptx?|zip)) \([^()\n]+\)$"
    r"|\Anull\Z|\A(?:(?:image|video|audio|sticker|GIF) omitted|Missed \w+ call|POLL:)$|^OPTION: .*"
    r"|\A(?:This message was deleted|You deleted this message|Diese Nachricht wurde gelöscht"
    r"|Du hast diese Nachricht gelöscht|Se eliminó este mensaje|Eliminaste este mensaje"
    r"|Ce message a été supprimé|Vous avez supprimé ce message|Mensagem apagada"
    r"|Questo messaggio è stato eliminato|Hai eliminato questo messaggio|Dit bericht is verwijderd"
    r"|Данное сообщение удалено|Вы удалили данное сообщение|Bu mesaj silindi)\.?\Z"
    r"|\AMessages and calls are end-to-end encrypted.*|@\d{7,}"
)


def is_whatsapp(head: str) -> bool:
    """Most stamps are followed by one of a few speakers, unlike those of a log or a diary."""
    head = _DIRECTION_MARKS.sub("", head)
    stamps = list(_STAMP.finditer(head))
    if not stamps or stamps[0].start() > (200 if len(stamps) > 2 else 0):
        return False
    speakers = [_SPEAKER.match(head, stamp.end()) for stamp in stamps]
    names = [speaker[1] for speaker in speakers if speaker]
    recur = len(set(names)) <= 3 + 0.7 * len(names)
    return 5 * len(names) >= 2 * len(speakers) and recur and not any(map(_LOGGER.search, names))


def read_whatsapp(file: Input) -> Table:
    text = _DIRECTION_MARKS.sub("", file.text())
    stamps = list(_STAMP.finditer(text))
    numbers = [[int(each) for each in stamp.groups() if each] for stamp in stamps]
    dates, doubt = _dates(numbers, bool(stamps and re.search("/.*[AP]M", stamps[0][0])))
    ends = [stamp.start() for stamp in stamps[1:]] + [len(text)]
    records = []
    for stamp, end, date in zip(stamps, ends, dates, strict=False):
        speaker = _SPEAKER.match(text, stamp.end(), end)
        if speaker and (said := _ADDED.sub("", text[speaker.end() : end].strip()).strip()):
            records.append({"date": date, "speaker": speaker[1].strip("\u200e "), "text": said})
    report = file.report.noting(*doubt)
    if stamps and (title := text[: stamps[0].start()].strip()):
        report = report.noting(f"Left out above the first message: {shortened(title, 80)}")
    if left_out := len(stamps) - len(records):
        report = report.noting(f"Left out notices, media and deleted messages: {left_out:,}.")
    return table_of_records(records, report, "text")


def _dates(numbers: list[list[int]], looks_american: bool) -> tuple[list[str], list[str]]:
    """Read in the order that makes every date valid and the chat run forwards; and any doubt."""
    orders = {"day first": (2, 1, 0), "month first": (2, 0, 1), "year first": (0, 1, 2)}
    readings = {
        name: [(each[y], each[m], each[d]) for each in numbers]
        for name, (y, m, d) in orders.items()
    }

    def faults(name: str) -> tuple[int, int, bool]:
        dates = readings[name]
        invalid = sum(not (0 < month <= 12 and 0 < day <= 31) for _, month, day in dates)
        return invalid, sum(a > b for a, b in pairwise(dates)), name == "year first"

    best = min(orders, key=lambda name: (faults(name), (name == "month first") != looks_american))
    is_tied = best != "year first" and faults("day first") == faults("month first")
    doubt = [f"Its dates could be read either way round, and were read {best}."]
    return [date_text(*date) for date in readings[best]], doubt if is_tied and numbers else []


Message = dict[str, Any]
Said = tuple[str, str, str]
"""A message's date, speaker and text."""

_SLACK_LISTS = re.compile(
    r"(org_)?users|channels|groups|dms|mpims|integration_logs|canvases|lists|file_conversations"
    r"|huddle_transcripts|content_flags"
)
_SLACK_SPEECH = ("", "thread_broadcast", "me_message", "file_share", "bot_message")
_SLACK_LINK = re.compile(r"<[@!][^<>]*>|<[^<>|\s]*(?:\|([^<>]*))?>")
_EMOJI = re.compile(r"(?<![^\W_]):(?:[a-z_][a-z\d_+-]*|[+-]1|100):|<a?:\w+:\d+>|<[@#][!&]?\d+>")
_FACEBOOK_NOTICE = re.compile(
    r"(?:.{1,60} sent an attachment\.|(?:.{1,60} r|R)eacted .{1,12} to your message"
    r"|Liked a message) ?"
)


def read_messenger(value: Any, file: Input) -> Table | None:
    """The messages, if this JSON is a messenger's export."""
    path = PurePosixPath(file.report.name)
    if _SLACK_LISTS.fullmatch(path.stem) and _slack_users(file.upload) is not None:
        raise LabError("it lists a Slack workspace's members or channels, not messages")
    chats = _at(value, "chats", "list") or [value]
    messages = [
        (_text(chat, "title") or _text(chat, "name") or _text(chat, "channel", "name"), message)
        for chat in (chats if isinstance(chats, list) else [])
        if isinstance(inner := chat if isinstance(chat, list) else _at(chat, "messages"), list)
        for message in inner
        if isinstance(message, dict)
    ]
    keys = {key for _, message in messages[:50] for key in message}
    found = next((each for each in _MESSENGERS if set(each[1].split()) <= keys), None)
    if found is None:
        return None
    format, _, read = found
    records = []
    for chat, message in messages:
        date, speaker, text = map(printable, read(message, file.upload))
        chat = path.parent.name if format == "Slack" else _latin1_as_utf8(chat)
        if text.strip():
            records.append(
                {"date": date, "speaker": speaker, "chat": printable(chat), "text": text}
            )
    report = file.named(format).report
    if left_out := len(messages) - len(records):
        report = report.noting(f"Left out notices and messages with no text: {left_out:,}.")
    if keys & {"attachments", "embeds", "files", "share"}:
        report = report.noting("Attachments and previews of links were left out.")
    return table_of_records(records, report, "text")


def _slack(message: Message, upload: Upload) -> Said:
    user = _text(message, "user")
    name = (_slack_users(upload) or {}).get(user) or _text(message, "user_profile", "real_name")
    text = _SLACK_LINK.sub(lambda link: link[1] or " ", _text(message, "text"))
    is_speech = _text(message, "subtype") in _SLACK_SPEECH
    text = re.sub(r"\b_|_\b", "", unescape(_EMOJI.sub(" ", text))) if is_speech else ""
    return timestamp_date(_text(message, "ts")), name or _text(message, "username") or user, text


def _slack_users(upload: Upload) -> dict[str, str] | None:
    """Each member's name by id; None if the upload has no files named as Slack names its days."""
    if "slack" not in upload.cache:
        names = [file.name for file in upload.files]
        is_slack = any(re.search(r"(^|/)\d{4}-\d\d-\d\d\.json$", name) for name in names)
        users = upload.cache["slack"] = {} if is_slack else None
        for file in upload.files:
            if users is not None and file.name.endswith("users.json"):
                try:
                    listed = json.loads(file.read())
                except ValueError:
                    continue
                for user in listed if isinstance(listed, list) else ():
                    name = _text(user, "real_name") or _text(user, "profile", "real_name")
                    users[_text(user, "id")] = name or _text(user, "name")
    return upload.cache["slack"]


def _facebook(message: Message, upload: Upload) -> Said:
    text = _latin1_as_utf8(_text(message, "content"))
    is_notice = "call_duration" in message or "users" in message or _FACEBOOK_NOTICE.fullmatch(text)
    date = timestamp_date(_text(message, "timestamp_ms"), 1000)
    return date, _latin1_as_utf8(_text(message, "sender_name")), "" if is_notice else text


def _encrypted_facebook(message: Message, upload: Upload) -> Said:
    date = timestamp_date(_text(message, "timestamp"), 1000)
    text = "" if message.get("isUnsent") else _text(message, "text")
    return date, _text(message, "senderName"), text


def _telegram(message: Message, upload: Upload) -> Said:
    """A styled stretch of a text is an object of its own, and may lie inside a word."""
    pieces = text if isinstance(text := message.get("text"), list) else [text]
    text = "".join(each if isinstance(each, str) else _text(each, "text") for each in pieces)
    return iso_date(_text(message, "date")), _text(message, "from"), text


def _discord(message: Message, upload: Upload) -> Said:
    is_speech = _text(message, "type") in ("Default", "Reply", "0", "19")
    text = _EMOJI.sub(" ", _text(message, "content")) if is_speech else ""
    name = _text(message, "author", "name") or _text(message, "author", "username")
    return iso_date(_text(message, "timestamp")), name, text


def _google_chat(message: Message, upload: Upload) -> Said:
    date = iso_date(_text(message, "created_date"))
    return date, _text(message, "creator", "name"), _text(message, "text")


_MESSENGERS: list[tuple[str, str, Callable[[Message, Upload], Said]]] = [
    ("Slack", "type ts text", _slack),
    ("Messenger", "sender_name timestamp_ms", _facebook),
    ("Messenger", "senderName timestamp isUnsent", _encrypted_facebook),
    ("Telegram", "id type date text from_id", _telegram),
    ("Discord", "type timestamp author content embeds", _discord),
    ("Google Chat", "creator created_date topic_id", _google_chat),
]
"""Each with the keys that tell its messages, and their reader."""


def _latin1_as_utf8(text: str) -> str:
    """Facebook escapes each byte of UTF-8 as if it were a character."""
    try:
        return text.encode("latin-1").decode()
    except UnicodeError:
        return text


def _at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _text(value: Any, *keys: str) -> str:
    return found if isinstance(found := _at(value, *keys), str) else ""
