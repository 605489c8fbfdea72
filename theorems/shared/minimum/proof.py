"""The proof of Theorems 2.1(1) and 2.3(1), at one step size."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from hypothesis import assume
from numpy.typing import NDArray

import verify
from theorems.shared.minimum.basins import LEFT, RIGHT, Basin, Shape, side_of
from theorems.shared.minimum.pathwise import arrival
from theorems.shared.sampler import sgd
from verify import Statement, probability
lazy from verify.noises import Noise

PROOF_TERMS = {
    "ample": "$`n/z`$, the steps over those needed to arrive",
    "risk": "what bounds the chance that $`A_h`$ fails",
    "$`A_h`$": "the event that $`ε |S_k| < h`$ at every step, where $`S_k`$ sums the noise",
}


@dataclass(frozen=True)
class Proof:
    """The proof's quantities: n is `ample` times the arrival step z, and eps C_max = h/2."""

    shape: Shape
    start: float
    ample: float

    @property
    def h(self) -> float:
        """A fifth of the most that keeps x0 + h, and the radius 2.5 h, inside the widths."""
        basin = Basin(self.shape)
        gap = (1 - abs(self.start)) * basin.width(side_of(self.start))
        return min(gap, basin.width(LEFT) / 2.5, basin.width(RIGHT) / 2.5) / 5

    @property
    def steps(self) -> int:
        """n."""
        basin, drift = Basin(self.shape), self.h / 2
        z = arrival(basin, drift, basin.at(self.start), self.h, drift)
        assume(self.ample * z <= 2000)  # for cost only
        return math.ceil(self.ample * z)

    def statements(self, noise: Noise, eps: float, bound: float) -> Iterator[Statement]:
        """A miss never happens on A_h, and so has at most the chance `bound` of its complement."""
        basin, h = Basin(self.shape, self.h / 2 / eps), self.h
        run = sgd(basin.landscape, noise, eps, x0=basin.at(self.start), steps=self.steps)
        walk = replace(run, landscape=verify.landscapes.flat(), x0=0.0, stop_outside=(-h, h))

        def outcomes(rng: np.random.Generator, size: int) -> NDArray[np.bool_]:
            """Whether each path misses, and whether the very same noise lies in A_h."""
            stream = int(rng.integers(2**63))
            near = np.abs(run(stream, size).final - basin.m) < 2.5 * h
            return np.array([~near, ~walk(stream, size).exited])

        misses = probability(outcomes, lambda both: both[0])
        yield probability(outcomes, lambda both: both[0] & both[1]).equals(
            0,
            decoys={"misses off $`A_h`$ counted too": misses},
            label="chance of a miss on $`A_h`$",
        )
        yield misses.at_most(bound, label="chance of a miss, against the proof's bound")
