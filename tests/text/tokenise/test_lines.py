import textwrap

import pytest

from w2vlab.text.corpus import sentences_of


def wrapped(text, width, gap="\n\n", **options):
    return gap.join(textwrap.fill(each, width, **options) for each in text.split("\n\n"))


@pytest.mark.parametrize("width", [25, 40, 60, 72, 80, 120])
@pytest.mark.parametrize("gap", ["\n\n", "\n"])
def test_a_wrapped_text_gives_the_same_sentences(read, story, width, gap):
    corpus = read(wrapped(story.text, width, gap, initial_indent="  "))
    assert corpus.passages.to_pylist() == story.written
    assert "wrapped" in corpus.report.files[0].line_ends


@pytest.mark.parametrize("width", [50, 79])
def test_a_wrapped_real_text_gives_the_same_sentences(lines, sotu, width):
    passages = sotu.passages[30_000:30_600].to_pylist()
    text = "\n\n".join(" ".join(passages[at : at + 4]) for at in range(0, 600, 4))
    assert lines(wrapped(text, width), keep_hyphens=True) == lines(text, keep_hyphens=True)


def test_a_heading_above_wrapped_text_stands_alone(lines, story):
    assert lines("The First Night\n" + wrapped(story.text, 60)) == ["the first night", *story.read]


def test_one_edited_line_may_overrun_the_margin(lines, story):
    text = wrapped(story.text, 50).replace("keeper", "keeper, who was very old and rather deaf,")
    assert lines(text)[1:] == story.read[1:]
    assert len(lines(text)) == 5


def test_wrapped_chinese_is_joined_without_spaces(lines):
    text = "我们今天去图书馆学习历史。他们明天在学校门口等老师。" * 6
    assert lines("\n".join(text[at : at + 21] for at in range(0, len(text), 21))) == lines(text)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\u2028"])
def test_one_sentence_a_line(lines, story, end):
    assert lines(end.join(story.read)) == story.read
    assert lines(end.join(story.written)) == story.read
    assert lines(end.join(each.rstrip(".") for each in story.written)) == story.read


def test_lines_of_one_length_stay_apart(lines, toy):
    written = [" ".join(sentence) for sentence in sentences_of(toy)]
    assert lines("\n".join(written)) == written


def test_short_messages_stay_apart(lines):
    messages = [
        "printer down. again",
        "cannot log in since the update. tried twice and then gave up on it entirely",
        "vpn slow",
        "the screen flickers when docked",
        "need a new mouse. urgent",
        "mail bounces",
    ]
    assert lines("\n".join(messages)) == [s for each in messages for s in each.split(". ")]


@pytest.mark.parametrize(
    "entry",
    [
        "2024-03-01 10:00:{0:02} WARN worker {0} lost the database. retrying in {0} seconds",
        "[10:{0:02}] <ann> are you coming at {0}? bring the tickets",
        "mar 3 10:00:{0:02} host sshd: Connection closed. Failed password for user{0}",
    ],
)
def test_the_entries_of_a_log_or_a_chat_stay_apart(lines, entry):
    entries = [entry.format(number) for number in range(20)]
    assert lines("\n".join(entries)) == lines("\n\n".join(entries))


def test_doubled_carriage_returns_make_no_blank_lines(lines, story):
    assert lines(wrapped(story.text, 40).replace("\n", "\r\r\n")) == story.read


def test_a_typeset_book_has_its_words_rejoined(lines, story):
    broken = wrapped(story.text, 60)
    for first, second in [("col", "lapse"), ("Thurs", "day"), ("an", "chor"), ("be", "lieved")]:
        broken = broken.replace(first + second, f"{first}-\n{second}")
    assert lines(f"{broken}\n\n{wrapped(story.text, 60)}") == story.read * 2
