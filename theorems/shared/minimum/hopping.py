"""Leaving a basin by one big jump: the experiments on the upper end of the class of step counts."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

lazy from scipy.optimize import brentq

from theorems.shared.laws import Law, noise_of
from theorems.shared.minimum.basins import Basin, Shape
from theorems.shared.minimum.formulas import hop_chance, hop_rate
from theorems.shared.sampler import sgd
from verify import Quantity, affordable, probability
from verify.regions import uniform

LENGTHS = (1000, 4000, 16_000, 128_000)  # the steps in a trial, at each scale of a ladder
STRIDE = 0.3  # eps C_max at a ladder's first scale; at 1/3 a step could overshoot the minimum
# The thinner a tail, the larger eps is at a given length, and the later the limit sets in.
MILD_SKEW = uniform(-0.5, 0.5)
SMALL_JUMPS = "small jumps help or hinder the big one, by less as $`ε`$ falls"
HAS_LEFT = "chance of having left the basin"
HOPPING_TERMS = {"t": "$`n`$ times the rate of jumps out of the basin"}


def step_size(rate_at: Callable[[float], float], rate: float) -> float:
    """The eps at which a chance that grows with eps has this value."""
    return math.exp(brentq(lambda log_eps: rate_at(math.exp(log_eps)) / rate - 1, -40, 3))


def ladder(steps: Callable[[float], float]) -> list[float]:
    """The step sizes, to two digits, at which a schedule has each of the lengths."""
    return [float(f"{step_size(lambda eps: 1 / steps(eps), 1 / n):.2g}") for n in LENGTHS]


def leaving_rate(shape: Shape, law: Law) -> Callable[[float], float]:
    """P(m + eps xi is outside the basin), as a function of eps."""
    return lambda eps: hop_rate(eps, noise_of(law), *Basin(shape).reaches)


def other_rates(t: float) -> dict[str, float]:
    """Decoys for the limit 1 - exp(-t)."""
    return {"a rate 30% higher": hop_chance(t, 1.3), "a rate 25% lower": hop_chance(t, 0.75)}


@dataclass(frozen=True)
class Leaving:
    """Runs from the minimum of one basin, along a schedule of `steps`."""

    shape: Shape
    law: Law
    steps: Callable[[float], float]

    @cached_property
    def step_sizes(self) -> list[float]:
        """The ladder."""
        return ladder(self.steps)

    def chance(self, eps: float) -> Quantity:
        """The chance that the path ends outside the basin, which is the same at every eps.

        A path is stopped once it is a third of the width beyond a maximum, so it does not hop back.
        """
        basin = Basin(self.shape, STRIDE / self.step_sizes[0])
        (low, high), window = basin.ends, (basin.at(-4 / 3), basin.at(4 / 3))
        n = affordable(round(self.steps(eps)))
        run = sgd(basin.landscape, self.law, eps, x0=basin.m, steps=n, stop_outside=window)
        return probability(run, lambda paths: (paths.final < low) | (paths.final > high))
