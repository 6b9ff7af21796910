"""Start, Analogies, Heatmaps, Map and Axes."""

import numpy as np
import pytest

from tests.pages.conftest import control
from w2vlab.vectors.embedding import Embedding

VIEWS = [
    ("start", {}),
    *(("analogies", {"view": view}) for view in ("A sum", "Pairs as arrows", "Odd one out")),
    *(
        ("heatmaps", {"view": view})
        for view in ("PPMI", "Co-occurrence", "Cosine similarity", "Raw vectors")
    ),
    ("map", {"size": 100}),
    ("map", {"layout": "PCA", "space": "3-D"}),
    *(("axes", {"view": view}) for view in ("Axes", "Association test (WEAT)")),
]
AWKWARD = ["<b>", "=1+1", "![x](y)", "2020", "constructor", "c++", "well-known", "a b", ",", "-"]
IMPORTED = Embedding(
    AWKWARD + [f"größe{i}" for i in range(30)], np.random.default_rng(0).normal(size=(40, 8))
)


def prose(lab):
    return " ".join(each.value for each in lab.main.markdown)


def charts(lab):
    return len(lab.main.get("plotly_chart"))


@pytest.mark.parametrize(("page", "link"), VIEWS)
def test_each_view_opens_on_a_picture_for_the_toy_and_for_imported_vectors(open_page, page, link):
    lab = open_page(page, **link)
    assert charts(lab) >= (3 if page == "start" else 1)
    assert not lab.main.warning
    assert not any(each.label.startswith("Continue") for each in lab.main.button)
    lab = open_page(page, stored=IMPORTED, **link)
    if link.get("view") in ("PPMI", "Co-occurrence"):
        assert "needs the text" in lab.main.warning[0].value
    else:
        assert charts(lab) >= (3 if page == "start" else 1)
        assert not lab.main.warning


@pytest.mark.parametrize("page", ["start", "analogies", "axes"])
def test_sotu_opens_on_working_examples(open_page, sotu, sotu_run, page):
    lab = open_page(page, stored=(sotu, sotu_run))
    assert charts(lab)
    assert not lab.main.warning
    assert "queen" not in prose(lab)


def test_the_claim_follows_the_sum(open_page):
    lab = open_page("analogies")
    assert "king − man + woman is nearest to “queen”." in prose(lab)
    control(lab, "sum").set_value("boy-man+woman").run()
    assert "boy − man + woman is nearest to “girl”." in prose(lab)
    control(lab, "expected").set_value("river").run()
    assert "“river” ranks" in prose(lab)
    control(lab, "expected").set_value("gurl").run()
    assert "Near spellings: girl" in lab.main.warning[0].value
    assert charts(lab) == 1


def test_a_word_that_is_not_found_leaves_the_map_and_the_axes_standing(open_page):
    for lab in (open_page("map", word="kng"), open_page("axes", words="king kng")):
        assert "kng" in " ".join(note.value for note in [*lab.main.warning, *lab.main.caption])
        assert charts(lab) == 1


def test_weat_names_its_missing_words(open_page):
    lab = open_page("axes", view="Association test (WEAT)", set_x="river water fish ocean")
    assert any("Left out" in each.value and "ocean" in each.value for each in lab.main.caption)
    assert lab.main.get("plotly_chart")


def test_nothing_is_concluded_of_the_text_until_it_is_resampled(open_page, monkeypatch):
    def said(lab):
        return " ".join(each.value for each in lab.main.markdown)

    monkeypatch.setattr("w2vlab.ui.state.background.AUTOMATIC_SECONDS", -1)
    model = {"method": "ppmi-svd", "seed": 31}
    conclusions = {
        "In this text X leans": ("axes", {"view": "Association test (WEAT)"}),
        "stay well to one side": ("axes", {"axes": 1}),
        "is a reliable answer": ("analogies", {}),
    }
    for conclusion, (page, link) in conclusions.items():
        lab = open_page(page, **link, **model)
        assert conclusion not in said(lab)
        assert "one model, not the text" in said(lab)
    next(each for each in lab.main.button if "Check reliability" in each.label).click().run()
    for conclusion, (page, link) in conclusions.items():
        assert conclusion in said(open_page(page, **link, **model))


def test_a_single_axis_gives_bars(open_page):
    lab = open_page("axes", axes=1, method="ppmi-svd")
    assert "Bottom to top" not in [each.label for each in lab.main.text_input]
    assert '"type":"bar"' in lab.main.get("plotly_chart")[0].proto.spec
