"""What the limits of Section 2.1 share: schedules, starts, and its standing assumptions."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from hypothesis import strategies as st
from numpy.typing import ArrayLike

import verify
from theorems.shared.laws import Law
from theorems.shared.minimum.basins import BASIN_TERMS, Basin, U, symmetric
from theorems.shared.sampler import SGD, sgd
from verify import Quantity, affordable, probability
from verify.claims.observables import Sampler
from verify.common.arrays import Floats
from verify.regions import uniform

Schedule = dict[str, float]
Numbers = float | st.SearchStrategy[float]

LADDER = (0.1, 0.03, 0.01, 1e-3, 1e-4, 1e-5, 1e-6)
STEEP_LADDER = (0.01, 3e-3, 1e-3, 1e-4, 1e-5, 1e-6)  # a larger step overshoots a steep minimum
# Farther from m than any delta that is drawn, and a fifth of the width or more from the maximum.
AWAY = uniform(0.4, 0.8) | uniform(-0.8, -0.4)

MISS = "chance of ending more than $`δ`$ from the minimum"
MEDIAN = "median distance from the minimum"
DESCENT_TERMS = {
    **BASIN_TERMS,
    "schedule": r"$`n_ε`$ = factor × $`ε^{-γ} \ln(1/ε)^p`$, where $`p`$ is the log power",
    "delta": "the distance $`δ`$ that counts as a miss",
    "independent": "whether each step draws its noise afresh",
    "n": "the number of steps $`n`$",
}
CONTINUOUS_SLOPE = (
    "$`f'`$ is continuous in the basin except at $`m`$, and bounded on the whole line. The start "
    "stays bounded as $`ε`$ falls."
)

# The slowest way down that the limits draw: it takes 2.2 / eps steps to come within 0.25 of m.
SLOWEST_DESCENT: dict[str, st.SearchStrategy[object]] = {
    "shape": st.just(U | {"right": {"width": 2.0, "slopes": [0.0, 0.5, 0.5], "bounded": True}}),
    "c_max": st.just(1.5),
    "start": st.just(0.8),
}
# Each of these drops one assumption that Theorems 2.1 and 2.3 share.
WITHOUT_A_STANDING_ASSUMPTION: dict[str, dict[str, st.SearchStrategy[object]]] = {
    "no gradient": {"c_max": st.just(0.0)},
    "a stretch of the basin where $`f' = 0`$": {
        "shape": st.just(symmetric(0.0, 0.0, 1.0)),
        "delta": st.just(0.25),
    },
    "an unbounded $`f'`$, at a cusp": {"shape": st.just(U | {"cusp": 0.95})},
    "a start at the maximum, $`Δ = 0`$": {"shape": st.just(U), "start": st.just(1.0)},
    "a noise of mean 0.5": {"shape": st.just(U | {"tilt": 0.5}), "c_max": st.just(1.5)},
    "one draw of the noise repeated at every step": {
        "independent": st.just(False),
        "law": st.just({"family": "gaussian", "sigma": 2.0}),
        "c_max": st.just(1.5),
    },
}


def schedules(
    gamma: Numbers, log_power: Numbers = 0.0, factor: float = 1.0
) -> st.SearchStrategy[Schedule]:
    """n = factor * eps^-gamma * ln(1/eps)^log_power, with each exponent fixed or drawn."""

    def drawn(x: Numbers) -> st.SearchStrategy[float]:
        return x if isinstance(x, st.SearchStrategy) else st.just(x)

    return st.builds(dict, factor=drawn(factor), gamma=drawn(gamma), log_power=drawn(log_power))


def steps(schedule: Schedule, eps: float) -> int:
    """The schedule's number of steps, rounded down. A ladder ends where it is unaffordable."""
    growth = eps ** -schedule["gamma"] * math.log(1 / eps) ** schedule["log_power"]
    return affordable(math.floor(schedule["factor"] * growth))


def miss_in_a_fitted_basin(
    law: Law, schedule: Schedule, width: float
) -> Callable[[float], Quantity]:
    """The chance of ending over a quarter of the width from m, from a start at 0.8 of it.

    The basin is just too gentle for the steps at eps = 0.1: they end at a third of the width.
    """
    basin = Basin(symmetric(0.0, 1.0, 1.0, width=width), 0.5 * width / (0.1 * steps(schedule, 0.1)))

    def misses(eps: float) -> Quantity:
        run = sgd(basin.landscape, law, eps, x0=basin.at(0.8), steps=steps(schedule, eps))
        return beyond(final_distance(run, basin.m), width / 4)

    return misses


def pareto(alpha: float) -> Law:
    """The symmetric law for which H(u) is exactly u^-alpha."""
    return {"family": "pareto", "alpha": alpha, "skew": 0.0}


def final_distance(run: SGD, m: ArrayLike, *, independent: bool = True) -> Sampler:
    """A sampler of the distance from m at which the run ends. An overflow is infinitely far."""

    def sample(rng: np.random.Generator, size: int) -> Floats:
        ends = run(rng, size).final if independent else _ends_under_one_draw(run, rng, size)
        distances = np.hypot.reduce(np.abs(ends - np.asarray(m)).reshape(size, -1), axis=1)
        return np.where(np.isnan(distances), np.inf, distances)

    return sample


def beyond(distance: Sampler, delta: float) -> Quantity:
    """The chance of a miss: that the distance exceeds delta."""
    return probability(distance, lambda distances: distances > delta)


def _ends_under_one_draw(run: SGD, rng: np.random.Generator, size: int) -> Floats:
    assert isinstance(run.noise, verify.noises.Noise)
    noises = (verify.noises.given(np.full(run.steps, xi)) for xi in run.noise.sample(size, rng))
    return np.concatenate([replace(run, noise=noise)(rng, 1).final for noise in noises])
