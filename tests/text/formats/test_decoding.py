import unicodedata

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from w2vlab.errors import LabError
from w2vlab.text.formats.decoding import decoded
from w2vlab.text.report import FileReport

RUSSIAN = "Старый смотритель маяка каждый вечер поднимался по лестнице и зажигал огонь."
JAPANESE = "灯台の老人は毎晩階段を上って明かりをつけました。海はとても静かでした。"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r\r\n"])
def test_saved_again(lines, story, encoding, end):
    assert lines(story.text.replace("\n", end).encode(encoding)) == story.read


@pytest.mark.parametrize(("text", "encoding"), [(RUSSIAN, "cp1251"), (JAPANESE, "shift_jis")])
def test_other_code_pages(lines, text, encoding):
    assert lines(text.encode(encoding)) == lines(text)


def test_typeset_again(lines, story):
    text = (
        story.text.replace("'", "’")
        .replace("fi", "ﬁ")
        .replace("lighthouse ", "light\u00adhouse\u00a0")
    )
    assert lines(unicodedata.normalize("NFD", text)) == story.read


def test_the_first_accent_may_come_late(read, story):
    corpus = read(b"Plain words here.\n" * 30_000 + story.text.encode("cp1252"))
    assert "crêperie" in corpus.words


def test_bytes_that_do_not_fit_a_chosen_encoding_are_counted(read, story):
    corpus = read(story.text.encode() + b" \xff " + story.text.encode(), encoding="utf-8")
    assert corpus.counts[corpus.words.index("crêperie")] == 2
    assert corpus.report.files[0].notes == ("Characters that are damaged, or not utf-8: 1.",)


def test_windows_punctuation(lines):
    text = "It’s a naïve plan — “fine”, she said, but the œuvre costs €5…"
    assert lines(text.encode("cp1252")) == lines(text)


def test_a_chosen_encoding_is_used_and_reported(read):
    corpus = read("żółw".encode("cp1250"), encoding="Windows-1250")
    assert (corpus.words, corpus.report.files[0].encoding) == (("żółw",), "cp1250")


@pytest.mark.parametrize("encoding", ["klingon", "zip", "rot13"])
def test_an_unknown_encoding_is_refused(read, encoding):
    with pytest.raises(LabError, match="no text encoding"):
        read("text", encoding=encoding)


def test_colour_codes_are_not_words(lines):
    assert lines("\x1b[1;31mERROR\x1b[0m disk full") == ["error disk full"]


LETTERS = "aeo .\néñüßçøłž€£©°’“—…½µ×😀中あяαɛ\xa0\xad\ufffd~{}+-"


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.text(LETTERS, min_size=1, max_size=12), st.sampled_from([0, 1, 40]), st.booleans())
@example("see~{abcd~} x", 0, False)
def test_valid_utf8_is_never_misread(odd, lines, first):
    plain = "The ferry left at noon. " * lines
    data = (odd + plain if first else plain + odd).encode()
    assert decoded(data, FileReport("a"))[0] == data


@pytest.mark.parametrize("text", [RUSSIAN, JAPANESE, "Le château est très près, de l'autre côté. "])
@pytest.mark.parametrize("stray", [b"\xff", b"\xe9", b"\x92"])
@pytest.mark.parametrize("length", [2, 200])
def test_a_stray_byte_costs_only_itself(text, stray, length):
    line = (text + "\n").encode()
    data = line * 2 + stray + line * length
    assert decoded(data, FileReport("a"))[0] == data


def test_a_lone_pound_sign_is_kept():
    text = "The ferry costs £5 on weekdays."
    assert decoded(text.encode("cp1252"), FileReport("a"))[0] == text.encode()


def test_a_byte_order_mark_holds_for_a_file_that_is_cut_short(lines, story):
    assert lines((story.text + "  ").encode("utf-16")[:-1]) == story.read


@pytest.mark.parametrize(
    ("label", "encoding", "word"), [("ISO-8859-2", "l2", "żółw"), ("ISO-8859-1", "cp1252", "œuf")]
)
def test_an_xml_declaration_names_the_code_page(lines, label, encoding, word):
    xml = f'<?xml version="1.0" encoding="{label}"?><p>{word}</p>'
    assert lines(xml.encode(encoding)) == [word]


def test_a_code_page_may_begin_late(read):
    assert "маяка" in read(b"Plain words here.\n" * 3000 + RUSSIAN.encode("cp1251") * 3).words


def test_english_with_only_curly_apostrophes(lines, story):
    text = story.text.encode("ascii", "ignore").decode().replace("'", "’")
    assert lines(text.encode("cp1252")) == lines(text)


def test_utf16_with_no_mark_is_refused_until_it_is_named(lines, story):
    with pytest.raises(LabError, match="utf-16-le"):
        lines(story.text.encode("utf-16-le"))
    assert lines(story.text.encode("utf-16-le"), encoding="utf-16-le") == story.read


def test_romanian_in_latin_2(read):
    text = "Paznicul farului urcă în fiecare seară scările şi aprinde lumina pentru toţi pescarii."
    assert {"urcă", "scările"} <= set(read(text.encode("iso8859-2")).words)
