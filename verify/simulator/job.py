"""What the compiled loop reads and writes, and the state that it keeps between calls."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verify.common.arrays import Floats, Integers
from verify.jit import types
from verify.jit.compiling import aligned_zeros, inlined, type_of
from verify.jit.vectors import WIDTH

GROUP = 48  # lanes that fit the registers, and are enough to hide each step's wait for the last
LANES = 3 * GROUP
ROW = LANES + 8  # an odd number of cache lines, so that rows do not evict each other
TILE = 12 * LANES  # draws per round: with their words and the law's table they fit the L1 cache
LONG_LANES = 16  # paths that move one at a time need only fill the widest vector of noise
FEWEST_STEPS = 7  # of a long state in a round, which repay gathering it; odd, as for ROW
CACHED_INDICES = 2**13  # so many indices of shuffled noise fit the L1 cache
MOST_INDICES = 2**22  # in all lanes' permutations together, unless one is longer


class Inputs(NamedTuple):
    """The first four have an entry for each path."""

    x0: Floats  # (paths, dimension)
    eps: Floats
    steps: Integers
    streams: Integers  # empty if each path has its own: first_stream, first_stream + 1, ...
    first_stream: int
    record: Integers
    parameters: Floats
    key: int
    low: float  # in space these two bound the square of the norm
    high: float


class Outputs(NamedTuple):
    """An entry for each path."""

    final: Floats
    steps: Integers
    outside: NDArray[np.bool_]  # this and `diverged` start as False
    diverged: NDArray[np.bool_]
    recorded: Floats


class Lanes(NamedTuple):
    """A lane carries one stream of noise, and in each of its layers a path that uses it."""

    capacity: int  # the lanes that may be used
    tile: int  # the most steps per round, summed over the lanes
    lockstep: bool  # whether new paths wait until all lanes are free
    counters: Integers  # ACTIVE, WAITING, ROUND_STEPS, DRAW_STRIDE
    rows: (
        Integers  # (row, lane): the rows A to NEXT_RECORD, then the memory of path, left, eps and x
    )
    path: Integers  # (layer, lane)
    left: Integers  # (layer, lane): the steps until the path ends
    eps: Floats  # (layer, lane)
    x: Floats  # (layer, coordinate, lane)
    status: Integers  # (layer, lane)
    longest: Integers  # (layer,): the most steps that any of its paths has left
    busy: Integers  # (lane,): not 0 if one of its paths can move
    idle: NDArray[np.uint64]  # scratch space for a list of lanes
    places: NDArray[np.uint64]  # and for one more number per lane
    words: NDArray[np.uint64]  # laid out as `compiling.DRAW` says
    xi: Floats
    trace: Floats  # (coordinate, step * width + lane): positions, in the memory of the words
    permutations: NDArray[np.int32]  # (row, index): those of shuffled noise
    permutation_row: Integers  # (lane,)


# The lanes in use, the next family to start, steps per round, the stride from draw to draw in xi.
ACTIVE, WAITING, ROUND_STEPS, DRAW_STRIDE = range(4)
# SFC64's state, whose counter is the stream's age; the number of the next record.
A, B, C, AGE, NEXT_RECORD = range(5)
RUNNING, EXITED, DIVERGED, FAILED = 0, 1, 2, 4  # a path's status, a bit each


@inlined
def backwards(width: int, block: int) -> range:
    """Each block's first lane, last first: what the last writes past `width` is overwritten."""
    return range((width - 1) // block * block, -1, -block)


def _capacity(path_by_path: bool, permuted: int) -> int:
    lanes = LONG_LANES if path_by_path else LANES
    if permuted:
        cached = max(CACHED_INDICES // permuted // WIDTH, 1) * WIDTH
        return min(lanes, cached, max(MOST_INDICES // permuted, 1))
    return lanes


def _tile(path_by_path: bool, draws: int) -> int:
    least = FEWEST_STEPS * LONG_LANES if path_by_path else LANES
    return max(TILE // max(draws, 1), least)


def tile_row(path_by_path: bool, draws: int) -> int:
    """Space for a coordinate's steps of one round, and for a last group that reaches past them."""
    return _tile(path_by_path, draws) // WIDTH * WIDTH + 2 * GROUP


def empty_lanes(
    layers: int,
    dimension: int,
    draws: int,
    words: int,
    permuted: int,
    lockstep: bool,
    path_by_path: bool,
) -> Lanes:
    """Lanes for states of `dimension` numbers, whose steps use so many draws and words.

    Each lane keeps `permuted` indices for shuffled noise.
    """
    first_path_row = NEXT_RECORD + 1
    first_x_row = first_path_row + 3 * layers
    moved = first_x_row + dimension * layers  # the rows that move with their lane
    memory = aligned_zeros((moved + layers + 3, ROW), np.int64)
    path, left, eps = memory[first_path_row:first_x_row].reshape(3, layers, ROW)
    row, capacity = tile_row(path_by_path, draws), _capacity(path_by_path, permuted)
    # xi has a row more, for the length of an isotropic vector.
    word_rows, xi = _without_4k_aliasing(max(words, dimension) * row, (draws + 1) * row)
    return Lanes(
        capacity,
        _tile(path_by_path, draws),
        lockstep,
        np.array([0, 0, TILE, 0], np.int64),
        memory[:moved],
        path,
        left,
        eps.view(np.float64),
        memory[first_x_row:moved].view(np.float64).reshape(layers, dimension, ROW),
        memory[moved:-3],
        np.zeros(layers, np.int64),
        memory[-3],
        memory[-2].view(np.uint64),
        memory[-1].view(np.uint64),
        word_rows,
        xi.view(np.float64),
        word_rows.view(np.float64).reshape(-1, row),
        np.empty((capacity, permuted), np.int32),
        np.arange(capacity),
    )


def clear(lanes: Lanes) -> None:
    """Make used lanes as good as empty ones."""
    for state in (lanes.counters, lanes.rows, lanes.status, lanes.longest, lanes.busy):
        state.fill(0)
    lanes.counters[ROUND_STEPS] = TILE


def _without_4k_aliasing(first: int, second: int) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
    """Two arrays of these sizes that start half a page apart."""
    page = 512
    start = first + (page // 2 - first) % page
    both = aligned_zeros((start + second,), np.uint64)
    return both[:first], both[start:]


def _array(dtype: types.Type, axes: int, broadcast: bool = False) -> types.Array:
    return types.Array(dtype, axes, "A" if broadcast else "C", readonly=broadcast)


_F, _I, _B = types.float64, types.int64, types.boolean
_PER_PATH = [_array(*kind, broadcast=True) for kind in ((_F, 2), (_F, 1), (_I, 1), (_I, 1))]
_SHARED = [_I, _array(_I, 1), _array(_F, 1), _I, _F, _F]
_RESULTS = [_array(*kind) for kind in ((_F, 2), (_I, 1), (_B, 1), (_B, 1), (_F, 3))]
# The types of (inputs, sources, families, outputs, lanes).
ARGUMENTS = (
    types.NamedTuple([*_PER_PATH, *_SHARED], Inputs),
    _array(_I, 2),
    _array(_I, 2),
    types.NamedTuple(_RESULTS, Outputs),
    type_of(empty_lanes(1, 1, 1, 1, 0, False, False)),
)
