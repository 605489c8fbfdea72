"""What every noise offers."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from verify.common.arrays import Elementwise, Floats
from verify.jit import types
from verify.jit.compiling import DRAW, address_of, compiled, pointer_to
from verify.noises import draws, quantiles
from verify.noises.draws import Draw

Seed = int | np.random.Generator | np.random.SeedSequence | None
BLOCK = 256  # values drawn at a time


class Noise(ABC):
    """A law on the line with mean zero."""

    variance: float
    """The variance, which may be infinite."""
    tail_index: float = math.inf
    """The power at which the heavier tail falls. It is infinite if both fall faster than any."""
    kinks: tuple[float, ...] = ()
    """The points at which the density jumps."""
    two_power_tails: bool = False
    """Whether both tails fall as powers, with the same index."""

    @abstractmethod
    def cdf(self, x: ArrayLike) -> Elementwise:
        """P(xi <= x)."""

    @abstractmethod
    def sf(self, x: ArrayLike) -> Elementwise:
        """P(xi > x), accurate where it is small."""

    @property
    @abstractmethod
    def scale(self) -> float:
        """A typical size of one draw."""

    @property
    @abstractmethod
    def draw(self) -> Draw:
        """What the kernel needs in order to sample it."""

    def tail(self, u: ArrayLike) -> Elementwise:
        """H(u) = P(xi > u) + P(xi <= -u)."""
        return self.sf(u) + self.cdf(np.negative(u))

    @property
    def meets_h1(self) -> bool:
        """Both tails vary regularly, with one index strictly between 1 and 2."""
        return self.two_power_tails and 1 < self.tail_index < 2

    @property
    def meets_h2(self) -> bool:
        """The variance is finite."""
        return math.isfinite(self.variance)

    def sample(self, size: int | tuple[int, ...], rng: Seed = None) -> Floats:
        """Independent draws, through the same table as the simulator's."""
        count = int(np.prod(size))
        blocks = (-(-count // BLOCK), BLOCK)
        words = np.random.default_rng(rng).integers(2**64, size=blocks, dtype=np.uint64)
        values = np.empty(blocks)
        draw = pointer_to(self.draw.function, DRAW).address
        compiled(_draw_blocks, _DRAW_BLOCKS)(draw, self.draw.table, words, values)
        return values.ravel()[:count].reshape(size)


class Continuous(Noise):
    """A law with no atoms. A subclass gives the upper tail of xi (sign 1) and of -xi (sign -1)."""

    split: float = 0.5
    """The CDF at the kink or gap, if there is one. No cubic of the table may straddle it."""

    @abstractmethod
    def upper_tail(self, x: Floats, sign: int) -> Floats:
        """P(sign * xi > x)."""

    @abstractmethod
    def upper_quantile(self, p: Floats, sign: int) -> Floats:
        """The x with P(sign * xi > x) = p."""

    def cdf(self, x: ArrayLike) -> Elementwise:
        """P(xi <= x)."""
        return self.upper_tail(-np.asarray(x, float), -1)[()]

    def sf(self, x: ArrayLike) -> Elementwise:
        """P(xi > x), accurate where it is small."""
        return self.upper_tail(np.asarray(x, float), 1)[()]

    @cached_property
    def scale(self) -> float:
        """Half the interquartile range."""
        return float(sum(self.upper_quantile(np.array([0.25]), sign)[0] for sign in (1, -1))) / 2

    @cached_property
    def draw(self) -> Draw:
        """What the kernel needs in order to sample it."""
        return self._tabulated()

    def _tabulated(self) -> Draw:
        table = quantiles.tabulate(self.upper_quantile, self.upper_tail, self.split, repr(self))
        return Draw(draws.continuous, table)


def _draw_blocks(
    draw: Callable[..., None], table: Floats, words: NDArray[np.uint64], values: Floats
) -> None:
    for block in range(len(words)):
        draw(words[block].ctypes, table.ctypes, 1, words.shape[1], values[block].ctypes)


_DRAW_BLOCKS = types.void(
    address_of(DRAW), types.float64[::1], types.uint64[:, ::1], types.float64[:, ::1]
)
