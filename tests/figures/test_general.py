import html
import json
from itertools import combinations

import numpy as np
import pytest
from streamlit.elements.lib.streamlit_plotly_theme import BODY_TEXT

from w2vlab.analysis.map.layout import focus_on, map_clusters, word_map
from w2vlab.figures.map import map_figure
from w2vlab.figures.parts import theme
from w2vlab.figures.parts.arrows import Arrow, arrows_figure
from w2vlab.figures.parts.bars import bars_figure
from w2vlab.figures.parts.curves import curves_figure
from w2vlab.figures.parts.heatmap import heatmap_figure
from w2vlab.figures.parts.scatter import (
    POSITIONS,
    frame_around,
    label_boxes,
    place_labels,
    scatter_figure,
)
from w2vlab.vectors.embedding import Embedding

WORDS = ["<b>", "2020", "constructor", "$x$", "#000001", "a&amp;b"]
POINTS = np.random.default_rng(0).normal(size=(6, 4))


def a_map(dimensions):
    embedding = Embedding(WORDS, POINTS)
    layout = word_map(embedding, method="PCA", dimensions=dimensions)
    return map_figure(layout, map_clusters(layout, 2), focus_on(embedding, layout, "<b>"))


def test_a_label_reads_back_as_the_word_and_repeats_stay_apart():
    assert [html.unescape(theme.label(word)).rstrip("\u200b") for word in WORDS] == WORDS
    assert len(set(theme.labels(["the", "cat", "the", "x" * 50, "x" * 51]))) == 5


@pytest.mark.parametrize(
    "draw",
    [
        lambda: heatmap_figure(np.eye(6), WORDS, WORDS, measure="<b>", x_title="<b>"),
        lambda: bars_figure(WORDS, {"<b>": range(6), "2020": range(6)}, horizontal=True),
        lambda: curves_figure(dict.fromkeys(WORDS, ([1, 2], [3, 4])), log_y=True),
        lambda: scatter_figure(POINTS[:, :2], WORDS, x_title=WORDS[0], y_title=WORDS[1]),
        lambda: arrows_figure([Arrow((0, 0), (1, i), "o", w, name=w) for i, w in enumerate(WORDS)]),
        lambda: a_map(2),
        lambda: a_map(3),
    ],
)
def test_no_word_reaches_plotly_as_markup_or_a_number(draw):
    text = json.dumps(json.loads(draw().to_json()), ensure_ascii=False)
    assert theme.label("<b>") in text
    assert not [raw for raw in ("<b>", '"2020"', '"constructor"', "$x$", "#000001") if raw in text]


def test_the_lab_still_swaps_the_ink_for_its_own_text_colour():
    assert theme.INK == BODY_TEXT


@pytest.mark.parametrize("colour", theme.COLOURS)
def test_each_colour_shows_on_white_and_on_black(colour):
    linear = ((np.array(list(bytes.fromhex(colour[1:]))) / 255 + 0.055) / 1.055) ** 2.4
    luminance = linear @ [0.2126, 0.7152, 0.0722] + 0.05
    assert min(1.05 / luminance, luminance / 0.056) > 2.2


@pytest.mark.parametrize("size", [5, 60, 2000])
def test_placed_labels_never_overlap(size):
    random = np.random.default_rng(size)
    points = random.normal(size=(size, 2))
    words = ["w" * length for length in random.integers(1, 9, size)]
    frame = frame_around(points, 460, 400, equal=True)
    placed = place_labels(frame, points, words)
    assert 0 in placed
    assert len(placed) >= min(size, 25)
    boxes = [
        label_boxes(frame.pixels(points[i]), words[i])[list(POSITIONS).index(position)]
        for i, position in placed.items()
    ]
    for a, b in combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def test_arrows_have_heads_and_ends_that_coincide_keep_both_labels():
    figure = arrows_figure(
        [Arrow((0, 0), (1, 1), "king", "sum")], points=[("queen", (1, 1), "red")]
    )
    assert (figure.data[0].marker.symbol, figure.data[0].marker.size) == ("arrow", (0, 14))
    assert len(figure.data[-1].text) == 3
    assert len(set(figure.data[-1].textposition[1:])) == 2


def test_a_heatmap_is_centred_on_zero_and_leaves_infinity_blank():
    trace = heatmap_figure([[-1, 3], [-np.inf, 0]], ["a", "b"], ["c", "d"]).data[0]
    assert (trace.zmin, trace.zmax) == (-3, 3)
    assert np.isnan(trace.z[1][0])
