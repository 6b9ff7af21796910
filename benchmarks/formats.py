"""Reading the same sentences from each kind of file, at one size and at ten times that.

python -m benchmarks.formats [--documents 5000]

The times are CPU seconds, after a first reading that imports the reader.
"""

import argparse
import json
from collections.abc import Callable
from html import escape
from io import BytesIO
from time import process_time
from zipfile import ZIP_DEFLATED, ZipFile

import pandas as pd

from w2vlab.text.examples import example_corpus
from w2vlab.text.reading import Source, read_corpus

Texts = list[str]
Writer = Callable[[Texts], str | bytes]
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def each(item: str, whole: str = "{}", quote: Callable[[str], str] = str) -> Writer:
    """A file of one `item` for each text, inside `whole`."""
    return lambda texts: whole.format(
        "".join(item.format(text=quote(text), n=n + 1) for n, text in enumerate(texts))
    )


def zipped(members: Callable[[Texts], dict[str, str | bytes]]) -> Writer:
    def write(texts: Texts) -> bytes:
        with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED) as archive:
            for name, content in members(texts).items():
                archive.writestr(name, content)
        return buffer.getvalue()

    return write


def table(texts: Texts) -> pd.DataFrame:
    return pd.DataFrame({"text": texts, "year": [1900 + n % 100 for n in range(len(texts))]})


def workbook(texts: Texts) -> bytes:
    table(texts).to_excel(buffer := BytesIO(), index=False)
    return buffer.getvalue()


def conllu(texts: Texts) -> str:
    line = "{0}\t{1}\t{1}\tX\t_\t_\t0\troot\t_\t_\n"
    return "\n".join(
        "".join(line.format(*word) for word in enumerate(text.split(), 1)) for text in texts
    )


def pdf(texts: Texts) -> bytes:
    """Forty lines to a page. It has no cross-reference table, which readers rebuild."""
    lines = [text.translate(dict.fromkeys(b"()\\")) for text in texts]
    starts = range(0, len(lines), 40)
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(starts)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(starts)}/MediaBox[0 0 3000 800]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for start in starts:
        shown = "".join(f"({line})'" for line in lines[start : start + 40])
        stream = f"BT/F 8 Tf 12 TL 20 700 Td{shown} ET"
        page = f"/Type/Page/Parent 2 0 R/Resources<</Font<</F 3 0 R>>>>/Contents {len(objects) + 2}"
        objects += [f"<<{page} 0 R>>", f"<</Length {len(stream)}>>stream\n{stream}\nendstream"]
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode("latin-1", "replace")


_WORD_BODY = each(
    "<w:p><w:r><w:t>{text}</w:t></w:r></w:p>",
    f'<w:document xmlns:w="{WORD}"><w:body>{{}}</w:body></w:document>',
    escape,
)
WRITERS: dict[str, Writer] = {
    "plain.txt": each("{text}\n\n"),
    "table.csv": lambda texts: table(texts).to_csv(index=False),
    "table.parquet": lambda texts: table(texts).to_parquet(),
    "table.xlsx": workbook,
    "records.jsonl": each('{{"id": {n}, "text": {text}}}\n', quote=json.dumps),
    "nested.json": lambda texts: json.dumps({"data": [{"post": {"body": x}} for x in texts]}),
    "files.zip": zipped(lambda texts: {f"{n}.txt": text for n, text in enumerate(texts)}),
    "page.html": each("<p>{text}</p>\n", "<html><body>{}</body></html>", escape),
    "notes.md": each("{text}\n\n"),
    "records.xml": each('<doc id="{n}"><text>{text}</text></doc>', "<docs>{}</docs>", escape),
    "tei.xml": each("<p>{text}</p>", "<TEI><teiHeader/><text><body>{}</body></text></TEI>", escape),
    "feed.xml": each(
        "<item><description>{text}</description></item>", "<rss><channel>{}</channel></rss>", escape
    ),
    "treebank.conllu": conllu,
    "mail.mbox": each(
        "From a@example.org Mon Jan  1 10:00:00 2024\nFrom: a@example.org\nSubject: No. {n}\n"
        "Date: Mon, 1 Jan 2024 10:00:00 +0000\n\n{text}\n\n"
    ),
    "whatsapp.txt": each("13/01/2024, 10:00 - Speaker: {text}\n"),
    "subtitles.srt": each("{n}\n00:00:01,000 --> 00:00:02,000\n{text}\n\n"),
    "references.ris": each("TY  - JOUR\nTI  - No. {n}\nAB  - {text}\nPY  - 2020\nER  - \n\n"),
    "references.bib": each("@article{{k{n},\n title = {{No. {n}}},\n abstract = {{{text}}}\n}}\n"),
    "letter.rtf": each("{text}\\par\n", "{{\\rtf1\\ansi {}}}"),
    "report.docx": zipped(lambda texts: {"word/document.xml": _WORD_BODY(texts)}),
    "report.pdf": pdf,
}


def seconds_to_read(name: str, texts: Texts) -> float:
    content = WRITERS[name](texts)
    source = Source(name, content.encode() if isinstance(content, str) else content)
    started = process_time()
    read_corpus(source)
    return process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=5000, help="at most 7,000")
    parser.add_argument("--only", nargs="+", choices=WRITERS, default=list(WRITERS))
    options = parser.parse_args()
    size = options.documents
    texts = [" ".join(text.split()) for text in example_corpus("sotu").passages.to_pylist()]
    print(f"| File | {size:,} | {10 * size:,} | Growth |\n|---|--:|--:|--:|")
    for name in options.only:
        _, small, large = (seconds_to_read(name, texts[:n]) for n in (100, size, 10 * size))
        print(f"| {name} | {small:.2f} | {large:.2f} | {large / small:.0f}x |", flush=True)


if __name__ == "__main__":
    main()
