"""The double well of Appendix B.1, and the experiments behind Figure 4 and Tables 2 and 3."""

import math

import numpy as np

import verify
from theorems.shared.laws import Law
from theorems.shared.sampler import sgd
from verify.claims.observables import Sampler
from verify.common.arrays import Booleans
from verify.statistics.intervals import proportion
lazy from verify.landscapes import Landscape

LAWS: dict[str, Law] = {
    "stable": {"family": "stable", "alpha": 1.5, "skew": 0.0},
    "normal": {"family": "gaussian", "sigma": 1.0},
}
# As printed: (noise, eps) gives the steps and the share, where the table has one.
TABLE_2: dict[tuple[str, float], tuple[int, str | None]] = {
    ("stable", 0.1): (76, "0.360"),
    ("stable", 0.01): (1_892, "0.701"),
    ("stable", 0.001): (47_514, "0.775"),
    ("stable", 0.0001): (1_193_478, "0.789"),
    ("stable", 0.00001): (29_978_812, "0.835"),
    ("normal", 0.1): (79, "0.939"),
    ("normal", 0.01): (6_309, "1.00"),
    ("normal", 0.001): (501_187, "1.00"),
    ("normal", 0.0001): (39_810_717, None),
    ("normal", 0.00001): (3_162_277_660, None),
}
TABLE_3: dict[tuple[str, float], tuple[int, str | None]] = {
    ("stable", 0.1): (760, "0.029"),
    ("stable", 0.01): (18_920, "0.439"),
    ("stable", 0.001): (475_140, "0.508"),
    ("stable", 0.0001): (11_934_780, "0.487"),
}
FITTED_SPLINE = (
    "The paper does not give its spline. We take $`f(x) = 2 - 6x^2 + 4|x|^3`$, a fit to the "
    "tables, and count a run that overflows as a miss."
)
SHARE = "chance of ending between 0.75 and 1.25"
RUNS = 1000  # behind each printed share
PAPER_LEVEL = 1e-3  # over the 12 shares, an honest table has a 1% chance of one beyond its interval


def spline(barrier: float = 2.0, steepest: float = math.inf) -> Landscape:
    """f = barrier * (1 - 3x^2 + 2|x|^3), with |f'| capped at `steepest`."""
    return verify.landscapes.from_gradient(_gradient, barrier, steepest)


def _gradient(x: float, barrier: float, steepest: float) -> float:
    return min(max(6 * barrier * x * (abs(x) - 1), -steepest), steepest)


def stable_tail(u: float, alpha: float = 1.5) -> float:
    """H(u) by its tail series, which at u = 10 gives the nine digits that the counts need."""
    terms = (
        (-1) ** (k + 1)
        * math.gamma(alpha * k)
        / math.factorial(k)
        * u ** (-alpha * k)
        * math.sin(math.pi * alpha * k / 2)
        for k in range(1, 21)
    )
    return 2 / math.pi * sum(terms)


def unrounded_steps(noise: str, eps: float, slack: float = 0.1) -> float:
    """A power of eps that falls `slack` short of the end of the theorem's class."""
    if noise == "normal":
        return float(eps ** (slack - 2))
    return float((0.1 / eps) ** (1.5 - slack) / stable_tail(10))


def steps(noise: str, eps: float, slack: float = 0.1) -> int:
    """n_eps of Table 2. The paper gives no formula; this one is inferred from its counts."""
    rounded = math.floor if noise == "normal" else math.ceil
    return rounded(unrounded_steps(noise, eps, slack))


def ends_in_band(landscape: Landscape, noise: str, eps: float, n: int) -> Sampler:
    """A sampler: whether a run from a uniform start in (0, 1.9) ends in (0.75, 1.25)."""

    def sample(rng: np.random.Generator, size: int) -> Booleans:
        run = sgd(landscape, LAWS[noise], eps, x0=rng.uniform(0, 1.9, size), steps=n)
        return np.abs(run(rng, size).final - 1) < 0.25

    return sample


def compatible_with(printed: str) -> tuple[float, float]:
    """The chances under which 1,000 runs could well have given a share that rounds to this one."""
    hits, rounding = round(float(printed) * RUNS), RUNS // 10 ** len(printed[2:]) // 2
    fewest, most = max(hits - rounding, 0), min(hits + rounding, RUNS)
    return proportion(fewest, RUNS, PAPER_LEVEL).low, proportion(most, RUNS, PAPER_LEVEL).high
