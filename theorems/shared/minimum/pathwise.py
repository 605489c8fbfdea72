"""What Lemmas A.9 to A.11 share: hostile noise in the event A_h, and the sharp bounds on it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from hypothesis import strategies as st
from numpy.typing import ArrayLike

import verify
from theorems.shared.minimum.basins import ANY_BASIN, BASIN_TERMS, Basin, Shape, V, side_of
from verify import Statement, value
from verify.claims.claim import Keywords
from verify.common.arrays import Floats
from verify.regions import uniform

EDGE = 0.999  # the lemmas' inequalities are strict
# The partial sums eps * S_k in units of h. They favour the edges of A_h, where the harm is done.
SUMS = st.lists(st.sampled_from([-EDGE, EDGE]) | uniform(-EDGE, EDGE), min_size=1, max_size=16)
# The last three shares are of the most that Lemmas A.9 and A.10 allow.
ONE_SIDED: Keywords = {
    "shape": ANY_BASIN,
    "h_share": st.just(0.2),
    "delta_share": uniform(0.01, 0.99),
    "start_share": st.just(0.0) | uniform(0, 0.99),
    "eps_share": uniform(0.01, 0.99),
    "sums": SUMS,
}

PATHWISE_TERMS = {
    **BASIN_TERMS,
    "h_share": "the bound $`h`$ on $`ε |S_k|`$, as a share of $`δ`$",
    "delta_share": "$`δ`$, as a share of the most that is allowed",
    "start_share": "$`|x - m|`$, as a share of the most that is allowed",
    "eps_share": "$`ε`$, as a share of the most that is allowed",
    "sums": "the partial sums $`ε S_k`$, in units of $`h`$",
}
C_MAX_READING = (
    "The paper does not define $`C_{\\max}`$. It is the supremum of $`|f'|`$ over the whole line, "
    "since the path may leave the basin on the other side."
)


def worst_case(side: int) -> Keywords:
    """Pull back, let the drift return the path to just short of m, and then push."""
    wait = 3 + side  # f'(m) > 0, so the first step is to the left
    sums = [-side * EDGE] * wait + [side * EDGE]
    shares = {"h_share": 0.2, "delta_share": 0.5, "start_share": 0.0, "eps_share": 0.99}
    return {"shape": V, **shares, "sums": sums}


def pushed(side: int, **changes: object) -> dict[str, st.SearchStrategy[object]]:
    """A control: the worst case for this side, with these changes to it."""
    return {name: st.just(given) for name, given in (worst_case(side) | changes).items()}


def path_under(
    landscape: verify.landscapes.Landscape, eps: float, x0: ArrayLike, sums: Floats
) -> Floats:
    """x_0, ..., x_n under the noise for which eps * S_k is sums[k - 1]."""
    noise, n = verify.noises.given(np.diff(sums, axis=0, prepend=0)[None] / eps), len(sums)
    paths = verify.simulate(landscape, noise, eps=eps, x0=x0, steps=n, record=range(n + 1))
    return np.asarray(paths.recorded[0])


def held(sums: Sequence[float], steps: int) -> Floats:
    """The sums, and then no more noise up to this step."""
    return np.pad(sums, (0, max(steps - len(sums), 0)), mode="edge")


def arrival(basin: Basin, eps: float, x0: float, h: float, r: float) -> int:
    """z: on A_h, the drift has brought the path within r of m by this step."""
    distance = abs(x0 - basin.m)
    slope = basin.least_slope(side_of(x0 - basin.m), r, max(distance + h, r))
    return max(0, math.ceil((distance + h - r) / (eps * slope)))


@dataclass(frozen=True)
class Excursion:
    """How far from m a path gets on one side, under the hypotheses of Lemma A.9 or A.10."""

    farthest: float
    start: float  # |x - m|
    delta: float
    h: float
    drift: float  # eps * C_max

    def within_delta(self) -> Statement:
        """The printed bound."""
        return value((self.farthest - self.start) / self.delta).at_most(
            1,
            decoys={"$`0.45 δ`$ in place of $`δ`$": 0.45},
            label="farthest that the path gets beyond its start, in units of $`δ`$",
        )

    def within_sharp_bound(self) -> Statement:
        """The bound that the worst case attains."""

        def bound(drift: float, noise: float) -> float:
            return max(self.start + self.h, drift * self.drift + noise * self.h)

        return value(self.farthest).at_most(
            bound(1, 2),
            decoys={
                "$`1.9 h`$ in place of $`2h`$": bound(1, 1.9),
                "a drift 10% smaller": bound(0.9, 2),
            },
            label="farthest that the path gets from $`m`$, against the sharp bound",
        )


def excursion(
    side: int,
    shape: Shape,
    h_share: float,
    delta_share: float,
    start_share: float,
    eps_share: float,
    sums: list[float],
) -> Excursion:
    """Run the path that the drawn shares and partial sums describe."""
    basin = Basin(shape)
    delta = delta_share * basin.width(side)
    start, eps = start_share * (basin.width(side) - delta), eps_share * delta / (10 * basin.c_max)
    h = h_share * delta
    path = path_under(basin.landscape, eps, basin.m + side * start, h * np.array(sums))
    return Excursion(float(np.max(side * (path - basin.m))), start, delta, h, eps * basin.c_max)
