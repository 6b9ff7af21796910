import pytest

DECLARATIONS = [
    "",
    '<?xml version="1.0" encoding="ISO-8859-1"?>\n<?xml-model href="x"?>\n<!-- made today -->\n',
    '<!DOCTYPE TEI SYSTEM "tei.dtd" [\n<!ENTITY x "y">\n]>\n',
]
HEADER = (
    "<teiHeader><fileDesc><titleStmt><title>The <hi>Light</hi></title><author><forename>Ann"
    "</forename><surname>Reed</surname></author></titleStmt><publicationStmt><date>2020</date>"
    "<p>Licence</p></publicationStmt><sourceDesc><bibl><date when='1851-10-18'>autumn</date></bibl>"
    "</sourceDesc></fileDesc></teiHeader>"
)


def tei(body):
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{HEADER}<text><body>{body}</body></text></TEI>'
    )


@pytest.mark.parametrize("name", ["a.xml", "a.txt"])
@pytest.mark.parametrize("declaration", DECLARATIONS)
def test_a_tei_header_is_metadata(read, declaration, name):
    corpus = read(declaration + tei("<p>A calm night.</p>"), name)
    assert corpus.passages.to_pylist() == ["A calm night."]
    facts = {"title": ("The Light",), "author": ("Ann Reed",), "date": ("1851-10-18",)}
    assert corpus.metadata == facts


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("a <choice><orig>olde</orig><reg>old</reg></choice> ship", ["a old ship"]),
        ("<choice><expan>Doctor</expan><abbr>Dr</abbr></choice> Bo", ["doctor bo"]),
        ("an <abbr>MP</abbr> <sic>spoak</sic>", ["an mp spoak"]),
        ("the <app><lem>grey</lem><rdg>gray</rdg></app> sea", ["the grey sea"]),
        ("the <app><rdg>grey</rdg><rdg>green</rdg></app> sea", ["the grey sea"]),
        ("the <subst><del>red</del><add>blue</add></subst> sea", ["the blue sea"]),
        ("fog<note>See <hi>page</hi> two</note> came in", ["fog came in", "see page two"]),
        ("low<lb/>tide<pb/><fw>12 THE LIGHT</fw>today", ["low tide today"]),
        ('har-\n <lb break="no"/>bour li<pb break="no"/><fw>2</fw>\nght', ["harbour light"]),
        ("the har-<lb/>\nbour and the is¬<lb/>land", ["the harbour and the island"]),
        ("<hi>T</hi>he <persName>Bo</persName><placeName>Oslo</placeName>", ["the bo oslo"]),
        (
            "<s><w>a</w><w><m>un</m><m>tie</m></w></s><s>\n<w>b</w>\n<w>c</w></s>",
            ["a untie", "b c"],
        ),
        ("caf&eacute; &amp; R&D where 1 < 2", ["café r d where 1 2"]),
    ],
)
def test_tei_markup(lines, body, expected):
    assert lines(tei(f"<p>{body}</p>"), "a.xml") == expected


def test_speeches_and_the_texts_of_a_tei_corpus_are_documents(read):
    play = tei("<sp><speaker>Ann</speaker><l>Who is</l><l>there?</l></sp><u who='#Bo'>Me.</u>")
    corpus = read(f"<teiCorpus>{play}{tei('<p>Later.</p>').replace('1851', '1900')}</teiCorpus>")
    assert corpus.passages.to_pylist() == ["Who is there?", "Me.", "Later."]
    assert corpus.metadata["speaker"] == ("Ann", "Bo", "")
    assert [date[:4] for date in corpus.metadata["date"]] == ["1851", "1851", "1900"]


def test_prefixed_and_undeclared_namespaces(lines):
    text = "<t:TEI><t:teiHeader><t:p>No</t:p></t:teiHeader><t:p>Low<t:lb/>tide</t:p></t:TEI>"
    assert lines(text, "a") == ["low tide"]


def test_a_jats_article(read):
    corpus = read(
        "<article><front><journal-meta><journal-title>Moss</journal-title></journal-meta>"
        "<article-meta><title-group><article-title>On <italic>walls</italic></article-title>"
        "</title-group><contrib><name><surname>Reed</surname><given-names>Ann</given-names></name>"
        "</contrib><aff>Some Institute</aff><pub-date><day>5</day><month>3</month><year>2021</year>"
        "</pub-date><abstract><p>It grows.</p></abstract></article-meta></front><body><sec><label>1"
        "</label><title>Method</title><p>CO<sub>2</sub> rose<xref ref-type='bibr'>12</xref> by"
        "<fig><caption><p>A wall.</p></caption></fig> <mml:math><mml:mi>x</mml:mi></mml:math>half."
        "</p></sec></body><back><ref-list><ref><article-title>Cited</article-title></ref>"
        "</ref-list></back></article>",
        "a.nxml",
    )
    assert corpus.passages.to_pylist() == ["It grows.", "Method", "CO2 rose by half.", "A wall."]
    assert [cells[0] for cells in corpus.metadata.values()] == [
        "On walls",
        "Reed Ann",
        "Moss",
        "2021-03-05",
    ]


def test_pubmed(read):
    article = (
        "<PubmedArticle><MedlineCitation><PMID>1</PMID><Article><Journal><PubDate><Year>2020</Year>"
        "<Month>Mar</Month></PubDate></Journal><ArticleTitle>T</ArticleTitle><Abstract>"
        "<AbstractText>Moss <i>grows</i>.</AbstractText></Abstract></Article></MedlineCitation>"
        "</PubmedArticle>"
    )
    corpus = read(f"<PubmedArticleSet>{article * 2}</PubmedArticleSet>", "a.xml")
    assert corpus.passages.to_pylist() == ["Moss grows."] * 2
    assert corpus.metadata["date"] == ("2020-03",) * 2


