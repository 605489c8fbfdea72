"""The compiled loop: up to LANES paths advance together, and a finished path yields its lane.

Each path has its own SFC64 generator, seeded from the run's key and the path's stream number.
So a path does not depend on its lane, its thread or its neighbours.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import typeof, types
from numba.cpython.unsafe.numbers import leading_zeros

from verify.compiling import (
    DRAW,
    GRADIENT,
    GRADIENT_FAILED,
    LANES,
    address_of,
    aligned_zeros,
    inlined,
)


class Inputs(NamedTuple):
    x0: Any  # (paths, dimension)
    eps: Any
    steps: Any
    streams: Any
    record: Any
    given: Any  # (streams, steps, dimension); no streams if the noise is drawn
    table: Any
    parameters: Any
    extra_words: int
    key: int
    low: float
    high: float


class Outputs(NamedTuple):
    final: Any
    steps: Any
    outside: Any
    diverged: Any
    recorded: Any


class Lanes(NamedTuple):
    """The state between calls, a column a lane."""

    counters: Any  # TICK, ACTIVE, WAITING, SOONEST
    ledger: Any  # rows PATH, BEGAN, DUE, MARK
    generators: Any
    eps: Any
    x: Any  # a row a coordinate
    words: Any
    xi: Any
    slope: Any
    size: Any  # what the window bounds: on the line a view of x, in space its norm
    flags: Any
    flag_words: Any  # the same memory, eight flags at a time


# Steps made, lanes in use, the next path to start, and a time before which no lane is due.
TICK, ACTIVE, WAITING, SOONEST = range(4)
PATH, BEGAN, DUE, MARK = range(4)  # DUE: when the lane next ends or records; MARK: which record


def empty_lanes(dimension: int) -> Lanes:
    rows = (dimension + 1, LANES)  # isotropic noise draws its length in the last
    x, flag_words = aligned_zeros((dimension, LANES)), aligned_zeros((LANES // 8,), np.uint64)
    return Lanes(
        np.array([0, 0, 0, 1], np.int64),
        aligned_zeros((4, LANES), np.int64),
        aligned_zeros((3, LANES), np.uint64),
        aligned_zeros((LANES,)),
        x,
        aligned_zeros(rows, np.uint64),
        aligned_zeros(rows),
        aligned_zeros(rows),
        x[0] if dimension == 1 else aligned_zeros((LANES,)),
        flag_words.view(np.uint8),
        flag_words,
    )


def advance(draw: Any, gradient: Any, job: Inputs, out: Outputs, lanes: Lanes, rounds: int) -> bool:
    """Draw noise `rounds` times and use it up, and say whether all paths are done."""
    dimension = job.x0.shape[1]
    tick, active = lanes.counters[TICK], lanes.counters[ACTIVE]
    while active < LANES and lanes.counters[WAITING] < len(job.x0):
        active += _start_next(job, out, lanes, active, tick)
    for _ in range(rounds):
        if active == 0:
            break
        # Lanes stand empty only once no path waits. The rest then draw for several steps at once.
        width, ahead = active, 1 if len(job.given) or active == LANES else LANES // active
        if len(job.given):
            _read_given(job, lanes, active, tick)
        else:
            _random_words(lanes, dimension + job.extra_words, width, ahead, tick)
            draw(lanes.words.ctypes, job.table.ctypes, dimension, width * ahead, lanes.xi.ctypes)
        for k in range(ahead):
            if not gradient(lanes.x.ctypes, job.parameters.ctypes, active, lanes.slope.ctypes):
                raise ValueError(GRADIENT_FAILED)
            tick += 1
            outside = _step_and_flag(job, lanes, active, np.uint64(k * width))
            if _flag_those_due(lanes, active, tick) or outside:
                active = _attend(job, out, lanes, active, tick, width, ahead)
    lanes.counters[TICK], lanes.counters[ACTIVE] = tick, active
    return bool(active == 0)


@inlined
def _step(lanes: Lanes, j: int, i: int, drawn: Any) -> float:
    """The SGD step, for coordinate j of lane i. There is no other."""
    eps, xi = lanes.eps[i], lanes.xi[j, drawn + np.uint64(i)]
    x: float = lanes.x[j, i] - eps * lanes.slope[j, i] + eps * xi
    lanes.x[j, i] = x
    return x


@inlined
def _step_and_flag(job: Inputs, lanes: Lanes, active: int, drawn: Any) -> bool:
    """Step every lane, flag those that are outside, and say whether there is one."""
    dimension, raised = job.x0.shape[1], False
    if dimension == 1:
        for i in range(active):
            raised |= _flag(job, lanes, i, _step(lanes, 0, i, drawn))
        return raised
    for j in range(dimension):
        for i in range(active):
            _step(lanes, j, i, drawn)
    _update_norms(lanes, dimension, 0, active)
    for i in range(active):
        raised |= _flag(job, lanes, i, lanes.size[i])
    return raised


@inlined
def _flag(job: Inputs, lanes: Lanes, i: int, size: float) -> bool:
    flag: bool = not (size >= job.low) & (size <= job.high)
    lanes.flags[i] = flag
    return flag


@inlined
def _flag_those_due(lanes: Lanes, active: int, tick: int) -> bool:
    if tick < lanes.counters[SOONEST]:
        return False
    soonest = 2**62
    for i in range(active):
        due = lanes.ledger[DUE, i]
        lanes.flags[i] |= due == tick
        soonest = min(soonest, due if due > tick else 2**62)
    lanes.counters[SOONEST] = soonest
    return True


@inlined
def _random_words(lanes: Lanes, count: int, width: int, ahead: int, tick: int) -> None:
    """SFC64, whose counter is the path's own age."""
    state = lanes.generators
    for k in range(ahead):
        for j in range(count):
            for i in range(width):
                a, b, c = state[0, i], state[1, i], state[2, i]
                word = a + b + np.uint64(tick + k - lanes.ledger[BEGAN, i])
                state[0, i] = b ^ (b >> np.uint64(11))
                state[1, i] = c + (c << np.uint64(3))
                state[2, i] = ((c << np.uint64(24)) | (c >> np.uint64(40))) + word
                lanes.words[j, np.uint64(k * width + i)] = word


