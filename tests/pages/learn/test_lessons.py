from pathlib import Path

import numpy as np
import pytest
from streamlit.util import calc_hash

from tests.pages.conftest import control, link_of
from w2vlab.analysis.context import transformer
from w2vlab.course import LESSONS
from w2vlab.course.predictions import PASSAGE, passage_corpus, train_predictor
from w2vlab.text.corpus import from_sentences, sentences_of
from w2vlab.training.methods import settings_for
from w2vlab.vectors.embedding import Embedding

PARTS = {
    "vectors": ["Look a word up", "Compare two vectors", "Add and subtract"],
    "nudge": ["Make pairs", "Take a step", "Draw noise", "Thin the text"],
    "watch": [""],
    "predictions": ["Guess the next word", "Fill the gap"],
    "counting": ["Counts to PPMI", "SVD", "GloVe", "Pairs that never meet"],
    "agreement": [""],
    "senses": ["By hand", "On your vectors"],
    "limits": ["Unseen words", "Word order", "Frequent words", "Too little text"],
}
EVERY_PART = [(lesson, part) for lesson, parts in PARTS.items() for part in parts]
CYRILLIC = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопщрстувшжыз")


def prose(lab):
    return " ".join(each.value for each in [*lab.main.markdown, *lab.main.caption, *lab.main.latex])


def charts(lab):
    return lab.main.get("plotly_chart")


def press(lab, label):
    next(button for button in lab.main.button if button.label == label).click().run()
    assert not lab.exception


@pytest.fixture(scope="module")
def russian(toy):
    sentences = sentences_of(toy, 0, 300)
    return from_sentences([word.translate(CYRILLIC) for word in each] for each in sentences)


@pytest.mark.parametrize(("lesson", "part"), EVERY_PART)
def test_each_part_opens_on_a_picture_of_a_text_in_another_script(open_page, russian, lesson, part):
    lab = open_page(f"learn/{lesson}", russian, part=part, text="The current corpus")
    assert charts(lab)
    assert not lab.main.warning
    assert "Try this" in [each.value for each in lab.main.subheader]


def test_a_link_holds_the_learners_vectors(open_page):
    lab = open_page("learn/vectors", part="Compare two vectors", a1=3, a2=0, b1=0, b2=-2)
    assert [each.value for each in lab.main.metric] == ["0.00", "0.00", "90°"]
    press(lab, "Continue: Add and subtract")
    assert "(3, 0) - (1, 0) + (1, 1) = (3, 1)" in prose(lab)


def test_stepping_goes_on_from_the_worked_example(open_page):
    lab = open_page("learn/nudge", part="Take a step")
    assert "Step 1: loss 1.386 → 1.242" in prose(lab)
    press(lab, "Step again")
    assert "Step 2: loss 1.242 →" in prose(lab)


def test_a_cell_shows_its_arithmetic(open_page):
    lab = open_page("learn/counting", table="Two words, two contexts")
    assert "log(2 / 1) = **0.693**" in prose(lab)
    control(lab, "column").set_value("barks").run()
    assert "max(0, −∞) = **0.000**" in prose(lab)


@pytest.mark.parametrize("method", ["sgns", "ppmi-svd"])
@pytest.mark.parametrize("lesson", ["nudge", "watch", "agreement"])
def test_lessons_on_training_use_the_textbook_method_unasked(open_page, lesson, method):
    lab = open_page(f"learn/{lesson}", method=method, part="Take a step", pair="A real pair")
    assert charts(lab)
    assert "textbook Skip-gram, which starts from random numbers" in prose(lab)
    assert lab.session_state["lab.load_state"].settings.method == method


def test_imported_vectors_are_looked_up_and_are_one_click_from_a_text(open_page):
    vectors = Embedding(("<b>", "=1+1", "2020"), np.eye(3))
    assert "“`<b>`” just fetches row 1" in prose(open_page("learn/vectors", vectors, word="<b>"))
    lab = open_page("learn/counting", vectors)
    press(lab, "Use the toy corpus")
    assert charts(lab)


@pytest.mark.parametrize("text", ["A short passage", "The current corpus"])
def test_the_networks_vectors_open_in_the_explore_pages_with_a_way_back(open_page, toy, text):
    lab = open_page("learn/predictions", part="Fill the gap", text=text, dim=12)
    press(lab, "Explore these vectors")
    assert lab.main.title[0].value != "What came before word2vec?"
    corpus = passage_corpus(PASSAGE) if text == "A short passage" else toy
    settings = settings_for(corpus, "softmax-cbow", window=2, min_count=1)
    np.testing.assert_array_equal(
        lab.session_state["lab.load_state"].model.embedding.vectors,
        train_predictor(corpus, settings).embedding.vectors,
    )
    lab._page_hash = calc_hash("counting")
    press(lab.run(), "Back to the model before")
    settings = lab.session_state["lab.load_state"].settings
    assert (settings.method, settings.dim) == ("sgns", 12)


