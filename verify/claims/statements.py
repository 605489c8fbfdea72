"""A statement: a quantity, the set it is claimed to lie in, and the near misses to refute."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NoReturn, TypedDict

import numpy as np

from sgd_verify.tracking import note_built
from verify.claims.evidence import Evidence
from verify.claims.findings import Relation
from verify.claims.observables import Observable
from verify.common.approx import Approx
from verify.common.errors import Mistake, is_finite

if TYPE_CHECKING:
    from verify.claims.ladders import Ladder
    from verify.claims.quantity import Quantity

Number = float | Approx
Span = tuple[float, float]
ROUNDING = 1e-12  # the relative error granted to any floating-point result


class Options(TypedDict, total=False):
    """What every relation takes."""

    decoys: Mapping[
        str, object
    ]  # another claimed value, quantity or statement; None offers nothing
    resolution: float  # how far off a truth may be and still be supported
    allowance: Number  # how far off it may be and never be refuted: it must cover all bias
    because: str  # where the allowance comes from
    label: str  # what is measured, in words


@dataclass(frozen=True, eq=False)
class Statement:
    """What a relation such as `equals` makes of a quantity. A check returns it to be decided."""

    quantity: Quantity
    relation: Relation
    low: float
    high: float
    allowance: float
    resolution: float | None
    because: str
    label: str
    decoys: Mapping[str, Statement] = field(default_factory=dict)
    also: tuple[Statement, ...] = ()  # what else must hold for it to, such as a sequence's steps
    ladder: Ladder | None = None  # the sequence that it is about
    trend: Quantity | None = None  # of a limit: it is not supported while this looks positive

    def __bool__(self) -> NoReturn:
        raise Mistake(
            "a statement has no truth value until it is checked; return it from a check, or "
            "pass it to decide()"
        )

    @property
    def parts(self) -> tuple[Statement, ...]:
        return self, *self.also

    @property
    def is_limit(self) -> bool:
        """No finite run refutes one. As a decoy or a control it fails beyond its resolution."""
        return self.trend is not None

    @property
    def observables(self) -> tuple[Observable, ...]:
        """Those that decide it."""
        return self.quantity.observables + (() if self.trend is None else self.trend.observables)

    @property
    def quantities(self) -> list[Quantity]:
        """Those that decide it, and those that are only shown."""
        return [self.quantity, *(self.ladder.quantities if self.ladder else ())]

    @property
    def known_values(self) -> list[float]:
        return [x for quantity in self.quantities for x in quantity.known_values]

    @property
    def claimed(self) -> float | Span:
        if self.relation == "between":
            return self.low, self.high
        return self.high if self.relation in ("at_most", "is_O", "decreases") else self.low

    @property
    def allowed(self) -> Span:
        """The claimed set with its allowance."""
        return self.low - self.allowance, self.high + self.allowance

    def resolutions(self, standard: float, evidence: Evidence | None = None) -> Span:
        """Below the claimed set and above it. A default may depend on the outcomes' spread."""

        def at(edge: float) -> float:
            if math.isinf(edge):
                return 0.0
            return self.resolution or self.quantity.resolution_at(edge, standard, evidence)

        below = at(self.low)
        return below, below if self.high == self.low else at(self.high)

    def could_fail(self, standard: float) -> bool:
        low, high = widened(self.allowed, self.resolutions(standard))
        least, most = self.quantity.possible
        return least < low or high < most


def widened(span: Span, by: Span) -> Span:
    return span[0] - by[0], span[1] + by[1]


def gap(span: Span, low: float, high: float) -> float:
    """How far [low, high] lies from the span; 0 if they meet."""
    return span[0] - high if high < span[0] else low - span[1] if low > span[1] else 0.0


def offer(statement: Statement, decoys: Mapping[str, Statement]) -> Statement:
    """The statement as its check returns it, which must not be dropped."""
    also = tuple(replace(part, decoys=decoys) for part in statement.also)
    offered = replace(statement, decoys=decoys, also=also)
    note_built(offered)
    return offered


def offered_decoys(options: Options) -> dict[str, object]:
    offered = options.get("decoys", {})
    if not isinstance(offered, Mapping):
        raise Mistake(f"decoys={offered!r}: name each one, as in decoys={{'10% more': 1.1 * p}}")
    return {name: other for name, other in offered.items() if other is not None}


def bounded_by(
    quantity: Quantity, relation: Relation, ends: tuple[object, object], options: Options
) -> Statement:
    """The statement that the quantity lies between two numbers, without its decoys."""
    if unknown := set(options) - set(Options.__annotations__):
        raise Mistake(
            f"{relation}() has no option {unknown}; it has {list(Options.__annotations__)}"
        )
    low, high = (number("the claimed value", end) for end in ends)
    if low.value > high.value:
        raise Mistake(f"between({low.value}, {high.value}) claims an empty set; swap the ends")
    allowance = number("the allowance", options.get("allowance", 0.0))
    resolution = options.get("resolution")
    if not 0 <= allowance.value < math.inf:
        raise Mistake(f"allowance={allowance.value}: it must be finite and not negative")
    if resolution is not None and not (is_finite(resolution) and resolution > 0):
        raise Mistake(f"resolution={resolution}: it must be finite and above 0")
    errors = [
        e.error + quantity.rounding_at(e.value) for e in (low, high) if math.isfinite(e.value)
    ]
    widening = allowance.value + allowance.error + max(errors, default=0.0)
    because, label = options.get("because", ""), options.get("label", "")
    return Statement(
        quantity, relation, low.value, high.value, widening, resolution, because, label
    )


def number(name: str, given: object) -> Approx:
    plain = given.value if isinstance(given, Approx) else given
    if isinstance(plain, complex) or getattr(plain, "dtype", None) in (np.complex64, complex):
        raise Mistake(
            f"{name} is {plain}, a complex number; state its real and imaginary parts separately"
        )
    try:
        known = Approx.of(given)  # type: ignore[arg-type]
    except TypeError, ValueError:
        raise Mistake(f"{name} is {given!r}; it must be one real number") from None
    if math.isnan(known.value):
        raise Mistake(f"{name} is {known}; mend the formula, or leave the point out with assume()")
    # With no bound on its error nothing could fail, and the point does not count.
    return Approx(float(known.value), math.inf if math.isnan(known.error) else float(known.error))