@inlined
def _read_given(job: Inputs, lanes: Lanes, active: int, tick: int) -> None:
    for i in range(active):
        stream, age = job.streams[lanes.ledger[PATH, i]], tick - lanes.ledger[BEGAN, i]
        for j in range(job.x0.shape[1]):
            lanes.xi[j, i] = job.given[stream, age, j]


@inlined
def _attend(
    job: Inputs, out: Outputs, lanes: Lanes, active: int, tick: int, width: int, ahead: int
) -> int:
    """See to the flagged lanes, last first, and return how many lanes stay in use."""
    for group in range((active - 1) // 64, -1, -1):
        flags = _flag_bits(lanes, group)
        while flags:
            bit = np.uint64(63) - leading_zeros(flags)
            flags ^= np.uint64(1) << bit
            lane = 64 * group + int(np.int64(bit))
            if _goes_on(job, out, lanes, lane, tick) or _start_next(job, out, lanes, lane, tick):
                continue
            active -= 1
            _move(lanes, active, lane, width, ahead)
    return active


@inlined
def _flag_bits(lanes: Lanes, group: int) -> Any:
    """64 flags as one word. The product gathers the low bits of eight bytes into its top byte."""
    flags = np.uint64(0)
    for k in range(8):
        gathered = lanes.flag_words[8 * group + k] * np.uint64(0x0102040810204080)
        flags |= gathered >> np.uint64(56) << np.uint64(8 * k)
    return flags


@inlined
def _update_norms(lanes: Lanes, dimension: int, first: int, last: int) -> None:
    if dimension == 1:
        return
    for i in range(np.uint64(first), np.uint64(last)):
        lanes.size[i] = 0.0
    for j in range(dimension):
        for i in range(np.uint64(first), np.uint64(last)):
            lanes.size[i] += lanes.x[j, i] ** 2
    for i in range(np.uint64(first), np.uint64(last)):
        lanes.size[i] = np.sqrt(lanes.size[i])


@inlined
def _goes_on(job: Inputs, out: Outputs, lanes: Lanes, lane: int, tick: int) -> bool:
    """Write what is due of this lane's path: its records, and its results if it has ended."""
    path, began = lanes.ledger[PATH, lane], lanes.ledger[BEGAN, lane]
    mark = lanes.ledger[MARK, lane]
    outside = not job.low <= lanes.size[lane] <= job.high
    ended = outside or tick - began == job.steps[path]
    while mark < len(job.record) and (ended or job.record[mark] == tick - began):
        for j in range(job.x0.shape[1]):
            out.recorded[path, mark, j] = lanes.x[j, lane]
        mark += 1
    if ended:
        for j in range(job.x0.shape[1]):
            out.final[path, j] = lanes.x[j, lane]
        out.steps[path], out.outside[path] = tick - began, outside
        out.diverged[path] = not np.isfinite(lanes.size[lane])
        return False
    due = min(job.steps[path], job.record[mark]) if mark < len(job.record) else job.steps[path]
    lanes.ledger[MARK, lane], lanes.ledger[DUE, lane] = mark, began + due
    lanes.counters[SOONEST] = min(lanes.counters[SOONEST], began + due)
    return True


@inlined
def _start_next(job: Inputs, out: Outputs, lanes: Lanes, lane: int, tick: int) -> bool:
    """Give the lane to the next path that has a step to make, if there is one."""
    dimension = job.x0.shape[1]
    while lanes.counters[WAITING] < len(job.x0):
        path = lanes.counters[WAITING]
        lanes.counters[WAITING] += 1
        lanes.ledger[PATH, lane], lanes.ledger[BEGAN, lane] = path, tick
        lanes.ledger[MARK, lane] = 0
        for j in range(dimension):
            lanes.x[j, lane] = job.x0[path, j]
        lanes.eps[lane] = job.eps[path]
        for j in range(3):
            lanes.generators[j, lane] = _splitmix(job.key, 3 * job.streams[path] + j)
        _update_norms(lanes, dimension, lane, lane + 1)
        if _goes_on(job, out, lanes, lane, tick):
            return True
    return False


@inlined
def _splitmix(key: int, index: int) -> Any:
    """Word `index` of the SplitMix64 sequence that starts at `key`."""
    z = np.uint64(key) + np.uint64(index + 1) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@inlined
def _move(lanes: Lanes, source: int, target: int, width: int, ahead: int) -> None:
    lanes.flags[source] = False
    for j in range(len(lanes.ledger)):
        lanes.ledger[j, target] = lanes.ledger[j, source]
    for j in range(len(lanes.generators)):
        lanes.generators[j, target] = lanes.generators[j, source]
    lanes.eps[target] = lanes.eps[source]
    for j in range(len(lanes.x)):
        lanes.x[j, target] = lanes.x[j, source]
        for k in range(ahead):
            lanes.xi[j, k * width + target] = lanes.xi[j, k * width + source]


def _array(dtype: Any, axes: int, broadcast: bool = False) -> Any:
    return types.Array(dtype, axes, "A" if broadcast else "C", readonly=broadcast)


_F, _I, _B = types.float64, types.int64, types.boolean
_PER_PATH = [
    _array(kind, axes, broadcast=True) for kind, axes in ((_F, 2), (_F, 1), (_I, 1), (_I, 1))
]
_SHARED = [_array(_I, 1), _array(_F, 3), _array(_F, 1), _array(_F, 1), _I, _I, _F, _F]
ADVANCE = _B(
    address_of(DRAW),
    address_of(GRADIENT),
    types.NamedTuple([*_PER_PATH, *_SHARED], Inputs),
    types.NamedTuple([_array(*a) for a in ((_F, 2), (_I, 1), (_B, 1), (_B, 1), (_F, 3))], Outputs),
    typeof(empty_lanes(1)),
    _I,
)
