"""Whether SGD stays in a window, on any landscape and under any continuous noise."""

import math
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np

from verify.common.approx import Approx
from verify.common.blas import one_thread
from verify.common.errors import is_finite, require, require_count, require_positive
from verify.landscapes import Landscape
from verify.noises import Continuous
from verify.oracles.cells import Array, extrapolate
from verify.oracles.killed import Killed

FEWEST_CELLS, MOST_CELLS = 16, 512  # the first is for each piece of the window, the second for all
MOST_JUMPS = 6
MOST_STEPS = 10**10
WIDEST = 1e7  # in noise scales: beyond it, rounding would blur a step
_ROUNDING = 1e-14  # what one step may lose of the total probability


@dataclass(frozen=True)
class Window:
    """SGD from `x0`, stopped at the first step N strictly outside `stop_outside`.

    `jumps` lists the points where the gradient is discontinuous. Cells are halved until the error
    is within `tolerance` or there are 512; the error returned says what was reached.
    """

    landscape: Landscape
    noise: Continuous
    _: KW_ONLY
    eps: float
    x0: float
    stop_outside: tuple[float, float]
    jumps: Sequence[float] = ()
    tolerance: float = 1e-3

    def __post_init__(self) -> None:
        on_the_line = isinstance(self.landscape, Landscape) and self.landscape.dimension == 1
        rule, remedy = "it must be a landscape on the line", "build one with verify.landscapes"
        require(on_the_line, "landscape", self.landscape, rule, remedy)
        rule, remedy = "it must be a noise with no atoms", "simulate a discrete one"
        require(isinstance(self.noise, Continuous), "noise", self.noise, rule, remedy)
        require_positive("eps", self.eps)
        require_positive("tolerance", self.tolerance)
        self._require_window()
        self._require_inside("x0", self.x0)
        rule, remedy = f"it must list {MOST_JUMPS} points at most", "give those inside the window"
        few = np.ndim(self.jumps) == 1 and len(self.jumps) <= MOST_JUMPS
        require(few, "jumps", self.jumps, rule, remedy)
        for jump in self.jumps:
            self._require_inside("jumps", jump)

    def stays(self, steps: int) -> Approx:
        """P(N > steps)."""
        count = require_count("steps", steps, 0, MOST_STEPS)
        return self._probability(lambda chain: chain.stays(count), count) if count else Approx(1.0)

    def ends_below(self, x: float, steps: int) -> Approx:
        """P(the stopped path is below x after `steps` steps); at the low edge, a left exit."""
        self._require_inside("x", x)
        count = require_count("steps", steps, 0, MOST_STEPS)
        if not count:
            return Approx(float(self.x0 < x))
        edge = self._in_steps(x)
        return self._probability(lambda chain: chain.ends_below(edge, count), count, x)

    def mean_exit_time(self) -> Approx:
        """E N. The tolerance is relative."""
        time = self._refine(Killed.mean_exit_time)
        resolved = time.error < time.value and time.value * _ROUNDING < 1
        rule, remedy = "leaving it is too rare to resolve", "narrow it, or raise eps"
        require(resolved, "stop_outside", self.stop_outside, rule, remedy)
        return time + Approx(0.0, _ROUNDING * time.value**2)

    def _probability(self, question: Callable[[Killed], float], steps: int, *cuts: float) -> Approx:
        answer = self._refine(question, *cuts) + Approx(0.0, _ROUNDING * steps)
        return as_probability(answer)

    def _refine(self, question: Callable[[Killed], float], *cuts: float) -> Approx:
        edges = sorted({self._in_steps(x) for x in (*self.stop_outside, *self.jumps, *cuts)})
        cells = FEWEST_CELLS
        values = [self._ask(question, edges, cells), self._ask(question, edges, cells := 2 * cells)]
        while True:
            values.append(self._ask(question, edges, cells := 2 * cells))
            answer = extrapolate(values[-3:], self.noise, cells)
            settled = answer.error <= self.tolerance * max(1.0, abs(answer.value))
            if settled or 2 * cells * (len(edges) - 1) > MOST_CELLS:
                return answer

    def _ask(self, question: Callable[[Killed], float], edges: list[float], cells: int) -> float:
        # Cells that are far too coarse can make the powers overflow; the error then says so.
        with one_thread(), np.errstate(over="ignore", invalid="ignore"):
            return question(Killed.on(edges, cells, self.noise, self._drift))

    def _in_steps(self, x: float) -> float:
        """Counted from the start, so that a window far from 0 loses no digits."""
        return (x - self.x0) / self.eps

    def _drift(self, position: Array) -> Array:
        slopes: Array = self.landscape.gradient(self.x0 + self.eps * position)
        rule, remedy = "the gradient must be finite on all of it", "narrow it"
        require(np.isfinite(slopes).all(), "stop_outside", self.stop_outside, rule, remedy)
        return -slopes

    def _require_window(self) -> None:
        ends = self.stop_outside
        valid = np.shape(ends) == (2,) and all(map(is_finite, ends)) and ends[0] < ends[1]
        rule = "it must be (low, high), both finite, with low < high"
        require(valid, "stop_outside", ends, rule, "use one such as (-1.0, 1.0)")
        widest = WIDEST * self.noise.scale * self.eps
        rule, remedy = f"at this eps it may be {widest:.3g} wide", "use SdeWindow for the limit"
        require(ends[1] - ends[0] <= widest, "stop_outside", ends, rule, remedy)

    def _require_inside(self, name: str, x: float) -> None:
        low, high = self.stop_outside
        rule, remedy = f"it must be from {low:g} to {high:g}", "move it, or widen stop_outside"
        require(is_finite(x) and low <= x <= high, name, x, rule, remedy)


def as_probability(answer: Approx) -> Approx:
    """Kept within [0, 1]. An answer that tells nothing becomes 0.5 ± 0.5."""
    if not (math.isfinite(answer.value) and answer.error < 0.5):
        return Approx(0.5, 0.5)
    return Approx(min(1.0, max(0.0, answer.value)), answer.error)
