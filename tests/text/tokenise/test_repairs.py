import pytest

from w2vlab.text.report import warnings_of

CLEAN = "Voilà, le café est fermé. Don’t go: Łódź, Привет, 你好 and naïve Ünal."


@pytest.mark.parametrize("page", ["latin-1", "sloppy-cp1252"])
def test_doubly_encoded_text_reads_like_the_original(read, lines, page):
    import ftfy.bad_codecs  # noqa: F401 (it registers cp1252 as Windows has it)

    damaged = CLEAN.encode().decode(page)
    assert lines(damaged) == lines(CLEAN)
    assert "Doubly encoded" in warnings_of(read(damaged).report)[0]


def test_one_damaged_row_among_sound_ones(read):
    rows = "".join(f"{n},Un été très chaud à l'île\n" for n in range(200))
    corpus = read(f"id,text\n{rows}9,Un cafÃ© noir\n", "a.csv")
    assert corpus.passages[-1].as_py() == "Un café noir"


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (r"It was warm.\n\nThe bread\tand\r\nthe soup", "it was warm the bread and the soup"),
        ("one_x000D_\ntwo", "one two"),
        ("Every mor¬\nning in the gar¬ den", "every morning in the garden"),
        (
            "The gar- den and the garden, wa- ter and water, a bar- rel",
            "the garden and the garden water and water a barrel",
        ),
        ("See https://t.co/Ab3?x=1, (www.example.org/a) or bit.ly/x now", "see or now"),
        ("请看https://t.co/x谢谢", "请看 谢谢"),
    ],
)
def test_damage_is_mended_with_a_note(read, lines, written, expected):
    assert " ".join(lines(written)).replace(" ", "") == expected.replace(" ", "")
    assert set(expected.split()) - {"请看"} <= set(read(written).words)
    assert len(warnings_of(read(written).report)) == 1


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "« Déjà\u00a0été\u00a0» dit l’abbé… Groß“ IRMÃ E MÃE",
        r"Open C:\new\table.txt now",
        r"Let $\nu \neq \alpha + \beta$ and \newcommand{\x}",
        "If p ∧ ¬q then ¬ r. Both pre- and post-war, two- or three-fold, left- and right-wing.",
        "Use asp.net/C# or Node.js, and write to ann@example.org",
    ],
)
def test_sound_text_is_left_alone(read, text):
    corpus = read(text, language="none")
    assert corpus.digest == read(text, old_rules=True).digest
    assert warnings_of(corpus.report) == []


def test_hyphens_at_line_ends_are_rejoined_in_a_table_too(read):
    cell = "The garden had water. So we went to the gar-\nden with a full can of wa-\nter at dawn."
    corpus = read("id,text\n" + "".join(f'{n},"{cell}"\n' for n in range(3)), "a.csv")
    assert not {"gar", "den", "wa", "ter"} & set(corpus.words)


def test_portuguese_capitals_are_not_doubly_encoded(lines):
    assert lines("“AMANHÃ” não é já, avó, é só às três.")[0].startswith("amanhã não")
