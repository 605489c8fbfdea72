"""Laws of x_n at a finite step size, found without sampling and without the simulator."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
lazy import mpmath
lazy from scipy.special import kv

from theorems.shared.laws import Law
from theorems.shared.minimum.basins import LEFT, RIGHT, Basin, side_of
from verify import Approx
from verify.common.arrays import Floats
lazy from verify.noises import Noise
lazy from verify.oracles import cells

MESHES = (30, 60, 120)  # cells a side: multiples of 3, so that each corner of f' is a node


def characteristic(law: Law, t: float) -> complex:
    """E exp(i t xi), from the family's definition: a sampler with a wrong scale cannot match it."""
    if t <= 0:
        return characteristic(law, -t).conjugate() if t else 1
    match law:
        case {"family": "gaussian", "sigma": sigma}:
            return math.exp(-((sigma * t) ** 2) / 2)
        case {"family": "stable", "alpha": alpha, "skew": skew}:
            return complex(np.exp(-(t**alpha) * (1 - 1j * skew * math.tan(math.pi * alpha / 2))))
        case {"family": "double_exponential", "alpha": up, "beta": down}:
            return complex((up**2 / (up - 1j * t) + down**2 / (down + 1j * t)) / (up + down))
        case {"family": "discrete", "values": values, "probabilities": weights}:
            return complex(np.exp(1j * t * np.array(values)) @ weights)
        case {"family": "student_t", "df": df}:
            return _student(df / 2, math.sqrt(df) * t)
    return _signed_power(law, t)


def of_sum(law: Law, weights: Iterable[float]) -> complex:
    """E exp(i Y), where Y is the sum of independent draws times these weights."""
    return complex(math.prod(characteristic(law, float(weight)) for weight in weights))


def of_isotropic_sum(law: Law, weights: Floats) -> float:
    """The same for isotropic noise with a Gaussian or Pareto length, and a vector weight a row."""
    half, alpha = weights.shape[1] / 2, law.get("alpha", 2)

    def factor(t: float) -> Any:
        if law["family"] == "gaussian":
            return mpmath.hyp1f1(0.5, half, -((law["sigma"] * t) ** 2) / 2)
        far = mpmath.gammaprod([1 - alpha / 2, half], [half + alpha / 2]) * (t / 2) ** alpha
        return mpmath.hyp1f2(-alpha / 2, half, 1 - alpha / 2, -(t**2) / 4) - far

    return float(math.prod(map(factor, np.linalg.norm(weights, axis=1))))


def _student(order: float, z: float) -> float:
    return float(kv(order, z) * z**order / (math.gamma(order) * 2 ** (order - 1)))


def _signed_power(law: Law, t: float) -> complex:
    """A Pareto size, less 1 for Lomax's law, with a random sign, and then centred."""
    alpha, skew, shift = law["alpha"], law["skew"], {"pareto": 0, "lomax": 1}[law["family"]]
    size = complex(alpha * mpmath.expint(alpha + 1, -1j * t)) * np.exp(-1j * t * shift)
    centre = skew * (alpha / (alpha - 1) - shift)
    return complex((size.real + 1j * skew * size.imag) * np.exp(-1j * t * centre))


def mean_share(basin: Basin, noise: Noise, eps: float, x0: float, steps: int) -> Approx:
    """The mean of |x_n - m| as a share of its side's width, or of 1 once it has been beyond it."""

    def on_mesh(count: int) -> float:
        shares = np.linspace(0, 1, count + 1)
        sides = np.repeat([LEFT, RIGHT], count + 1)
        left, right = basin.width(LEFT) * shares[::-1], basin.width(RIGHT) * shares
        pulls = np.r_[basin.slope(LEFT, left), basin.slope(RIGHT, right)]
        nodes = sides * np.r_[left, right] / eps
        side = side_of(x0 - basin.m)
        first = (x0 - basin.m) / eps - side * basin.slope(side, abs(x0 - basin.m))
        moves = cells.transitions(noise, nodes, np.append(nodes - sides * pulls, first))[:, 1:-1]
        closeness = 1 - np.r_[shares[::-1], shares]
        for _ in range(steps - 1):
            closeness = moves[:-1] @ closeness
        return float(1 - moves[-1] @ closeness)

    return cells.extrapolate([on_mesh(count) for count in MESHES], noise, 2 * MESHES[-1])


def flow(basin: Basin, x0: float, time: float) -> float:
    """The distance from m of the gradient flow x' = -f'(x), after this time."""
    if x0 == basin.m:
        return 0.0
    side = side_of(x0 - basin.m)
    edges = np.linspace(abs(x0 - basin.m), 0, 10_001)
    crossings = -np.diff(edges) / basin.slope(side, (edges[1:] + edges[:-1]) / 2)
    return float(np.interp(time, np.append(0, np.cumsum(crossings)), edges))