@pytest.mark.parametrize(
    "halves",
    [
        ('CONTENT="har"/><HYP CONTENT="-"', 'CONTENT="bour"'),
        ('CONTENT="har-"', 'CONTENT="bour"'),
        (
            'CONTENT="har" SUBS_TYPE="HypPart1" SUBS_CONTENT="harbour"/><HYP CONTENT="-"',
            'CONTENT="bour" SUBS_TYPE="HypPart2" SUBS_CONTENT="harbour"',
        ),
    ],
)
def test_alto(lines, halves):
    page = (
        '<alto><Description><fileName>p</fileName></Description><TopMargin><String CONTENT="7"/>'
        '</TopMargin><TextBlock><TextLine><String CONTENT="The"/><String {}/></TextLine><TextLine>'
        '<String {}/></TextLine></TextBlock><TextBlock><TextLine><String CONTENT="froze"/>'
        '</TextLine></TextBlock><TextBlock><String CONTENT="News"/></TextBlock></alto>'
    )
    assert lines(page.format(*halves), "a.xml") == ["the harbour froze", "news"]


@pytest.mark.parametrize(
    "feed",
    [
        "<rss><channel><title>Site</title><description>About</description><item><title>Fog</title>"
        "<dc:creator>Ann</dc:creator><pubDate>Fri, 5 Mar 2021 10:00:00 GMT</pubDate><description>"
        "A calm</description><content:encoded><![CDATA[<p>A <a href='x'>calm</a>&nbsp;night</p>]]>"
        "</content:encoded></item></channel></rss>",
        '<feed xmlns="http://www.w3.org/2005/Atom"><title>Site</title><entry><title>Fog</title>'
        "<author><name>Ann</name><uri>x</uri></author><updated>2021-03-05T10:00:00Z</updated>"
        '<content type="xhtml"><div><p>A <b>c</b>alm night</p></div></content></entry></feed>',
        '<rdf:RDF xmlns="http://purl.org/rss/1.0/"><item><title>Fog</title><dc:creator>Ann'
        "</dc:creator><dc:date>2021-03-05</dc:date><description>A &lt;i&gt;calm&lt;/i&gt; night"
        "</description></item></rdf:RDF>",
    ],
)
def test_feeds(read, feed):
    corpus = read(feed, "latest")
    assert corpus.passages.to_pylist() == ["A calm night"]
    assert corpus.metadata == {"title": ("Fog",), "author": ("Ann",), "date": ("2021-03-05",)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "<r><e><who>Bo</who> saw <x>a</x>\n<x>big</x> gull</e><e>Hi</e></r>",
            ["bo saw a big gull", "hi"],
        ),
        ("<r><sentence>\n<NP>the gull</NP>\n<VP>flew</VP></sentence></r>", ["the gull flew"]),
        (
            '<doc id="1">\nOne night\n</doc>\n<doc id="2">\nTwo days\n</doc>',
            ["one night", "two days"],
        ),
        ("<r><e>&lt;p&gt;Fish &amp;amp; chips&lt;/p&gt;</e></r>", ["fish chips"]),
        ('<posts><row Id="1" Body="&lt;p&gt;A calm night&lt;/p&gt;"/></posts>', ["a calm night"]),
        ('<!DOCTYPE r [<!ENTITY sea "North Sea">]><r>The &sea;</r>', ["the north sea"]),
        ("<R n=1><PB n=1><E t=a>one &#xD800; ]]></E></Z><E>two</E></R>", ["one", "two"]),
        ("<r><a>one <b>two</a><a>three</a></r>", ["one two", "three"]),
    ],
)
def test_other_xml(lines, text, expected):
    assert lines(text, "a") == expected


def test_an_entity_never_reads_another_file(read, tmp_path):
    (secret := tmp_path / "other.txt").write_text("hidden")
    corpus = read(f'<!DOCTYPE r [<!ENTITY e SYSTEM "{secret.as_uri()}">]><r>seen &e;</r>', "a.xml")
    assert corpus.words == ("seen",)
    assert "entities left out" in corpus.report.files[0].notes[0]


def test_xml_that_is_cut_short_keeps_its_words_and_says_so(read):
    corpus = read("<r><e>first one</e><e>second on", "a.xml")
    assert len(corpus.ids) == 4
    assert "cut short" in corpus.report.files[0].notes[0]


def test_a_caption_is_read_only_if_an_item_has_no_text(lines):
    caption = "<media:description>A long caption</media:description>"
    items = f"<item><description>News</description>{caption}</item><item>{caption}</item>"
    assert lines(f"<rss><channel>{items}</channel></rss>") == ["news", "a long caption"]


@pytest.mark.parametrize(
    "date",
    [
        '<date when="1784-09-30">30. Sept.</date>',
        "<date>30.9.1784</date>",
        "<date>September 30th, 1784</date>",
    ],
)
def test_a_tei_date_keeps_its_day(read, date):
    tei = f"<TEI><teiHeader><creation>{date}</creation></teiHeader><text><p>Yes.</p></text></TEI>"
    assert list(read(tei).metadata["date"]) == ["1784-09-30"]


def test_words_left_in_attributes_get_a_note(read):
    xml = "<corpus><name>Trees</name>" + '<t word="fog" pos="NN"/>' * 50 + "</corpus>"
    assert "attributes" in read(xml, "a.xml").report.files[0].notes[0]


def test_an_embedded_picture_is_not_a_word(lines):
    assert lines("<book><p>Fog.</p><binary>iVBORw0KGgo</binary></book>", "a.fb2") == ["fog"]