def test_a_typed_analogy_is_called_learned_only_against_a_typed_answer(open_page):
    lab = open_page("learn/watch", sum="queen - woman + girl", frame=1)
    assert control(lab, "expected").value == ""
    assert "some word is always nearest" in prose(lab)
    assert "Epoch **0**" in prose(lab)
    control(lab, "expected").set_value("princess").run()
    assert "“princess” starts at rank" in prose(lab)


def test_a_slider_falls_back_when_its_range_shrinks(open_page):
    lab = open_page("learn/nudge")
    control(lab, "place").set_value(7).run()
    for sentence, place in (("the cat sat on the mat", 6), ("my dog likes long walks", 5)):
        control(lab, "sentence").set_value(sentence).run()
        assert not lab.exception
        assert control(lab, "place").value == place
    lab = open_page("learn/counting", part="SVD")
    control(lab, "rank").set_value(4).run()
    for words, rank in (("king queen man", 3), ("king queen", 2), ("king", 1)):
        control(lab, "words").set_value(words).run()
        assert not lab.exception
        assert f"Rebuilt at rank {rank}" in prose(lab)


@pytest.mark.parametrize(
    ("lesson", "onwards", "key", "values"),
    [
        ("senses", "On your vectors", "sharpness", (10.0, 20.0)),
        ("predictions", "Fill the gap", "sees", (3, 1)),
    ],
)
def test_a_control_that_two_parts_share_keeps_the_link_true(
    open_page, lesson, onwards, key, values
):
    lab = open_page(f"learn/{lesson}")
    control(lab, key).set_value(values[0]).run()
    press(lab, f"Continue: {onwards}")
    assert control(lab, key).value == values[0]
    control(lab, key).set_value(values[1]).run()
    assert link_of(lab)[key] == str(values[1])


def test_a_question_is_marked_once_it_is_answered(open_page):
    lab = open_page("learn/vectors")
    assert not lab.main.success
    answers = control(lab, "answer_2").options
    control(lab, "answer_2").set_value(answers.index("0.33") + 1).run()
    assert "Not quite" in prose(lab)
    assert not lab.main.success
    control(lab, "answer_2").set_value(answers.index("1") + 1).run()
    assert "Not quite" not in prose(lab)
    assert "point the same way" in lab.main.success[0].value


def test_each_lesson_has_one_name():
    root = Path(__file__).parents[3]
    pages, modules, figures = (
        {path.stem for path in (root / folder).glob("[a-z]*.py")}
        for folder in ("pages/learn", "w2vlab/course", "w2vlab/figures/course")
    )
    assert pages == modules == set(LESSONS) >= figures


def test_attention_by_hand_and_how_to_get_the_extra(open_page, monkeypatch):
    monkeypatch.setattr(transformer, "is_installed", lambda: False)
    assert "from **0.71** to **0.89**" in prose(open_page("learn/senses", step="4. Blend"))
    lab = open_page("learn/senses", part="Beside a transformer")
    assert "[bert]" in lab.main.code[0].value
    assert len(charts(lab)) == 1


@pytest.mark.skipif(not transformer.is_installed(), reason="needs the bert extra")
def test_the_transformer_appears_only_when_asked(open_page):
    lab = open_page("learn/senses", part="Beside a transformer")
    assert len(charts(lab)) == 1
    press(lab, "Ask the transformer")
    assert len(charts(lab)) == 2


def test_the_missing_queen_is_explained_from_the_text(open_page, sotu, sotu_run):
    lab = open_page("learn/limits", (sotu, sotu_run), part="No queen")
    assert f"only {sotu.counts[sotu.words.index('queen')]} times" in prose(lab)


def test_the_guide_covers_five_kinds_of_vectors(open_page):
    text = prose(open_page("learn/limits", part="What to choose"))
    assert all(kind in text for kind in ("Pretrained", "Counted", "Subword", "Contextual", "Levy"))


@pytest.mark.parametrize("lesson", ["watch", "agreement"])
def test_a_model_with_a_head_start_is_trained_again_from_a_random_one(open_page, lesson):
    started, textbook = (
        open_page(f"learn/{lesson}", start=each, dim=8) for each in ("counts", "random")
    )
    assert "has a head start" in prose(started)
    assert "has a head start" not in prose(textbook)
    assert charts(started)[0].proto.spec == charts(textbook)[0].proto.spec
