"""The walk near a sharp maximum as a finite Markov chain, and what linear algebra says of it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from verify.oracles.cells import Array


@dataclass(frozen=True, eq=False)
class Chain:
    """States in increasing order. The first and the last lie outside the window.

    `moves` has a row for each state. What a row lacks of 1 is the chance that the walk ends there,
    which happens only outside the window. The first `negative` states are left of the maximum.
    `first` is the law of the state after one step.
    """

    moves: Array
    first: Array
    negative: int
    starts_left: bool

    def exits_left(self) -> float:
        return float(self._visits[0] * (1 - self.moves[0].sum()))

    def mean_exit_time(self) -> float:
        return float(1 + self._visits[1:-1].sum())

    def stays(self, steps: int) -> float:
        """P(N > steps), for one step or more."""
        law, inside = self.first[1:-1], self.moves[1:-1, 1:-1]
        remaining = steps - 1
        while remaining > len(law):  # from here on, squaring is cheaper than stepping
            law = law @ inside if remaining % 2 else law
            inside, remaining = inside @ inside, remaining // 2
        for _ in range(remaining):
            law = law @ inside
        return float(law.sum())

    def crosses(self, times: int) -> float:
        """The chance of changing sides that often, one time or more."""
        home, away = self._sides if self.starts_left else self._sides[::-1]
        arrivals = self.first[away] + self._cross(self.first[home], self.starts_left)
        for crossing in range(1, times):
            arrivals = self._cross(arrivals, self.starts_left ^ bool(crossing % 2))
        return float(arrivals.sum())

    def _cross(self, law: Array, from_left: bool) -> Array:
        """Where a walk with this law on one side first lands on the other."""
        here, there = self._sides if from_left else self._sides[::-1]
        return _expected_visits(law, self.moves[here, here]) @ self.moves[here, there]

    @property
    def _sides(self) -> tuple[slice, slice]:
        return slice(self.negative), slice(self.negative, None)

    @cached_property
    def _visits(self) -> Array:
        return _expected_visits(self.first, self.moves)


def _expected_visits(law: Array, moves: Array) -> Array:
    return np.asarray(np.linalg.solve(np.eye(len(law)) - moves.T, law), dtype=np.float64)
