"""What happens at a sharp maximum, for any noise, at a finite step size or in the limit."""

import math
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property

from verify.common.approx import Approx
from verify.common.blas import one_thread
from verify.common.errors import is_finite, require, require_count, require_positive
from verify.noises import Discrete, Noise
from verify.oracles import integral_equation, lattice
from verify.oracles.cells import extrapolate
from verify.oracles.chain import Chain


@dataclass(frozen=True)
class RunawayWalk:
    """X += xi + c_right while X >= 0, and X += xi - c_left while X < 0.

    This is SGD at a sharp maximum in units of eps: `start` is x0 / eps and `width` is delta / eps.
    N is the first step strictly outside [-width, width]. The default width is the limit eps -> 0.
    The questions put to one walk share its discretisation.
    """

    noise: Noise
    c_left: float
    c_right: float
    _: KW_ONLY
    width: float = math.inf
    start: float = 0.0

    def __post_init__(self) -> None:
        rule, remedy = "it must be a noise that varies", "build one, such as noises.gaussian(1.0)"
        varies = isinstance(self.noise, Noise) and self.noise.scale > 0
        require(varies, "noise", self.noise, rule, remedy)
        require_positive("c_left", self.c_left)
        require_positive("c_right", self.c_right)
        widest = integral_equation.FARTHEST * self.noise.scale
        fits = self.width == math.inf or require_positive("width", self.width) <= widest
        rule, remedy = f"it must be at most {widest:.3g}", "leave it out to get the limit"
        require(fits, "width", self.width, rule, remedy)
        furthest = min(self.width, widest)
        inside = is_finite(self.start) and abs(self.start) <= furthest
        rule, remedy = f"it must be within {furthest:.3g} of 0", "give x0 / eps, inside the window"
        require(inside, "start", self.start, rule, remedy)

    def exits_left(self) -> Approx:
        """P(X_N < -width), or in the limit P(X -> -infinity). The right exit is the complement."""
        return self._probability(Chain.exits_left)

    def crosses(self, times: int) -> Approx:
        """The chance of changing sides at least that often, up to and including step N."""
        count = require_count("times", times, 0, 1000)
        return self._probability(lambda chain: chain.crosses(count)) if count else Approx(1.0)

    def stays(self, steps: int) -> Approx:
        """P(N > steps)."""
        self._require_window()
        count = require_count("steps", steps, 0, 10**12)
        return self._probability(lambda chain: chain.stays(count)) if count else Approx(1.0)

    def mean_exit_time(self) -> Approx:
        """E N."""
        self._require_window()
        return self._solve(Chain.mean_exit_time)

    def _require_window(self) -> None:
        rule, remedy = "only a finite window has an exit time", "pass width=delta / eps"
        require(self.width < math.inf, "width", self.width, rule, remedy)

    def _probability(self, question: Callable[[Chain], float]) -> Approx:
        answer = self._solve(question)
        return Approx(min(1.0, max(0.0, answer.value)), answer.error)

    def _solve(self, question: Callable[[Chain], float]) -> Approx:
        with one_thread():
            chains, truncation = self._chains
            values = [question(chain) for chain in chains]
        if isinstance(self.noise, Discrete):
            return Approx(values[0], truncation + lattice.ROUNDING * max(1.0, values[0]))
        return extrapolate(values, self.noise, integral_equation.CELLS) + Approx(0.0, truncation)

    @cached_property
    def _chains(self) -> tuple[list[Chain], float]:
        """The chains that stand for the walk, and the error of cutting an infinite window short."""
        noise, slopes, width = self.noise, (self.c_left, self.c_right), self.width
        if isinstance(noise, Discrete):
            if width < math.inf:
                return [lattice.window_chain(noise, *slopes, (-width, width), self.start)], 0.0
            chain, truncation = lattice.limit_chain(noise, *slopes, self.start)
            return [chain], truncation
        if width < math.inf:
            return integral_equation.window_chains(noise, *slopes, width, self.start), 0.0
        return integral_equation.limit_chains(noise, *slopes, self.start)
