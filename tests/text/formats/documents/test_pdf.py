import textwrap
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from w2vlab.errors import LabError
from w2vlab.text.formats.documents.pdf import _with_whole_lines


def pdf(*pages):
    """A PDF with these lines on each page."""
    font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for lines in pages:
        drawn = (
            "BT /F 10 Tf 14 TL 50 750 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"
        )
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<</F {font}>>>>>>",
            f"<</Length {len(drawn)}>>\nstream\n{drawn}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode("cp1252")


def test_sentences_run_across_lines_and_pages(read, story):
    lines = textwrap.wrap(story.text.replace("\n\n", " "), 30)
    pages = [["The Light", *lines[at : at + 4], str(at)] for at in range(0, 12, 4)]
    pages[-1][-1:-1] = lines[12:]
    corpus = read(pdf(*pages), "a.pdf")
    assert corpus.passages.to_pylist() == story.written
    assert corpus.report.files[0].notes == ("Page numbers and running heads left out: 6 lines.",)


def test_words_broken_at_a_line_end(lines):
    page = ["It is well that the inter-", "esting light is known, a well-", "known one."]
    assert lines(pdf(page), "a.pdf", keep_hyphens=True) == [
        "it is well that the interesting light is known a well-known one"
    ]


def test_scanned_pages_are_named(read):
    assert "scanned: 2." in read(pdf(["Some text."], []), "a.pdf").report.files[0].notes[0]
    with pytest.raises(LabError, match=r"no text.*scanned"):
        read(pdf([], []), "a.pdf")


def test_a_password_is_asked_for(read):
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"
    with pytest.raises(LabError, match="it is encrypted"):
        read(pdf(["Some text."]).replace(b"<</Root", b"<<" + lock.encode() + b"/Root"), "a.pdf")


def mapped(drawn, glyphs):
    """A PDF whose font maps each of its letters to the given text."""
    pairs = "".join(f"<{ord(k):02x}><{v.encode('utf-16-be').hex()}>" for k, v in glyphs.items())
    table = f"begincmap {len(glyphs)} beginbfchar {pairs} endbfchar endcmap"
    stream = f"9 0 obj\n<</Length {len(table)}>>\nstream\n{table}\nendstream\nendobj\ntrailer"
    data = pdf([drawn]).replace(b"/Subtype/Type1", b"/Subtype/Type1/ToUnicode 9 0 R")
    return data.replace(b"trailer", stream.encode())


@pytest.mark.parametrize("ligature", ["لا", "\ufefb"])
def test_an_arabic_ligature_keeps_its_order(lines, ligature):
    glyphs = {"a": "ا", "l": "ل", "s": "س", "X": ligature, "m": "م"}
    assert lines(mapped("mXsla", glyphs), "a.pdf") == ["السلام"]


def test_arabic_as_a_browser_prints_it(lines):
    spans = "".join(
        f"/Span<</ActualText<FEFF{ord(letter):04x}>>>BDC(x)Tj EMC " for letter in "عليكم"[::-1]
    )
    data = mapped(f")Tj/ReversedChars BMC {spans}EMC(", {"x": "\ufee1"})
    assert lines(data, "a.pdf") == ["عليكم"]


def test_letter_spaced_chinese(read):
    corpus = read(mapped("a b c d", dict(zip("abcd", "今天学习", strict=True))), "a.pdf")
    assert corpus.passages.to_pylist() == ["今天学习"]


def test_a_text_layer_of_garbage_is_named(read):
    private = {letter: chr(0xE000 + ord(letter)) for letter in "abcdef"}
    assert "garbage" in read(mapped("abc def gh", private), "a.pdf").report.files[0].notes[0]
    with pytest.raises(LabError, match="garbage"):
        read(mapped("abc def", private), "a.pdf")


def test_an_arabic_line_that_pdfium_cuts_at_its_ligatures_is_rejoined():
    text = "عليكم\r\nم\r\nالسلا"
    lefts = [20, 15, 10, 5, 0, 0, 0, 30, 0, 0, 55, 50, 45, 40, 35]
    layer = SimpleNamespace(get_charbox=lambda n: (lefts[n], 0, lefts[n] + 5, 10))
    with patch("pypdfium2.raw.FPDFText_GetCharOrigin"):  # All stand on one baseline.
        assert _with_whole_lines(layer, text) == "السلام عليكم"
