"""What the compiled loop reads and writes, and the state that it keeps between calls."""

from typing import Any, NamedTuple

import numpy as np
from numba import typeof, types

from verify.compiling import aligned_zeros
from verify.vectors import WIDTH

GROUP = 48  # lanes that fit the registers, and are enough to hide each step's wait for the last
LANES = 3 * GROUP
ROW = LANES + 8  # an odd number of cache lines, so that rows do not evict each other
TILE = 12 * LANES  # draws a round: with their words and the law's table they fit the L1 cache


class Inputs(NamedTuple):
    x0: Any  # (paths, dimension)
    eps: Any
    steps: Any
    streams: Any  # empty if each path has its own: first_stream, first_stream + 1, ...
    first_stream: int
    record: Any
    given: Any  # (streams, steps, dimension); no streams if the noise is drawn
    table: Any
    parameters: Any
    extra_words: int
    key: int
    low: float  # in space these two bound the square of the norm
    high: float


class Outputs(NamedTuple):
    final: Any
    steps: Any
    outside: Any  # this and `diverged` start as False
    diverged: Any
    recorded: Any


class Lanes(NamedTuple):
    """A lane carries one stream of noise, and in each of its layers a path that uses it."""

    counters: Any  # ACTIVE, WAITING, PACE
    rows: Any  # A to MARK, and then the next four fields, which are views of it
    path: Any  # (layer, lane)
    left: Any  # (layer, lane): the steps until the path ends or is next recorded
    eps: Any  # (layer, lane)
    x: Any  # (layer, coordinate, lane)
    size: Any  # (layer, lane): what the window bounds; on the line a view of x
    longest: Any  # (layer,): the most steps that any of its paths has left
    busy: Any  # (lane,): not 0 if one of its paths can move
    idle: Any  # room for a list of lanes
    movers: Any  # and for another
    words: Any  # (coordinate, step, lane), flat
    xi: Any  # the same
    spare: Any  # (coordinate, lane), for a walk to use


ACTIVE, WAITING, PACE = range(3)  # the lanes in use, the next family to start, steps a round
# SFC64's state, whose counter is the stream's age; the age and the number of the next record.
A, B, C, AGE, DUE, MARK = range(6)


def empty_lanes(layers: int, dimension: int) -> Lanes:
    rows = aligned_zeros((6 + (3 + dimension) * layers, ROW), np.int64)
    path, left, eps = rows[6 : 6 + 3 * layers].reshape(3, layers, ROW)
    x = rows[6 + 3 * layers :].view(np.float64).reshape(layers, dimension, ROW)
    # Isotropic noise draws its length too, and the last vector and group reach past the last lane.
    numbers = ((dimension + 1) * (max(TILE // dimension, LANES) + 2 * WIDTH + GROUP),)
    return Lanes(
        np.array([0, 0, TILE], np.int64),
        rows,
        path,
        left,
        eps.view(np.float64),
        x,
        x[:, 0] if dimension == 1 else aligned_zeros((layers, ROW)),
        np.zeros(layers, np.int64),
        aligned_zeros((ROW,), np.int64),
        np.zeros(ROW, np.uint64),
        np.zeros(ROW, np.uint64),
        aligned_zeros(numbers, np.uint64),
        aligned_zeros(numbers),
        aligned_zeros((dimension + 1, ROW)),
    )


def _array(dtype: Any, axes: int, broadcast: bool = False) -> Any:
    return types.Array(dtype, axes, "A" if broadcast else "C", readonly=broadcast)


_F, _I, _B = types.float64, types.int64, types.boolean
_PER_PATH = [_array(*kind, broadcast=True) for kind in ((_F, 2), (_F, 1), (_I, 1), (_I, 1))]
_SHARED = [_I, _array(_I, 1), _array(_F, 3), _array(_F, 1), _array(_F, 1), _I, _I, _F, _F]
_RESULTS = [_array(*kind) for kind in ((_F, 2), (_I, 1), (_B, 1), (_B, 1), (_F, 3))]
# The types of (inputs, families, outputs, lanes).
ARGUMENTS = (
    types.NamedTuple([*_PER_PATH, *_SHARED], Inputs),
    _array(_I, 2),
    types.NamedTuple(_RESULTS, Outputs),
    typeof(empty_lanes(1, 1)),
)
