"""Numbers that carry their own numerical error."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Approx:
    """A value known to within `error`. Arithmetic keeps the error an upper bound.

    Oracles return these, and a relation adds the error to its allowance.
    """

    value: float
    error: float = 0.0

    @classmethod
    def of(cls, number: float | Approx) -> Approx:
        return number if isinstance(number, Approx) else cls(float(number))

    def __float__(self) -> float:
        return float(self.value)

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else f"{self.value:.8g} ± {self.error:.1g}"

    def __neg__(self) -> Approx:
        return Approx(-self.value, self.error)

    def __abs__(self) -> Approx:
        return Approx(abs(self.value), self.error)

    def __add__(self, other: float | Approx) -> Approx:
        term = Approx.of(other)
        return Approx(self.value + term.value, self.error + term.error)

    def __sub__(self, other: float | Approx) -> Approx:
        return self + -other

    def __rsub__(self, other: float) -> Approx:
        return -self + other

    def __mul__(self, other: float | Approx) -> Approx:
        factor = Approx.of(other)
        error = abs(self.value) * factor.error + (abs(factor.value) + factor.error) * self.error
        return Approx(self.value * factor.value, error)

    def __truediv__(self, other: float | Approx) -> Approx:
        divisor = Approx.of(other)
        size, gap = abs(divisor.value), abs(divisor.value) - divisor.error
        error = divisor.error / (size * gap) if gap > 0 else math.inf
        return self * Approx(1 / divisor.value, error)

    def __rtruediv__(self, other: float) -> Approx:
        return Approx.of(other) / self

    def __pow__(self, power: int) -> Approx:
        size = abs(self.value)
        return Approx(self.value**power, (size + self.error) ** power - size**power)

    __radd__ = __add__
    __rmul__ = __mul__
