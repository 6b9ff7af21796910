import pytest


def token(number, form, misc="_"):
    return f"{number}\t{form}\tlemma\tX\t_\t_\t{0 if str(number).isdigit() else '_'}\t_\t_\t{misc}"


CONLLU = "\n".join(
    [
        "# newdoc id = one\n# speaker = Ann\n# text = ignored",
        token(1, "Weg"),
        token("2-3", "zum"),
        token(2, "zu"),
        token(3, "dem"),
        token(4, "Meer", "SpaceAfter=No"),
        token("4.1", "unsaid"),
        token(5, "."),
        "",
        token(1, "Ohne"),
        token(2, "Punkt"),
        "\n# newdoc id = two",
        token(1, "Ende"),
    ]
)


@pytest.mark.parametrize("name", ["a.conllu", "a.txt", "a.tsv"])
def test_conllu(read, name):
    corpus = read(CONLLU.replace("\n", "\r\n"), name)
    assert corpus.passages.to_pylist() == ["Weg zum Meer.", "Ohne Punkt", "Ende"]
    assert corpus.metadata == {"id": ("one", "two"), "speaker": ("Ann", "")}


@pytest.mark.parametrize("name", ["a.vrt", "a.txt", "a.xml"])
@pytest.mark.parametrize("tags", ["\tNN\tlemma", ""])
def test_a_vertical_file(read, name, tags):
    text = (
        '<text title="Fish &amp; chips" year="1900">\n<s>\nGulls|\nfly|\n<g/>\n!|\n</s>\n<s>\nSo|\n'
        'high|\n</s>\n</text>\n<text year="1950">\n<s>\nFog|\n</s>\n</text>\n'
    )
    corpus = read(text.replace("|", tags), name)
    assert corpus.passages.to_pylist() == ["Gulls fly!", "So high", "Fog"]
    assert corpus.metadata == {"title": ("Fish & chips", ""), "year": ("1900", "1950")}


@pytest.mark.parametrize("between", "\t ")
def test_tagged_tokens_with_no_structure(lines, between):
    text = "Gulls NNS O\nfly VBP O\n. . O\n\nFog NN B-X\nlifts VBZ O\n. . O\n"
    assert lines(text.replace(" ", between)) == ["gulls fly", "fog lifts"]


def test_a_numbered_table_of_ten_columns_is_not_conllu(lines):
    rows = [f"{n}\ta\tb\tc\td\te\tf\tg\th\tthe gull flew" for n in (1, 2, 3)]
    assert lines("\n".join(rows), "a.tsv") == ["the gull flew"] * 3


def test_mecab_output(lines):
    tokens = "海\t名詞,一般\nを\t助詞,格助詞\n見る\t動詞,自立\nEOS\n"
    assert lines(tokens * 2) == ["海 を 見る"] * 2
