import pytest

RECORDS = {
    "RIS": "TY  - JOUR\nT1  - On moss\nAU  - Reed, A.\nAU  - Lind, B.\nPY  - 2020///\nN2  - Moss "
    "grows\non walls. © 2020 A Press.\nN1  - References: Cited, C.\nER  -\n\n",
    "MEDLINE": "PMID- 1\nDP  - 2020\nTI  - On\n      moss\nAB  - Moss grows\n      on walls.\n"
    "FAU - Reed, A.\nAU  - Reed A\nFAU - Lind, B.\nAD  - Some Institute\n\n",
    "Web of Science": "PT J\nAU Reed, A.\n   Lind, B.\nTI On moss\nAB Moss grows\n   on walls.\n"
    "CR Cited C, 1970, J SOIL\n   Other O, 1971\nPY 2020\nER\n\n",
    "EndNote": "%0 Journal Article\n%A Reed, A.\n%A Lind, B.\n%T On moss\n%D 2020\n"
    "%X Moss grows on walls.\n\n",
    "BibTeX": "@ARTICLE{Reed2020,\n author = {Reed, A.; Lind, B.},\n title = {On {moss}},\n"
    " year = 2020,\n abstract = {Moss grows\n on \\emph{walls}.},\n references = {Cited}\n}\n\n",
    "Scopus": "Reed, A.; Lind, B.\nAUTHOR FULL NAMES: Reed, Ann (1)\n1; 2\nOn moss\n(2020) Soil, 3"
    "\nDOI: 10.1/x\nhttps://example.org\n\nABSTRACT: Moss grows on walls. © 2020 A Press.\n"
    "REFERENCES: Cited, C.\nDOCUMENT TYPE: Article\nSOURCE: Scopus\n\n",
}
OPENINGS = {
    "RIS": "Provider: A library\n\n",
    "Web of Science": "FN Clarivate Analytics Web of Science\nVR 1.0\n",
    "Scopus": "Scopus\nEXPORT DATE: 5 March 2021\n\n",
}


@pytest.mark.parametrize("style", RECORDS)
def test_abstracts_are_the_text_and_the_rest_is_metadata(read, style):
    text = OPENINGS.get(style, "\n") + RECORDS[style] * 2
    corpus = read(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert corpus.passages.to_pylist() == ["Moss grows on walls."] * 2
    assert corpus.report.files[0].format == style
    facts = [corpus.metadata[column][1] for column in ("title", "author", "date")]
    assert facts == ["On moss", "Reed, A.; Lind, B.", "2020"]


def test_titles_are_read_on_request_or_if_there_is_nothing_else(lines):
    both = lines(RECORDS["RIS"], text_column="title,abstract")
    assert both == ["on moss", "moss grows on walls"]
    assert lines("TY  - JOUR\nTI  - On moss\nER  - \n") == ["on moss"]


def test_a_dose_is_not_a_copyright_notice(lines):
    record = "PMID- 1\nAB  - Vitamin (C) 2000 mg was given. (C) 2019 The Press.\n"
    assert lines(record) == ["vitamin c 2000 mg was given"]
