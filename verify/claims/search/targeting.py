"""Further points where a statement's margin is thinnest, by Bayesian optimisation.

The model only chooses where to look. No verdict rests on it.
"""

import math
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from verify.claims.search.design import Design, Row
from verify.common.arrays import Floats

CANDIDATES, LENGTH_SCALES, MODELLED = 320, 16, 32
_REACHES = np.resize([1, 1, 1 / 2, 1 / 4, 1 / 8], CANDIDATES)  # as shares of a pool


class Margin(NamedTuple):
    """How far inside the claimed set an estimate lies, and about its standard error."""

    size: float
    error: float


def thinnest(design: Design, margins: Mapping[Row, Mapping[str, Margin]]) -> Row | None:
    """The most promising untried point, unless no statement's margin varies beyond its noise."""
    by_statement: dict[str, dict[Row, Margin]] = defaultdict(dict)
    for row, named in margins.items():
        for name, margin in named.items():
            if math.isfinite(margin.size + margin.error):
                by_statement[name][row] = margin
    varying = [each for each in by_statement.values() if _varies(each)]
    if not varying or design.exhausted:
        return None
    seen = dict(sorted(min(varying, key=_narrowing).items(), key=lambda pair: pair[1])[:MODELLED])
    rows = _candidates(design, next(iter(seen)))
    if not rows or len({margin.size for margin in seen.values()}) == 1:
        return None
    sizes, errors = np.array(list(seen.values())).T
    unit = np.median(np.abs(sizes)) or np.abs(sizes).max()
    heights, noise = np.arcsinh(sizes / unit), errors / np.hypot(sizes, unit)
    noise, heights = noise / heights.std(), (heights - heights.mean()) / heights.std()
    mean, deviation = _predict(
        design.positions(list(seen)), heights, noise, design.positions(rows), design.rng
    )
    return rows[int(np.argmin(mean - deviation))]


def _varies(margins: Mapping[Row, Margin]) -> bool:
    sizes, errors = np.array(list(margins.values())).T
    rounding = 1e-9 * np.abs(sizes).max()
    return bool(
        len(sizes) > 2 and (sizes - 3 * errors).max() > (sizes + 3 * errors).min() + rounding
    )


def _narrowing(margins: Mapping[Row, Margin]) -> float:
    sizes = [margin.size for margin in margins.values()]
    return min(sizes) / (max(sizes) - min(sizes))


def _candidates(design: Design, best: Row) -> list[Row]:
    """From the whole region, and from around the best point at several distances."""
    columns = []
    for pool, index in zip(design.pools, best, strict=True):
        positions = pool.centred
        by_distance = np.argsort(((positions - positions[index]) ** 2).sum(axis=1), kind="stable")
        reach = _REACHES * len(pool) + 1
        columns.append(by_distance[(design.rng.random(CANDIDATES) * reach).astype(int) % len(pool)])
    rows = dict.fromkeys(map(tuple, np.transpose(columns).tolist()))
    return [row for row in rows if row not in design.tried]


def _predict(
    known: Floats, heights: Floats, noise: Floats, at: Floats, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """A Gaussian process's mean and standard deviation, at the likeliest length scales."""
    lengths = 0.25 * 20 ** rng.random((LENGTH_SCALES, known.shape[1]))
    covariances = np.moveaxis(_matern(known, known, lengths), 2, 0) + np.diag(noise**2 + 1e-4)
    misfits = np.linalg.solve(covariances, heights) @ heights
    likeliest = int(np.argmin(misfits + np.linalg.slogdet(covariances)[1]))
    across = _matern(known, at, lengths[likeliest])
    weights = np.linalg.inv(covariances[likeliest]) @ across
    return heights @ weights, np.sqrt(np.maximum(1 - (across * weights).sum(axis=0), 0))


def _matern(left: Floats, right: Floats, lengths: Floats) -> Floats:
    """The covariances of two sets of points, for one row of length scales or for several."""
    distances = np.sqrt(3 * (left[:, None] - right) ** 2 @ lengths.T**-2.0)
    return np.asarray((1 + distances) * np.exp(-distances))
