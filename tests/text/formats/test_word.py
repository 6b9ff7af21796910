import io

import docx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls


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
    assert corpus.report.files[0].notes == ("Page headers, footers and comments were left out.",)
