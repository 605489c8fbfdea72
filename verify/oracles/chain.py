"""The walk near a sharp maximum as a finite Markov chain, and what linear algebra says of it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.linalg import lu_factor, lu_solve
from scipy.sparse import csc_array, eye_array
from scipy.sparse.linalg import splu

from verify.oracles.cells import Array

Map = Callable[[Array], Array]


@dataclass(frozen=True, eq=False)
class Chain:
    """States in increasing order. The first and the last lie outside the window.

    `moves` has a row for each state. What a row lacks of 1 is the chance that the walk ends there,
    which happens only outside the window. The first `negative` states are left of the maximum.
    `first` is the law of the state after one step.
    """

    moves: Any  # dense or sparse
    first: Array
    negative: int
    starts_left: bool

    def exits_left(self) -> float:
        """The chance of escaping to the left."""
        return float(self._visits[0] * (1 - self.moves[0].sum()))

    def mean_exit_time(self) -> float:
        """The expected number of steps to the escape."""
        return float(1 + self._visits[1:-1].sum())

    def stays(self, steps: int) -> float:
        """P(N > steps), for one step or more."""
        law, inside = self.first[1:-1], self.moves[1:-1, 1:-1]
        remaining = steps - 1
        while remaining > len(law):  # from here on, squaring is cheaper than stepping
            inside = inside if isinstance(inside, np.ndarray) else inside.toarray()
            law = law @ inside if remaining % 2 else law
            inside, remaining = inside @ inside, remaining // 2
        for _ in range(remaining):
            law = law @ inside
        return float(law.sum())

    def crosses(self, times: int) -> float:
        """The chance of changing sides that often, one time or more."""
        arrivals = self._arrivals
        while len(arrivals) < times:
            arrivals.append(self._crossings[len(arrivals) % 2](arrivals[-1]))
        return float(arrivals[times - 1].sum())

    @cached_property
    def _arrivals(self) -> list[Array]:
        """Where each crossing lands, as far as they have been asked for."""
        home, away = self._sides
        return [self.first[away] + self._crossings[0](self.first[home])]

    @cached_property
    def _crossings(self) -> tuple[Map, Map]:
        home, away = self._sides
        return self._crossing(home, away), self._crossing(away, home)

    def _crossing(self, here: slice, there: slice) -> Map:
        """From the walk's law on one side to where it first lands on the other."""
        visits, across = _visit_counter(self.moves[here, here]), self.moves[here, there]
        return lambda law: visits(law) @ across

    @property
    def _sides(self) -> tuple[slice, slice]:
        """The side of the start, and the other."""
        left, right = slice(self.negative), slice(self.negative, None)
        return (left, right) if self.starts_left else (right, left)

    @cached_property
    def _visits(self) -> Array:
        return _visit_counter(self.moves)(self.first)


def _visit_counter(moves: Any) -> Map:
    """From a starting law to the expected number of visits to each state."""
    if not isinstance(moves, np.ndarray):
        sparse = csc_array(eye_array(moves.shape[0]) - moves.T, dtype=np.float64)
        return splu(sparse, permc_spec="NATURAL").solve
    leaving = -moves
    leaving.flat[:: len(moves) + 1] += 1
    factors = lu_factor(leaving.T, overwrite_a=True)
    return lambda law: np.asarray(lu_solve(factors, law, check_finite=False), dtype=np.float64)
