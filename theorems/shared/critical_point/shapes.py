"""Critical points of order K, and the regions that they are drawn from."""

import math
from dataclasses import dataclass
from typing import TypedDict

import numpy as np
from hypothesis import strategies as st

import verify
from verify.regions import log_uniform, uniform

HIGHEST_ORDER = 5  # up to which all orders share one compiled gradient


class Shape(TypedDict, total=False):
    """A `CriticalPoint` as JSON."""

    k: int
    a: float
    b: float
    c: float
    slope: float


@dataclass(frozen=True)
class CriticalPoint:
    """f'(x) = a (x - c)^k + b (x - c)^(k + 1). Controls add a `slope`, so that f'(c) is not 0."""

    k: int
    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    slope: float = 0.0

    @property
    def landscape(self) -> verify.landscapes.Landscape:
        """What the simulator runs on."""
        lower, padding = [0.0] * (self.k - 1), [0.0] * (HIGHEST_ORDER - self.k)
        coefficients = [self.slope, *lower, self.a, self.b, *padding]
        return verify.landscapes.polynomial(coefficients, self.c)

    def steepness(self, delta: float) -> float:
        """C, with |f'(x)| <= C |x - c|^k within delta of c."""
        return abs(self.a) + abs(self.b) * delta


def outline(shape: Shape) -> list[float]:
    """The heights of f within 1/2 of c, for the report's sketches."""
    point, y = CriticalPoint(**shape), np.linspace(-0.5, 0.5, 41)
    leading = y ** (point.k + 1) * (point.a / (point.k + 1) + point.b * y / (point.k + 2))
    return list(point.slope * y + leading)


SIZE = log_uniform(0.5, 2)
SIGNED = st.builds(math.copysign, SIZE, st.sampled_from([1, -1]))
ORDER = st.integers(1, HIGHEST_ORDER)
CENTRE = uniform(-2, 2)
NEXT_TERM = uniform(-1, 1)


def shapes(
    k: st.SearchStrategy[int] = ORDER, b: st.SearchStrategy[float] = NEXT_TERM
) -> st.SearchStrategy[Shape]:
    """Minima (k odd, a > 0), maxima (k odd, a < 0) and inflections (k even)."""
    return st.builds(Shape, k=k, a=SIGNED, b=b, c=CENTRE)


SHAPE = shapes()
# The next term is of relative size delta, which vanishes too slowly for a limit law to be met.
PURE_SHAPE = shapes(b=st.just(0.0))
PEAK = Shape(k=1, a=-1.0, b=0.0, c=0.0)
INFLECTION = Shape(k=2, a=1.0, b=0.0, c=0.0)
FLAT_PEAK = Shape(k=5, a=-1.0, b=0.0, c=0.0)
NOT_CRITICAL = Shape(k=1, a=-1.0, b=0.0, c=0.0, slope=-1.0)
