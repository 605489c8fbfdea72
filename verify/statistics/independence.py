"""Finite-sample tests of the hypothesis that outcomes are independent and have one law."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy import special
lazy from scipy import optimize

from verify.common.arrays import Floats


def overdispersed(hits: ArrayLike, trials: ArrayLike, level: float) -> bool:
    """Whether no one probability explains these batches' counts.

    It is Fisher's combination of exact binomial tests, at the probability that suits them best.
    """
    k, n = np.asarray(hits, float), np.asarray(trials, float)
    pooled = k.sum() / n.sum()
    # Pearson's statistic clears nearly every sample at no cost.
    if ((k - n * pooled) ** 2 / n).sum() <= pooled * (1 - pooled) * (1.5 * len(n) + 30):
        return False

    def surprise(logit: float) -> float:
        p = special.expit(logit)
        at_least = np.where(k > 0, special.betainc(np.maximum(k, 1), n - k + 1, p), 1.0)
        at_most = np.where(k < n, special.betaincc(k + 1, np.maximum(n - k, 1), p), 1.0)
        return float(-np.log(np.clip(2 * np.minimum(at_least, at_most), 1e-300, 1.0)).sum())

    # Binomial tails are log-concave in the logit, so the surprise has one minimum. The grid finds
    # it where underflow has flattened the slopes.
    grid = special.logit(
        np.clip([pooled, *np.quantile(k / n, np.linspace(0, 1, 9))], 1e-12, 1 - 1e-12)
    )
    start = min(grid, key=surprise)
    found = optimize.minimize_scalar(surprise, bracket=(start - 1e-3, start + 1e-3))
    return bool(special.gammaincc(len(n), min(found.fun, surprise(start))) < level)


def correlated_lag(first: Floats, second: Floats, level: float) -> int | None:
    """A distance at which the outcomes of a batch depend on each other, from two separate batches.

    The signs of their differences are fair coins or 0. So are the products of signs a lag apart,
    and Hoeffding's inequality bounds the sum of those.
    """
    signs = _signs(first, second)
    n = len(signs)

    def lagged_sums(x: Floats) -> Floats:
        return np.round(np.fft.irfft(np.abs(np.fft.rfft(x, 2 * n)) ** 2)[1:n])

    evidence = lagged_sums(signs) ** 2 / (2 * np.maximum(lagged_sums(np.abs(signs)), 1))
    is_plain = evidence.max(initial=0) > math.log(2 * n / level)
    return 1 + int(np.argmax(evidence)) if is_plain else None


def echoes(first: Floats, second: Floats, level: float) -> bool:
    """Whether two separate batches rise and fall at the same places.

    In each pair of neighbours they go the same way as often as opposite ways, and Hoeffding's
    inequality bounds the excess.
    """
    n = min(len(first), len(second)) // 2 * 2
    agreement = _signs(first[:n:2], first[1:n:2]) * _signs(second[:n:2], second[1:n:2])
    return bool(agreement.sum() > math.sqrt(-2 * np.count_nonzero(agreement) * math.log(level)))


def _signs(first: Floats, second: Floats) -> Floats:
    return (first > second) * 1.0 - (first < second)
