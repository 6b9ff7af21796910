import json
from email.message import EmailMessage

import pytest

from w2vlab.text.report import warnings_of


def mail(body, charset="utf-8", **how):
    message = EmailMessage()
    message["From"], message["Subject"] = "Zoë Reed <zoe@example.org>", "Café"
    message["Date"] = "Fri, 05 Mar 2021 10:00:00 +0100"
    message.set_content(body, charset=charset, **how)
    return message


def test_a_mailbox(read):
    first = mail("The crêpe was late.\n>From now on it is not.", "iso-8859-1", cte="8bit")
    first.add_alternative("<p>A second copy</p>", subtype="html")
    first.add_attachment("attached words", filename="a.txt")
    second = mail("<p>Поезд ушёл.</p><div class=gmail_quote>Old</div>", "koi8-r", subtype="html")
    box = b"".join(b"From - Fri Mar  5 10:00:00 2021\n%b\n" % bytes(m) for m in (first, second))
    corpus = read(box, "Inbox")
    expected = ["The crêpe was late.", "From now on it is not.", "Поезд ушёл."]
    assert corpus.passages.to_pylist() == expected
    facts = {"date": "2021-03-05", "author": "Zoë Reed", "subject": "Café"}
    assert {key: cells[1] for key, cells in corpus.metadata.items()} == facts
    assert "Left out attachments: 1." in corpus.report.files[0].notes


@pytest.mark.parametrize(
    "body",
    [
        "Yes we can.\n\nOn Fri, 5 Mar 2021, Bo <bo@example.org> wrote:\n> Can we?\n>> Older\n",
        "Yes we can.\n\nOn Fri, Mar 5, 2021 at 10:00 AM Bo Lind <\nbo@example.org> wrote:\n\n> Can",
        "Am 05.03.21 um 10:00 schrieb Bo:\n> Können wir?\n\nYes we can.\n\n> Und?\n",
        "Yes we can.\n\n-----Original Message-----\nFrom: Bo\nSent: Friday\n\nCan we?\n",
        "Yes we can.\n\n________\nVon: Bo\nGesendet: Freitag\nAn: Zoë\nBetreff: x\n\nKönnen wir?\n",
        "Yes we can.\n\nOn 5 Mar 2021, at 10:00, Bo wrote:\n\nCan we?\n",
        "Yes we can.\n-- \nZoë Reed\nHarbour Office\n",
    ],
)
def test_quoted_replies_and_signatures_are_left_out(read, body):
    corpus = read(bytes(mail(body, cte="base64")), "a.eml")
    assert corpus.passages.to_pylist() == ["Yes we can."]
    assert corpus.report.files[0].notes == ("Left out quoted replies and signatures: 1.",)


@pytest.mark.parametrize(
    "stamp",
    [
        "3/14/21, 9:05\u202fPM - ",
        "14/03/2021, 21:05 - ",
        "14.03.21, 9:05 nachm. - ",
        "14/3/2021 9:05 p.\xa0m. - ",
        "2021-03-14, 9:05 p.m. - ",
        "2021/3/14 下午9:05 - ",
        "14.3.2021 klo 21.05 - ",
        "١٤\u200f/٣\u200f/٢٠٢١، ٩:٠٥ م - ",
        "[14.03.21, 21:05:09] ",
        "\u200e[3/14/21, 9:05:09 PM] ",
        "3/14/21, 9:05:09 PM: ",
        "[21:05, 14/03/2021] ",
    ],
)
def test_whatsapp_in_any_locale(read, stamp):
    messages = [
        'Ann changed the subject to "Plans: May"',
        "Ann: note: the seeds came\nall of them <This message was edited>",
        "Bo: <Medien ausgeschlossen>",
        "Bo: \u200eimage omitted",
        "Bo: This message was deleted",
        "+47 123 45: IMG-20210314-WA0001.jpg (file attached)\nlook here",
    ]
    corpus = read("\n".join(stamp + each for each in messages))
    assert corpus.passages.to_pylist() == ["note: the seeds came", "all of them", "look here"]
    assert corpus.metadata == {"date": ("2021-03-14",) * 2, "speaker": ("Ann", "+47 123 45")}


def test_messages_saved_as_text_stand_end_to_end(read):
    saved = "From:\tAnn\nSent:\tFriday, March 5, 2021\nSubject:\tFog\n\nSee you at 10\n"
    quote = "On 4 March 2021, Bo wrote:\n> When?\n\n"
    corpus = read((saved + quote) * 2)
    assert corpus.passages.to_pylist() == ["See you at 10"] * 2
    assert corpus.metadata["date"] == ("2021-03-05",) * 2


