import io

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from w2vlab.errors import LabError


def test_paragraphs_tables_changes_and_footnotes(read, story):
    document = docx.Document()
    paragraph = document.add_paragraph(story.written[0][:8])
    paragraph.add_run(story.written[0][8:]).bold = True
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, story.written[1:3], strict=True):
        cell.text = text
    changes = (
        f"<w:ins {nsdecls('w')}><w:r><w:t>{story.written[3]}</w:t></w:r>"
        "<w:del><w:r><w:delText>struck out</w:delText></w:r></w:del></w:ins>"
    )
    document.add_paragraph()._p.append(parse_xml(changes))
    notes = (
        f"<w:footnotes {nsdecls('w')}><w:footnote><w:p><w:r><w:t>{story.written[4]}</w:t>"
        "</w:r></w:p></w:footnote></w:footnotes>"
    )
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes.encode())
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    document.sections[0].header.paragraphs[0].text = "Confidential"
    saved = io.BytesIO()
    document.save(saved)

    corpus = read(saved.getvalue(), "letter.docx")
    assert corpus.passages.to_pylist() == story.written
    assert corpus.report.files[0].notes == (
        "Page headers, footers and comments were left out.",
        "Formulas and deleted text were left out.",
    )


@pytest.mark.parametrize(
    "namespace",
    [
        "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
        "http://purl.oclc.org/ooxml/wordprocessingml/main",
    ],
)
def test_strict_and_macro_enabled_files_with_a_dangling_link(lines, zipped, namespace):
    box = "<w:txbxContent><w:p><w:r><w:t>Boxed</w:t></w:r></w:p></w:txbxContent>"
    parts = {
        "[Content_Types].xml": '<Types><Override ContentType="macroEnabled.main+xml"/></Types>',
        "word/_rels/document.xml.rels": '<Relationships><Relationship Target="../NULL"/>',
        "word/document2.xml": f'<w:document xmlns:w="{namespace}"><w:p><w:r><w:t>Fish &amp;</w:t>'
        f"<w:tab/>{box}<w:instrText>PAGE</w:instrText><w:t>chips</w:t></w:r></w:p></w:document>",
    }
    assert lines(zipped(parts), "a.docm") == ["fish chips", "boxed"]


def test_open_document_text(read, zipped):
    content = (
        "<office:text><text:tracked-changes><text:p>Struck</text:p></text:tracked-changes>"
        "<text:h>Log</text:h><text:p>A<text:s/>c<text:span>alm</text:span><text:note>"
        "<text:note-citation>1</text:note-citation><text:note-body><text:p>Noted</text:p>"
        "</text:note-body></text:note><office:annotation><text:p>Remark</text:p>"
        "</office:annotation><text:tab/>night</text:p></office:text>"
    )
    meta = (
        "<m><dc:title>Log</dc:title><meta:creation-date>2021-03-05T10:00</meta:creation-date></m>"
    )
    kind = "application/vnd.oasis.opendocument.text"
    corpus = read(zipped({"mimetype": kind, "content.xml": content, "meta.xml": meta}), "a.odt")
    assert corpus.passages.to_pylist() == ["Log", "A calm night", "Noted"]
    assert corpus.metadata == {"title": ("Log",), "date": ("2021-03-05",)}


def test_rtf(lines):
    text = (
        r"{\rtf1\ansi\ansicpg1251{\fonttbl{\f0 Arial;}}{\*\generator Pad;}\'ec\'e8\'f0 caf\u233?"
        r"\par "
        r'{\field{\*\fldinst{HYPERLINK "https://example.org"}}{\fldrslt{the chart}}}\par '
        r"{\pict " + "0a" * 99 + r"}one\cell two\cell\row}"
    )
    assert lines(text, "a.doc") == ["мир café", "the chart", "one", "two"]


def epub(zipped, **more):
    items = '<item id="a" href="a%20b.xml"/><item id="z" href="../z"/><item id="n" href="n.html"/>'
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="B/book.opf"/></container>',
            "B/book.opf": f"<package><dc:creator>Ann</dc:creator>{items}"
            '<itemref idref="z"/><itemref idref="a"/></package>',
            "z": "<html><head><title/></head><body><p>Rose</p></body></html>",
            "B/a b.xml": "<p>Fell</p>",
            "B/n.html": "<p>Contents</p>",
            **more,
        }
    )


def test_an_epub_is_read_by_its_spine(read, zipped):
    corpus = read(epub(zipped), "book.zip")
    assert (corpus.passages.to_pylist(), corpus.metadata) == (
        ["Rose", "Fell"],
        {"author": ("Ann",)},
    )
    with pytest.raises(LabError, match="DRM"):
        read(epub(zipped, **{"META-INF/encryption.xml": '<e><CipherReference URI="z"/></e>'}))


@pytest.mark.parametrize(
    ("start", "end"),
    [
        (
            "*** START OF THE PROJECT GUTENBERG EBOOK FOG ***",
            "*** END OF THE PROJECT GUTENBERG EBOOK",
        ),
        (
            "***START OF THIS PROJECT GUTENBERG EBOOK FOG,\nVOL. 2***\n\nProduced by Bo\nand Cy",
            "End of Project Gutenberg's Fog\n\n*** END OF THIS PROJECT GUTENBERG EBOOK FOG ***",
        ),
        (
            "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*END*",
            "End of the Project Gutenberg Etext",
        ),
    ],
)
def test_project_gutenberg(read, story, start, end):
    book = f"Project Gutenberg\nTitle: Fog\n\n{start}\n\n{story.text}\n{end}\n\nThe licence.\n"
    corpus = read((book * 2).replace("\n", "\r\n"))
    assert corpus.passages.to_pylist() == story.written * 2
    assert corpus.metadata == {"title": ("Fog", "Fog")}
    page = book.replace("\n\n", "<p>")
    assert read(page, "a.html").passages.to_pylist() == story.written
    assert "licence" in read(book, file_format="text").words


def test_each_rtf_paragraph_ends_a_sentence(lines, story):
    paragraphs = ["The reef", story.written[1], "The fog", story.written[3]]
    rtf = "{\\rtf1 " + "".join(f"{{\\pard {each}\\par}}\n" for each in paragraphs) + "}"
    assert lines(rtf) == ["the reef", story.read[1], "the fog", story.read[3]]
