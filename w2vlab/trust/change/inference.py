"""Intervals and tests in which the document, and not the single use, is the unit.

Uses in one document resemble each other, so each document gives one mean and one weight. Few
documents are the usual case, where a percentile bootstrap covers too little. The intervals come
from leaving out each document in turn (the jackknife), with Student's t.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.special import stdtr, stdtrit

from w2vlab.progress import Progress, silent

SHUFFLES = 1999
LEVEL = 0.05
_ENOUGH_HITS = 150
"""Shuffling stops once this many did as well as the real groups: the p-value is then far from 0."""
_MOST_PAIRED = 1500
_MOST_LEVERAGE = 0.95


@dataclass(frozen=True, eq=False)
class Sample:
    means: np.ndarray  # (documents, dim)
    weights: np.ndarray  # (documents,)
    groups: np.ndarray  # (documents,), from 0
    strata: np.ndarray
    """(documents,), from 0. Documents are compared, and shuffled, only within a stratum."""


def sums_by(labels: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The sum of the rows of `values` under each label, (labels, dim)."""
    ones, items = np.ones(len(labels), values.dtype), np.arange(len(labels))
    shape = labels.max(initial=-1) + 1, len(labels)
    return csr_array((ones, (labels, items)), shape=shape) @ values


def mean_and_margin(values: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The weighted mean of (documents, measures), and half the width of its 95% interval."""
    mean, error = _jackknife(values, weights)
    return mean, _t(weights) * error


def trend(values: np.ndarray, weights: np.ndarray, places: np.ndarray) -> tuple[np.ndarray, ...]:
    """How far each measure's fitted line rises over the places: rise, margin and p-value."""
    x = (places - np.average(places, weights=weights)) / np.ptp(places)
    contrast = weights * x / (weights @ x**2)
    rise = contrast @ values
    residuals = values - np.average(values, axis=0, weights=weights) - np.outer(x, rise)
    leverage = weights / weights.sum() + contrast * x
    error = np.sqrt((1 - 1 / len(x)) * (contrast / (1 - leverage)) ** 2 @ residuals**2).clip(1e-6)
    freedom = max(1, _effective(np.abs(contrast)) - 1)
    return rise, stdtrit(freedom, 1 - LEVEL / 2) * error, 2 * stdtr(freedom, -np.abs(rise) / error)


def share_interval(shares: np.ndarray, uses: np.ndarray) -> tuple[np.ndarray, ...]:
    """Each share of all uses, low and high, from each document's shares, (documents, kinds).

    Wilson's interval, for as many independent uses as would give the jackknife's error.
    """
    share, error = _jackknife(shares, uses)
    # Documents that all agree say nothing of how alike their uses are, so each counts as one.
    independent = np.full(len(share), _effective(uses))
    np.divide(share * (1 - share), error**2, out=independent, where=error > 1e-9)
    slack = _t(uses) ** 2 / independent.clip(1, uses.sum())
    reach = np.sqrt(slack * (share * (1 - share)).clip(0) + slack**2 / 4)
    low, high = ((share + slack / 2 + sign * reach) / (1 + slack) for sign in (-1, 1))
    return share, low.clip(0, share), high.clip(share, 1)


def _jackknife(values: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    mean = weights @ values / weights.sum()
    # Leaving out a document moves the mean by its residual times its weight over the rest's.
    moves = (values - mean) * (weights / (weights.sum() - weights))[:, None]
    return mean, np.sqrt((1 - 1 / len(weights)) * np.sum(moves**2, axis=0))


def _effective(weights: np.ndarray) -> float:
    """How many documents of equal weight these are worth (Kish)."""
    return float(weights.sum() ** 2 / np.sum(weights**2))


def _t(weights: np.ndarray) -> float:
    return float(stdtrit(max(1, _effective(weights) - 1), 1 - LEVEL / 2))


def within_strata(sample: Sample, values: np.ndarray) -> np.ndarray:
    """Each document's row, less the weighted mean of its stratum."""
    totals = np.bincount(sample.strata, sample.weights).clip(1e-12)
    means = sums_by(sample.strata, values * sample.weights[:, None]) / totals[:, None]
    return values - means[sample.strata]


def squared_distance(sample: Sample) -> tuple[float, float, float]:
    """The squared distance between two groups' means, less what noise adds; then low and high.

    Of more groups it is the mean over their pairs, each weighted by how much the two meet in the
    strata. It is a weighted regression of the means on the groups, with a level for each stratum.
    """
    y, w = sample.means.astype(float), sample.weights
    x = within_strata(sample, np.eye(sample.groups.max() + 1)[sample.groups])
    strengths, axes = np.linalg.eigh(x.T @ (x * w[:, None]))
    real = strengths > 1e-9 * strengths.max()
    basis = x @ axes[:, real] / np.sqrt(strengths[real])  # orthonormal under the weights
    effects = basis.T @ (y * w[:, None])
    departures, in_stratum = (
        within_strata(sample, y),
        w / np.bincount(sample.strata, w)[sample.strata],
    )
    leverage = in_stratum + w * np.sum(basis**2, axis=1)
    # A document that all but alone links two groups cannot be left out of the fit. All of its
    # departure from its stratum counts as noise.
    alone = leverage > _MOST_LEVERAGE
    residuals = np.where(alone[:, None], departures, departures - basis @ effects)
    rest = np.maximum(1 - np.where(alone, in_stratum, leverage), 1e-9)[:, None]
    left_out = residuals / rest  # against a fit without it
    scale = np.sqrt(2 / strengths.sum())
    contrasts, gap = scale * basis * w[:, None], scale * effects  # gap = contrasts.T @ y
    # A document's noise is its own mean dotted with its left-out residual, without bias.
    noise = np.sum(np.where(alone[:, None], residuals, y) * left_out, axis=1)
    size = np.sum(gap**2) - np.sum(contrasts**2, axis=1) @ noise

    # With V the covariance of the gap, the size varies by 2 tr(V²) + 4 gap·V·gap. The second
    # term grows with the true size, so the interval holds the sizes that are near enough to this.
    along = np.sum(np.sum(contrasts @ gap * left_out, axis=1) ** 2) / max(np.sum(gap**2), 1e-12)
    some = slice(None, None, -(-len(y) // _MOST_PAIRED))
    errors = (residuals / np.sqrt(rest))[some]
    pairs = (contrasts[some] @ contrasts[some].T) * (errors @ errors.T)
    at_zero = 2 * (np.sum(pairs**2) - np.sum(pairs.diagonal() ** 2)) * (len(y) / len(pairs)) ** 2
    t = _t(np.sum(contrasts**2, axis=1))
    shift, margin = 2 * along * t**2, t * np.sqrt(at_zero)
    reach = np.sqrt(shift**2 + 2 * shift * max(size, 0) + margin**2)
    low = size + shift - reach if size > margin else size - margin
    return float(size), float(low), float(max(size, 0) + shift + reach)


def shuffle_test(
    sample: Sample, seed: int, shuffles: int = SHUFFLES, progress: Progress = silent
) -> float:
    """The p-value of a permutation test that shuffles the documents within strata."""
    random = np.random.default_rng(seed)
    order = np.argsort(sample.strata, kind="stable")
    groups, strata, weights = sample.groups[order], sample.strata[order], sample.weights[order]
    deviations = (within_strata(sample, sample.means)[order] * weights[:, None]).astype(np.float32)
    real = _test_statistic(groups[None], strata, weights, deviations)[0]
    hits = done = 0
    while done < shuffles and hits < _ENOUGH_HITS:
        progress(done / shuffles, None)
        batch = min(shuffles - done, 250, 1 + 1_000_000 // len(groups))
        shuffled = groups[np.argsort(strata + random.random((batch, len(groups))), axis=1)]
        hits += int(
            np.sum(_test_statistic(shuffled, strata, weights, deviations) >= real * (1 - 1e-5))
        )
        done += batch
    return (1 + hits) / (1 + done)


def _test_statistic(
    shuffled: np.ndarray, strata: np.ndarray, weights: np.ndarray, deviations: np.ndarray
) -> np.ndarray:
    """For each shuffle, the sum over groups of squared deviation divided by estimated variance.

    Without that division, a group whose documents seldom use the word would pass for different.
    """
    (draws, documents), groups, levels = shuffled.shape, shuffled.max() + 1, strata.max() + 1
    rows = shuffled + groups * np.arange(draws)[:, None]

    def by_cell(values: np.ndarray) -> np.ndarray:
        cells = (rows * levels + strata).ravel()
        sums = np.bincount(cells, np.tile(values, draws), draws * groups * levels)
        return sums.reshape(draws, groups, levels)

    totals = np.bincount(strata, weights).clip(1e-12)
    shares = by_cell(weights) / totals
    own = by_cell(np.sum(deviations**2, axis=1) / np.maximum(1 - weights / totals[strata], 1e-9))
    noise = np.sum(own * (1 - shares) ** 2 + (own.sum(axis=1)[:, None] - own) * shares**2, axis=2)
    parts = np.ones(rows.size, np.float32), rows.T.ravel(), np.arange(documents + 1) * draws
    sums = csr_array(parts, shape=(documents, draws * groups)).T @ deviations
    return np.sum(np.sum(sums**2, axis=1).reshape(draws, groups) / noise.clip(1e-9), axis=1)


def holm(p_values: np.ndarray) -> np.ndarray:
    """P-values raised so that the chance of any false alarm among them stays at the level."""
    order = np.argsort(p_values, kind="stable")
    raised = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return raised.clip(max=1)[np.argsort(order)]
