import pytest

from w2vlab.course.senses import worked_blend


def test_the_textbook_scale_gives_the_worked_numbers():
    blend = worked_blend()
    assert list(blend.steps.score) == [1, 2, 1]
    assert list(blend.steps.weight.round(2)) == [0.25, 0.5, 0.25]
    assert list(blend.vector.round(2)) == [1, 0.5]
    assert (round(blend.before, 2), round(blend.after, 2)) == (0.71, 0.89)


def test_sharpness_runs_from_an_average_to_no_change():
    assert list(worked_blend(0).steps.weight) == pytest.approx([1 / 3] * 3)
    assert worked_blend(20).after == pytest.approx(worked_blend(20).before, abs=1e-4)
