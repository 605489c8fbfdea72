"""Whether the solution of dX = -f'(X) dt + dL stays in a window."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from itertools import pairwise

from verify.common.approx import Approx
from verify.common.errors import require, require_positive
from verify.landscapes import Landscape
from verify.noises import Gaussian, Stable
from verify.oracles.cells import Array
from verify.oracles.staying import Window, as_probability

_REFINEMENT = 8
_STEPS = [128 * _REFINEMENT**level for level in range(5)]


@dataclass(frozen=True)
class SdeWindow:
    """The solution from `x0`, stopped on leaving `stop_outside`. L(1) has the law `noise`.

    L is Brownian motion or a stable process, so Euler's scheme has exact increments, and is SGD in
    other units. Its bias is of order dt^(1/alpha), from exits between steps, and is extrapolated
    away. `tolerance` is aimed at twice, for the cells and for dt.
    """

    landscape: Landscape
    noise: Gaussian | Stable
    _: KW_ONLY
    x0: float
    stop_outside: tuple[float, float]
    tolerance: float = 1e-3

    def __post_init__(self) -> None:
        rule, remedy = "it must be Gaussian or stable", "use the law that its sums tend to"
        require(isinstance(self.noise, Gaussian | Stable), "noise", self.noise, rule, remedy)
        self._scheme(1.0)  # a Window refuses whatever else is amiss

    def stays(self, time: float) -> Approx:
        """P(X is inside at every moment up to `time`)."""
        return self._limit(Window.stays, time)

    def ends_below(self, x: float, time: float) -> Approx:
        """P(the stopped solution is below x at `time`); at the low edge, a left exit."""
        return self._limit(lambda scheme, steps: scheme.ends_below(x, steps), time)

    def _limit(self, question: Callable[[Window, int], Approx], time: float) -> Approx:
        require_positive("time", time)
        answers = (question(self._scheme(time / n), n) for n in _STEPS)
        weight = 1 / (_REFINEMENT ** (1 / self._alpha) - 1)
        limits = ((1 + weight) * fine - weight * coarse for coarse, fine in pairwise(answers))
        for rough, best in pairwise(limits):
            change = abs(best.value - rough.value)
            if change <= self.tolerance:
                break
        return as_probability(best + Approx(0.0, change))

    def _scheme(self, dt: float) -> Window:
        return _Euler(
            self.landscape,
            self.noise,
            eps=dt ** (1 / self._alpha),
            x0=self.x0,
            stop_outside=self.stop_outside,
            tolerance=self.tolerance,
            dt=dt,
        )

    @property
    def _alpha(self) -> float:
        return min(self.noise.tail_index, 2.0)


@dataclass(frozen=True, kw_only=True)
class _Euler(Window):
    """A step adds -dt f'(x) + eps xi."""

    dt: float

    def _drift(self, position: Array) -> Array:
        return self.dt / self.eps * super()._drift(position)
