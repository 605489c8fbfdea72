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

from verify.noises import Noise
from verify.oracles.cells import Array, landing_chances, tail_integral, with_outer_states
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
    edges = with_outer_states(nodes)
    integral = tail_integral(noise, edges, centres)
    once = at_differences(integral, edges, centres)
    twice = at_differences(integral.antiderivative(), nodes, centres)
    bulges = _bulges(nodes, centres, once[:, 1:-1], twice)
    rows, first = landing_chances(noise, edges, centres, once), 0
    for piece in pieces:
        last = first + len(piece) - 1
        rows[:, 1 + first : 2 + last] -= _times_curvature(bulges[:, first:last], piece) / 2
        first = last + 1
    return rows


def _bulges(nodes: Array, centres: Array, once: Array, twice: Array) -> Array:
    """E[(y - a)(b - y); a < y < b] for y = centre + xi and each cell (a, b), by parts.

    `once` and `twice` are the tail's first two integrals, at each node less each centre.
    """
    bulges = 2 * np.diff(twice) - np.diff(nodes) * (once[:, :-1] + once[:, 1:])
    cell = np.clip(np.searchsorted(nodes, centres) - 1, 0, len(nodes) - 2)
    without_noise = (centres - nodes[cell]) * (nodes[cell + 1] - centres)
    bulges[np.arange(len(centres)), cell] += np.maximum(without_noise, 0)
    return np.asarray(bulges)


def _times_curvature(weights: Array, piece: Array) -> Array:
    """Weights on each cell's u'', the mean of the second differences at its ends, as weights on u.

    An end of the piece has the second difference of its neighbour.
    """
    on_inner_nodes = weights[:, :-1] + weights[:, 1:]
    on_inner_nodes[:, [0, -1]] += weights[:, [0, -1]]
    on_slopes = np.diff(on_inner_nodes / (piece[2:] - piece[:-2]), prepend=0, append=0)
    return np.asarray(np.diff(on_slopes / np.diff(piece), prepend=0, append=0))
