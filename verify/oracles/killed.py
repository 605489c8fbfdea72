"""SGD stopped on leaving a window, as a matrix: the cells of `cells.py`, corrected for curvature.

Sharing a landing between two nodes keeps its mean but adds variance, and over many steps in cells
wider than the noise that would swamp the answer. So the function being solved for is taken to be a
parabola on each cell rather than a line. Lengths are in units of eps.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise, repeat

import numpy as np
from scipy.linalg import block_diag

from verify.noises import Noise
from verify.oracles.cells import Array, tail_integral, transitions
from verify.oracles.splines import at_differences

_NEAR = 2  # cells are narrowest within this many noise scales of an edge
_INSIDE = 1e-9  # of a cell: how far within its piece an end node reads the gradient


@dataclass(frozen=True, eq=False)
class Killed:
    """The states are: below the window, each node, above it. The outer two absorb."""

    nodes: Array
    first: Array  # the law after one step
    moves: Array

    @classmethod
    def on(
        cls, edges: Sequence[float], cells: int, noise: Noise, drift: Callable[[Array], Array]
    ) -> Killed:
        """`cells` cells between each two edges, for a walk from 0 that adds drift(x) + xi."""
        pieces = [_mesh(low, high, _NEAR * noise.scale, cells) for low, high in pairwise(edges)]
        nodes = np.concatenate([_ends_drawn_in(piece) for piece in pieces])
        origins = np.r_[0.0, nodes]
        rows = _rows(noise, pieces, origins + drift(origins))
        moves = np.eye(len(nodes) + 2)
        moves[1:-1] = rows[1:]
        return cls(nodes, rows[0], moves)

    def stays(self, steps: int) -> float:
        """The chance of being in the window for all these steps."""
        return float(self._law(steps)[1:-1].sum())

    def ends_below(self, edge: float, steps: int) -> float:
        """The chance of having left downwards, or of being below `edge`, after these steps."""
        return float(self._law(steps)[: 1 + np.searchsorted(self.nodes, edge)].sum())

    def mean_exit_time(self) -> float:
        """The expected number of steps until the walk leaves the window."""
        leaving = np.eye(len(self.nodes)) - self.moves[1:-1, 1:-1]
        return float(1 + np.linalg.solve(leaving.T, self.first[1:-1]).sum())

    def _law(self, steps: int) -> Array:
        law, power, remaining = self.first, self.moves, steps - 1
        while remaining > len(law) // 4:  # until then, squaring is cheaper than stepping
            law = law @ power if remaining % 2 else law
            power, remaining = power @ power, remaining // 2
        return reduce(np.matmul, repeat(power, remaining), law)


def _mesh(low: float, high: float, near: float, cells: int) -> Array:
    """Half of the nodes are spread evenly, and half geometrically away from the two ends."""
    width = high - low
    half = near * np.expm1(np.linspace(0, np.log1p(width / 2 / near), 1000))
    x = np.r_[half, width - half[-2::-1]]
    rank = x / width + np.log((near + x) / (near + width - x)) / (2 * np.log1p(width / near))
    inner = low + np.interp(np.linspace(rank[0], rank[-1], cells + 1)[1:-1], rank, x)
    return np.concatenate([[low], inner, [high]])


def _ends_drawn_in(piece: Array) -> Array:
    """Where two pieces meet, each has a node, and each must see its own side of a jump."""
    margin = max(_INSIDE * (piece[1] - piece[0]), 8 * float(np.spacing(np.abs(piece).max())))
    return np.clip(piece, piece[0] + margin, piece[-1] - margin)


def _rows(noise: Noise, pieces: list[Array], centres: Array) -> Array:
    """E u(centre + xi) as weights on the nodes, with u(y) = chord - (y - a)(b - y) u''/2."""
    nodes = np.concatenate(pieces)
    rows = transitions(noise, nodes, centres)
    bulges = _bulges(noise, nodes, centres)[:, np.diff(nodes) > 0]
    rows[:, 1:-1] -= bulges @ block_diag(*map(_curvatures, pieces)) / 2
    return rows


def _bulges(noise: Noise, nodes: Array, centres: Array) -> Array:
    """E[(y - a)(b - y); a < y < b] for y = centre + xi and each cell (a, b), by parts."""
    gaps = nodes - centres[:, None]
    integral = tail_integral(noise, nodes, centres)
    once, twice = (at_differences(f, nodes, centres) for f in (integral, integral.antiderivative()))
    without_noise = np.maximum(-gaps[:, :-1], 0) * np.maximum(gaps[:, 1:], 0)
    spread = 2 * np.diff(twice) - np.diff(nodes) * (once[:, :-1] + once[:, 1:])
    return np.asarray(without_noise + spread)


def _curvatures(piece: Array) -> Array:
    """u'' on each cell as weights on the nodes: the mean of the second differences at its ends."""
    slopes = np.diff(np.eye(len(piece)), axis=0) / np.diff(piece)[:, None]
    at_nodes = 2 * np.diff(slopes, axis=0) / (piece[2:] - piece[:-2])[:, None]
    padded = np.pad(at_nodes, ((1, 1), (0, 0)), mode="edge")
    return (padded[:-1] + padded[1:]) / 2