def test_whatsapp_dates_run_forwards_or_are_doubted(read):
    chat = read("05/01/21, 09:00 - Ann: one\n02/03/21, 09:00 - Ann: two")
    assert chat.metadata["date"] == ("2021-01-05", "2021-03-02")
    assert "either way round" in read("05/01/21, 09:00 - Ann: one").report.files[0].notes[0]


def test_a_log_is_not_a_chat(read):
    log = "[2021-03-14 09:05:01] app.ERROR: disk full\n[2021-03-14 09:05:02] retrying\n"
    assert read(log).report.files[0].format == "text"


def test_a_slack_export_from_windows(read, zipped):
    def said(text, **more):
        return {"type": "message", "user": "U1", "text": text, "ts": "1614938400.0002", **more}

    files = {
        "users.json": [{"id": "U1", "name": "ann", "profile": {"real_name": "Ann Reed"}}],
        "channels.json": [{"name": "sea", "purpose": {"value": "All about the sea and ships"}}],
        "sea\\2021-03-05.json": [
            said("<@U1> has joined the channel", subtype="channel_join"),
            said("<@U1> see <https://example.org|the chart> &amp; _this_ :wave::skin-tone-2:"),
        ],
        "ships\\2021-03-05.json": [said("Fog", attachments=[{"text": "A long advertisement"}])],
    }
    corpus = read(zipped({name: json.dumps(value) for name, value in files.items()}), "a.zip")
    assert sorted(corpus.words) == ["chart", "fog", "see", "the", "this"]
    assert corpus.metadata["chat"] == corpus.metadata["folder"] == ("sea", "ships")
    assert corpus.metadata["speaker"] == ("Ann Reed",) * 2
    assert corpus.metadata["date"] == ("2021-03-05",) * 2
    assert "users.json: it lists a Slack" in warnings_of(corpus.report)[1]


TELEGRAM = {"id": 1, "type": "message", "date": "2021-03-05T10:00:00", "from_id": "u"}


@pytest.mark.parametrize(
    "message",
    [
        {"sender_name": "ZoÃ«", "timestamp_ms": 1614938400000, "content": "Le cafÃ© ferme"},
        {
            "senderName": "Zoë",
            "timestamp": 1614938400000,
            "isUnsent": False,
            "text": "Le café ferme",
        },
        TELEGRAM | {"from": "Zoë", "text": ["Le ", {"type": "bold", "text": "caf"}, "é ferme"]},
        {"type": "Default", "timestamp": "2021-03-05T10:00:00+00:00", "embeds": []}
        | {"author": {"name": "Zoë"}, "content": "Le café ferme"},
        {"creator": {"name": "Zoë"}, "topic_id": "t", "text": "Le café ferme"}
        | {"created_date": "Friday, March 5, 2021 at 10:00:00 AM UTC"},
    ],
)
def test_messengers(read, message):
    corpus = read(json.dumps({"messages": [message]}), "a.json")
    assert corpus.passages.to_pylist() == ["Le café ferme"]
    assert corpus.metadata == {"date": ("2021-03-05",), "speaker": ("Zoë",)}


@pytest.mark.parametrize(
    ("body", "kept"),
    [
        ("Merci.\n\nLe 2 mars 2020 à 09:00, Anne <a@example.org> a\nécrit :\n\n> Non.\n", "merci"),
        (
            "From: Oslo\nTo: Rome\nPrice: low\n\nBook it.\n",
            "from oslo to rome price low book it",
        ),
    ],
)
def test_only_what_is_quoted_is_left_out_of_a_mail(read, lines, body, kept):
    mail = f"From: The Keeper\nSubject: Trip\nMIME-Version: 1.0\n\n{body}"
    assert " ".join(lines(mail)) == kept
    assert list(read(mail).metadata["author"]) == ["The Keeper"]


@pytest.mark.parametrize(
    "added",
    [
        "Plan.pdf • \u200e3 pages \u200edocument omitted",
        "Questo messaggio è stato eliminato",
        "Данное сообщение удалено",
    ],
)
def test_whatsapp_notices_in_other_forms(lines, added):
    chat = f"13.02.21, 14:05 - Jan: Prima <Dit bericht is bewerkt>\n13.02.21, 14:06 - Ana: {added}"
    assert lines(chat) == ["prima"]


def test_a_diary_is_not_a_chat(read):
    diary = "".join(f"{n}/02/2021 14:05 - Walked {n} miles: very tired.\n" for n in range(1, 28))
    assert read(diary).report.files[0].format == "text"
