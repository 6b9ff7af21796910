"""WhatsApp's chat exports, from Android and iOS, whose dates follow the phone's locale."""

import re
from itertools import pairwise

from w2vlab.prose import shortened
from w2vlab.text.formats.dates import date_text
from w2vlab.text.formats.inputs import Input
from w2vlab.text.formats.tables.rows import Table, table_of_records

_DATE = r"(\d{1,4})[./-] ?(\d\d?)[./-] ?(\d{1,4})\.?"
# A word such as PM, "p. m.", klo or 下午 may stand before or after the time.
_PERIOD = r"[^\d\n:\[\]~–-]{0,16}?"
_TIME = rf"{_PERIOD}\d\d?(?:[:.]| h )\d\d(?:[:.]\d\d)?{_PERIOD}"
_STAMP = re.compile(
    rf"(?m)^\u200e?(?:\[{_DATE}{_TIME}\] ?|{_DATE}{_TIME}(?: [-–~]|:) |\[{_TIME}, {_DATE}\] )"
)
_SPEAKER = re.compile(r"[~ ]*([^:\n\"“„«]{1,60}):(?: |\n|$)")
_DIRECTION_MARKS = re.compile("[\u200f\u202a-\u202e\u2066-\u2069]")
_LOG_LEVEL = re.compile(r"(?i)\b(?:info|debug|warn(?:ing)?|error|trace|notice|fatal)\b")
# iOS opens whatever it adds with a left-to-right mark, and Android puts it in angle brackets.
_ADDED = re.compile(
    r"(?m)^\u200e.*|\u200e(?:<.*>|\w+ omitted)$|^<[^\W\d][^<>\n]{3,60}>$"
    r"| <[^<>\n]*(?:edit|bearbeitet|modifi)[^<>\n]*>$"
    r"|^(?:[A-Z]{3}-\d{8}-WA\d+\.?\w*|.*\.(?:pdf|vcf|docx?|xlsx?|pptx?|zip)) \([^()\n]+\)$"
    r"|\Anull\Z|\A(?:(?:image|video|audio|sticker|GIF) omitted|Missed \w+ call|POLL:)$|^OPTION: .*"
    r"|\A(?:This message was deleted|You deleted this message|Diese Nachricht wurde gelöscht"
    r"|Du hast diese Nachricht gelöscht|Se eliminó este mensaje|Eliminaste este mensaje"
    r"|Ce message a été supprimé|Vous avez supprimé ce message|Mensagem apagada)\.?\Z"
    r"|\AMessages and calls are end-to-end encrypted.*|@\d{7,}"
)


def is_whatsapp(head: str) -> bool:
    """Most stamps are followed by a speaker. A log has a level in that place."""
    head = _DIRECTION_MARKS.sub("", head)
    stamps = list(_STAMP.finditer(head))
    if not stamps or stamps[0].start() > (200 if len(stamps) > 2 else 0):
        return False
    speakers = [_SPEAKER.match(head, stamp.end()) for stamp in stamps]
    names = [speaker[1] for speaker in speakers if speaker]
    return 5 * len(names) >= 2 * len(speakers) and not any(map(_LOG_LEVEL.search, names))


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
