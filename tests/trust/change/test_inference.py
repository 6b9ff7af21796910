from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from w2vlab.trust.change.inference import (
    Sample,
    holm,
    mean_and_margin,
    share_interval,
    shuffle_test,
    squared_distance,
    trend,
)


def sample_of(means, groups, weights=1.0, strata=0):
    every = np.ones(len(groups), int)
    return Sample(means, weights * every, np.asarray(groups), strata * every)


def test_with_equal_weights_the_band_is_students_interval():
    values = np.random.default_rng(0).normal(size=7)
    mean, margin = mean_and_margin(values[:, None], np.ones(7))
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert (*(mean - margin), *(mean + margin)) == pytest.approx(expected)


def test_a_trend_is_the_weighted_line_with_the_jackknifes_error():
    random = np.random.default_rng(0)
    places, values, weights = np.arange(12) // 3, random.normal(size=12), random.uniform(1, 3, 12)

    def rise(kept):
        return 3 * np.polyfit(places[kept], values[kept], 1, w=np.sqrt(weights[kept]))[0]

    moves = [rise(np.arange(12) != i) - rise(slice(None)) for i in range(12)]
    found, margin, _ = trend(values[:, None], weights, places)
    assert found == pytest.approx(rise(slice(None)))
    assert 2.2 < margin / np.sqrt(11 / 12 * np.sum(np.square(moves))) < 2.5  # t, of 6 to 11 df


def test_shares_of_single_uses_get_about_wilsons_interval():
    shares = np.eye(2)[[0] * 60 + [1] * 140]
    _, low, high = share_interval(shares, np.ones(200))
    expected = stats.binomtest(60, 200).proportion_ci(method="wilson")
    assert (low[0], high[0]) == pytest.approx(expected, abs=0.002)


def test_documents_that_all_agree_still_leave_doubt():
    _, low, high = share_interval(np.eye(2)[[0] * 5], np.full(5, 100))
    assert (low[0] < 0.6, high[0]) == (True, 1)


def test_the_size_of_two_groups_is_the_u_statistic():
    means = np.random.default_rng(0).normal(1, size=(11, 5))
    a, b = means[:4], means[4:]
    inside = sum(np.mean([x @ y for x, y in combinations(each, 2)]) for each in (a, b))
    size, _, _ = squared_distance(sample_of(means, [0] * 4 + [1] * 7))
    assert size == pytest.approx(inside - 2 * a.mean(axis=0) @ b.mean(axis=0))


def test_the_size_is_unbiased_where_one_document_links_two_groups():
    random = np.random.default_rng(0)
    groups, strata = np.repeat([0, 1, 1, 2], [5, 1, 5, 5]), np.repeat([0, 1], [6, 10])
    found = np.array(
        [
            squared_distance(sample_of(random.normal(size=(16, 20)), groups, strata=strata))
            for _ in range(300)
        ]
    )
    assert abs(found[:, 0].mean()) < 3 * stats.sem(found[:, 0])
    assert np.mean((found[:, 1] <= 0) & (found[:, 2] >= 0)) > 0.9


def test_a_noisier_group_does_not_pass_for_a_different_one():
    random = np.random.default_rng(0)
    groups = np.repeat([0, 1], [12, 36])
    uses = np.where(groups, 9, 1)
    null = sample_of(None, groups, np.sqrt(uses))
    p_values = [
        shuffle_test(
            replace(null, means=random.normal(size=(48, 20)) / null.weights[:, None]), 0, 99
        )
        for _ in range(300)
    ]
    assert 0.01 <= np.mean(np.array(p_values) <= 0.05) <= 0.09


def test_three_against_three_can_do_no_better_than_two_deals_in_twenty():
    means = np.repeat([[0.0], [5.0]], 3, axis=0) + np.arange(6)[:, None] / 100
    assert shuffle_test(sample_of(means, [0, 0, 0, 1, 1, 1]), 0) == pytest.approx(0.1, abs=0.025)


def test_holms_worked_example():
    assert holm(np.array([0.01, 0.04, 0.03, 0.005])) == pytest.approx([0.03, 0.06, 0.06, 0.02])
