"""How near and how long SGD sticks where f'(x) = a (x - c)^k, as plain functions.

The paper gives the powers of eps. With the constants here, (x - c) / radius at step t * duration
tends to the solution of dY = -sign(a) Y^k dt + dL, where L(1) has the law `Sums.standard`.
docs/sticking.md derives the passage time.
"""

import math
from dataclasses import dataclass

from verify import noises
from verify.common.errors import require, require_count, require_positive

FAR = 1e8  # in noise scales: a power tail is its leading term from here on


@dataclass(frozen=True)
class Sums:
    """n draws of the noise add up to about scale * n^(1/alpha) times a draw of `standard`."""

    alpha: float = 2.0
    scale: float = 1.0
    skew: float = 0.0

    @classmethod
    def of(cls, noise: noises.Noise) -> Sums:
        """A slowly varying factor in the tail is frozen at its value far out."""
        if noise.meets_h2:
            return cls(2.0, math.sqrt(noise.variance))
        rule = "it must have a variance, or a tail index between 1 and 2"
        require(1 < noise.tail_index < 2, "noise", noise, rule, "move its tail index off 2")
        alpha, u = noise.tail_index, FAR * noise.scale
        tail = float(noise.tail(u))
        weight = tail * math.gamma(1 - alpha) * math.cos(math.pi * alpha / 2)
        return cls(alpha, u * math.pow(weight, 1 / alpha), 2 * float(noise.sf(u)) / tail - 1)

    @property
    def standard(self) -> noises.Gaussian | noises.Stable:
        """The standard normal law, or the stable one of scale 1."""
        return noises.gaussian(1.0) if self.alpha == 2 else noises.stable(self.alpha, self.skew)


UNIT_VARIANCE = Sums()


def radius_exponent(k: int, alpha: float) -> float:
    """delta = eps^this. Under H2, alpha is 2."""
    return (alpha - 1) / (k - 1 + alpha)


def duration_exponent(k: int, alpha: float) -> float:
    """h = eps^-this."""
    return alpha * k / (k - 1 + alpha)


def radius(eps: float, k: int, a: float = 1.0, sums: Sums = UNIT_VARIANCE) -> float:
    """delta: the distance from c at which the gradient is as strong as the noise."""
    require_positive("eps", eps)
    require_count("k", k, 1, 1000)
    balance = sums.scale**sums.alpha * eps ** (sums.alpha - 1) / require_positive("|a|", abs(a))
    return math.pow(balance, 1 / (k - 1 + sums.alpha))


def duration(eps: float, k: int, a: float = 1.0, sums: Sums = UNIT_VARIANCE) -> float:
    """h: the steps in which either of them moves the path by delta."""
    return math.pow(radius(eps, k, a, sums) / (eps * sums.scale), sums.alpha)


def constants(k: int, a: float, sums: Sums) -> tuple[float, float]:
    """What multiplies the bare powers of eps in the radius, and in the duration."""
    return radius(1.0, k, a, sums), duration(1.0, k, a, sums)


def step_size(h: float, k: int, a: float = 1.0, sums: Sums = UNIT_VARIANCE) -> float:
    """The eps whose duration is h."""
    at_one = duration(1.0, k, a, sums)
    return math.pow(at_one / require_positive("h", h), 1 / duration_exponent(k, sums.alpha))


def passage_constant(k: int, sums: Sums = UNIT_VARIANCE) -> float:
    """The mean time that dY = -Y^k dt + dL takes from +infinity to -infinity."""
    require(k > 0 and k % 2 == 0, "k", k, "only an inflection is passed", "use an even k")
    if sums.alpha == 2:
        m = k + 1
        shape = math.gamma(1 + 1 / m) ** 2 * (1 + 1 / math.cos(math.pi / m))
        return 2 * math.pow(m / 2, 2 / m) * shape
    require(k == 2, "k", k, "without a variance the constant is known only for k = 2", "simulate")
    nu, lean = 1 / (sums.alpha + 1), math.atan(sums.skew * math.tan(math.pi * sums.alpha / 2))
    bessel = math.gamma(1 + nu) / math.gamma(1 - nu) * math.pow(math.cos(lean) / nu**2, nu)
    return math.pi * bessel / math.cos(nu * (math.pi / 2 + lean))


def passage_time(
    eps: float, k: int, reach: float, a: float = 1.0, sums: Sums = UNIT_VARIANCE
) -> float:
    """The mean steps from c + reach to below c - reach, for a > 0 and a reach of several radii."""
    least = radius(eps, k, require_positive("a", a), sums)
    rule = f"it must be at least the radius, {least:.3g}"
    require(reach >= least, "reach", reach, rule, "widen it, or lower eps")
    whole_line = passage_constant(k, sums) * duration(eps, k, a, sums)
    return whole_line - 2 / ((k - 1) * a * eps * reach ** (k - 1))
