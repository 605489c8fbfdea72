"""The walk under continuous noise: u(x) = E u(x + drift(x) + xi), cut into graded cells.

Cells are narrow near 0 and near the edges, where u bends, and widen in proportion to the distance
from them. So the number of cells hardly depends on the width, and an infinite window is in reach.
"""

import math

import numpy as np

from verify.noises import Noise
from verify.oracles.cells import Array, transitions
from verify.oracles.chain import Chain

CELLS = 192  # a side, on the finest of the three meshes; a long side gets more
_NEAR = 2  # cells are evenly spaced within this many noise scales of 0 or an edge
_NEGLIGIBLE = 1e-8
FARTHEST = 1e7  # in noise scales: beyond it, rounding would blur a step


def window_chains(
    noise: Noise, c_left: float, c_right: float, width: float, start: float
) -> list[Chain]:
    """The walk in [-width, width], on three ever finer meshes."""
    return _chains(noise, c_left, c_right, _window_mesh(_NEAR * noise.scale, width), start)


def limit_chains(
    noise: Noise, c_left: float, c_right: float, start: float
) -> tuple[list[Chain], float]:
    """The walk on the whole line, and the error of cutting the line short.

    From far out a walk comes back only by one big jump, whose chance is known to first order
    (Veraverbeke's theorem). The two outer states make that jump, and the second order is the error.
    """
    reach = _reach(noise, min(c_left, c_right)) + abs(start)
    back_up = _comes_back(noise, float(noise.sf(reach)), reach, c_left)
    back_down = _comes_back(noise, float(noise.cdf(-reach)), reach, c_right)
    chains = _chains(noise, c_left, c_right, _line_mesh(_NEAR * noise.scale, reach), start)
    for chain in chains:
        chain.moves[0, -1], chain.moves[-1, 0] = back_up, back_down
    return chains, min(1.0, (back_up + back_down) ** 2) + _NEGLIGIBLE


def _reach(noise: Noise, drift: float) -> float:
    """A distance from which neither many small steps nor one big one is likely to return."""
    farthest = FARTHEST * noise.scale
    reach = 10 * (noise.variance / drift + noise.scale)  # small steps return with chance exp(-20)
    while reach < farthest and reach * noise.tail(reach) > _NEGLIGIBLE * drift:
        reach *= 2
    return min(reach, farthest)


def _comes_back(noise: Noise, tail: float, reach: float, drift: float) -> float:
    """The integral of the tail beyond `reach` (by Karamata), over the drift; kept below 1."""
    odds = reach * tail / (noise.tail_index - 1) / drift
    return odds / (1 + odds)


def _window_mesh(near: float, width: float) -> Array:
    """Nodes from 0 to `width`, evenly spaced in log((near + x) / (near + width - x))."""
    e_folds = math.log1p(width / near)
    odds = np.exp(_spaced(2 * e_folds)[1:-1] - e_folds)
    return np.concatenate([[0.0], (odds * (width + near) - near) / (1 + odds), [width]])


def _line_mesh(near: float, reach: float) -> Array:
    """Nodes from 0 to `reach`, evenly spaced in log(near + x)."""
    return near * np.expm1(_spaced(math.log1p(reach / near)))


def _spaced(e_folds: float) -> Array:
    """Even steps from 0 to `e_folds`. Past 9, their number grows so that their size does not."""
    return np.linspace(0, e_folds, 4 * math.ceil(CELLS / 4 * max(1.0, e_folds / 9)) + 1)


def _chains(noise: Noise, c_left: float, c_right: float, side: Array, start: float) -> list[Chain]:
    return [_chain(noise, c_left, c_right, side[::stride], start) for stride in (4, 2, 1)]


def _chain(noise: Noise, c_left: float, c_right: float, side: Array, start: float) -> Chain:
    first_centre = start - c_left if start < 0 else start + c_right
    centres = np.r_[first_centre, -side[::-1] - c_left, side + c_right]
    rows = transitions(noise, np.r_[-side[::-1], side], centres)
    ending = np.zeros((1, rows.shape[1]))
    moves = np.concatenate([ending, rows[1:], ending])
    return Chain(moves, rows[0], negative=len(side) + 1, starts_left=start < 0)
