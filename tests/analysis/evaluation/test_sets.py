import pytest
from gensim.test.utils import datapath
from hypothesis import given, settings
from hypothesis import strategies as st

from w2vlab.analysis.evaluation.scores import evaluate
from w2vlab.analysis.evaluation.sets import parse_set, read_set
from w2vlab.errors import LabError
from w2vlab.vectors.embedding import Embedding

PAIRS = (("café", "tea"), ("null", "void"), ("2020", "year"), ("cat", "dog"))
RATINGS = (6.5, 8, 1.25, 7.5)


def lines(form, mark="."):
    rows = zip(PAIRS, RATINGS, strict=True)
    return "".join(
        form.format(a=a, b=b, r=str(r).replace(".", mark), n=n) + "\n"
        for n, ((a, b), r) in enumerate(rows)
    )


@pytest.mark.parametrize(
    "text",
    [
        "# comment\n" + lines("{a}\t{b}\t{r}"),
        lines("{a} {b} {r}"),
        lines("{a}, {b}, {r}"),
        lines("{a} {b} {r}", ","),
        "Word 1,Word 2,Human (mean)\n" + lines("{a},{b},{r}"),
        "Ratings from the spring term;;\n;;\nw1;w2;score\n" + lines("{a};{b};{r}", ","),
        lines('"{a}","{b}","{r}"', ","),
        ",word1,word2,score\n" + lines("{n},{a},{b},{r}"),
        "word1\tword2\tPOS\tSimLex999\tconc\n" + lines("{a}\t{b}\tN\t{r}\t2.72"),
        lines("{a},{b},{r},a note"),
        "category,word1,word2,score\n" + lines("c{n},{a},{b},{r}"),
        "kind,left,right,value\n" + lines("noun,{a},{b},{r}"),
        "word1,word2,frequency,score\n" + lines("{a},{b},{n},{r}"),
        "My own rated pairs\n" + lines("{a} {b} {r}"),
        ": drinks\n" + lines("{a} {b} {r}"),
        "score,word1,word2\n" + lines("{r},{a},{b}"),
        lines("{a}\t{b}\t{r}").replace("6.5", "６．５"),
        lines("{a}\0\t{b}\t{r}").replace("\n", "\r"),
    ],
)
def test_pairs_in_the_forms_people_save(text):
    read = parse_set(text)
    assert (read.kind, read.items, read.ratings) == ("similarity", PAIRS, RATINGS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert read_set(lines("{a}\t{b}\t{r}\r").encode(encoding)).items == PAIRS


@pytest.mark.parametrize(
    "text",
    [
        "Four words of title\n: family\nman king woman queen\n\none 1 two 2\n",
        ": family,,,\nman,king,woman,queen\none,1,two,2",
        "a,b,c,d\n:family\nman\tking woman  queen \none 1 two 2",
    ],
)
def test_questions_in_the_forms_people_save(text):
    read = parse_set(text)
    assert read.items == (("man", "king", "woman", "queen"), ("one", "1", "two", "2"))
    assert read.sections == ("family", "family")


@pytest.mark.parametrize(
    "header",
    ["word1,word2,word3,word4", "A,A*,B,B*", "w1,w2,w3,target", "first,second,third,answer"],
)
def test_a_spreadsheets_header_is_not_a_question(header):
    assert len(parse_set(f"{header}\nman,king,woman,queen").items) == 1


def test_a_column_of_categories_gives_the_sections():
    read = parse_set("category,a,b,c,d\nfamily,man,king,woman,queen\nsize,big,bigger,low,lower")
    assert (read.items[1], read.sections) == (("big", "bigger", "low", "lower"), ("family", "size"))


@pytest.mark.parametrize(
    "text",
    [
        "a b 1\nb c 2.5\na c 3\nc b a 1x",
        "c b a 1x\na,b,1\nb,c,2.5\na,c,3",
        "a b 1\nb c 2.5\n: s\nc b a 1x\na c 3",
    ],
)
def test_pairs_and_questions_together(text):
    read = parse_set(text)
    assert {each.kind: len(each.items) for each in read.parts} == {"similarity": 3, "analogy": 1}
    assert read.skipped == ()
    assert set(evaluate(ABC, read).measure) == {"spearman", "pearson", "accuracy"}


@pytest.mark.parametrize(
    ("name", "size"),
    [("wordsim353.tsv", 353), ("simlex999.txt", 999), ("questions-words.txt", 19_544)],
)
def test_the_standard_files_are_read_whole(name, size):
    read = read_set(datapath(name))
    assert (len(read.items), read.skipped) == (size, ())


@pytest.mark.parametrize("rating", ["nan", "inf", "1e999", "n/a", "", "#DIV/0!"])
def test_a_line_without_a_rating_is_reported(rating):
    assert parse_set(f"cat,dog,1\ncat,fish,{rating}\ncat,cow,3").skipped == (2,)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "holds no pairs or questions"),
        (b"# nothing\n: section\n", "holds no pairs or questions"),
        (b"word,word\ncat,dog\n", "line 2: cannot read 'cat,dog'"),
        (b"1,cat,dog\n2,cat,cow\n", "cannot read"),  # row numbers are not ratings
        (bytes(range(256)) * 9, "is not a text file"),
    ],
)
def test_refusals_name_the_cause(data, message):
    with pytest.raises(LabError, match=message):
        read_set(data, "mine.csv")


def test_prose_is_refused_although_a_few_lines_have_four_words():
    with pytest.raises(LabError, match="cannot read"):
        parse_set("Call me Ishmael.\n" * 20 + "Some years ago, never\n")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(LabError, match=r"absent\.txt cannot be read"):
        read_set(tmp_path / "absent.txt")


FRAGMENTS = [
    *'\t\t\t,,,;;|   \n\n\r"#:.-\0\u2028²٣',
    "a",
    "b",
    "c",
    "d",
    "1",
    "2.5",
    "1e99",
    ": s\n",
]
ABC = Embedding(("a", "b", "c", "1"), [[1, 0], [0, 1], [0, 0], [1, 1]])


@settings(derandomize=True, deadline=None, max_examples=250)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=40).map(lambda x: "".join(x).encode()))
def test_anything_gives_a_score_or_a_message(data):
    try:
        table = evaluate(ABC, read_set(data))
    except LabError as error:
        assert "upload" in str(error)  # noqa: PT017
    else:
        assert table.coverage.between(0, 1).all()
        assert table.score.dropna().between(-1.001, 1.001).all()


def test_half_an_emoji_is_an_unknown_word():
    assert evaluate(ABC, parse_set("\ud800 b 2.5")).covered[0] == 0
