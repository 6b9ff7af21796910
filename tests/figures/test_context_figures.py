import numpy as np

from w2vlab.analysis.context.sentences import in_context
from w2vlab.analysis.evaluation.scores import evaluate_in_detail
from w2vlab.analysis.evaluation.sets import parse_set
from w2vlab.figures.context import attention_heatmap, context_bars
from w2vlab.figures.evaluation import ratings_figure, sections_figure
from w2vlab.vectors.embedding import Embedding

ODD = Embedding(("<b>", "2020", "bank", "x"), [[1, 0], [0, 1], [1, 1], [-1, 0]])


def test_bars_hold_the_cosines_and_words_stay_text():
    result = in_context(ODD, "bank", ["<b> bank", "bank 2020 bank"], [["<b>"], ["x"]])
    bars, heatmap = context_bars(result), attention_heatmap(result.readings[1])
    np.testing.assert_allclose([trace.y for trace in bars.data], result.cosines.T)
    assert bars.layout.yaxis.range[0] < result.cosines.min(axis=None) < 0
    assert "<b>" not in f"{bars.data} {bars.layout.xaxis}"
    assert len(set(heatmap.data[0].x)) == 3


def test_an_uncovered_section_has_no_accuracy_bar():
    questions = parse_set(": known\n<b> 2020 bank x\n: unknown\na b c d")
    accuracy, coverage = sections_figure(evaluate_in_detail(ODD, questions)).data
    np.testing.assert_equal([accuracy.x, coverage.x], [[1, 1, np.nan], [0.5, 1, 0]])


def test_only_covered_pairs_are_drawn():
    dots = ratings_figure(evaluate_in_detail(ODD, parse_set("<b> x 2\ncat dog 3"))).data[0]
    assert (list(dots.x), list(dots.y)) == ([2], [-1])
    assert "<b>" not in dots.text[0]
