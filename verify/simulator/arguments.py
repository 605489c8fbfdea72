"""Checking the arguments of a simulation, and putting them in the form that the kernel reads."""

import math
import sys
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from verify.common.arrays import Floats, Integers, Numeric
from verify.common.errors import require
from verify.noises import Given
from verify.simulator.job import Inputs
from verify.simulator.sources import Source

MAX_PATHS = 10**8
MAX_STEPS = 10**12
MAX_NUMBERS = 5 * 10**8  # in the result: 4 GB
_OWN_STREAMS: Integers = np.broadcast_to(np.int64(0), 0)


def require_each(
    name: str, array: Numeric, valid: NDArray[np.bool_], rule: str, remedy: str
) -> None:
    """Refuse the first entry that is not valid."""
    if not valid.all():
        require(False, name, array.flat[np.argmin(valid)], rule, remedy)


def numbers(name: str, given: ArrayLike) -> Numeric:
    """An array of real numbers."""
    array = np.asarray(given)
    require(array.dtype.kind in "iuf", name, given, "it must be numeric", "pass a number")
    return array


def finite_starts(name: str, given: ArrayLike) -> Floats:
    """An array of finite floats."""
    if isinstance(given, float) and math.isfinite(given):  # the usual case needs no array checks
        return np.array(given)
    starts = numbers(name, given).astype(float, copy=False)
    require_each(name, starts, np.isfinite(starts), "it must be finite", "start at a number")
    return starts


def per_path(name: str, array: Numeric, paths: int, *each: int) -> Numeric:
    """An entry of shape `each` for every path."""
    if array.shape not in {(), each, (1, *each), (paths, *each)}:
        rule = f"it must be one value or one per path, of shape {each} or {(paths, *each)}"
        require(False, f"{name}.shape", array.shape, rule, "set paths= to match")
    if array.ndim == 0 and not each:
        return repeated(array, paths)
    return np.broadcast_to(array, (paths, *each))


def repeated(number: Numeric, paths: int) -> Numeric:
    """As `np.broadcast_to` for a single number, in a tenth of its time."""
    return np.ndarray((paths,), number.dtype, number, 0, (0,))


def counts(name: str, given: ArrayLike) -> Integers:
    """An array of whole numbers from 0 to MAX_STEPS."""
    if type(given) is int and 0 <= given <= MAX_STEPS:  # the usual case, ten times faster
        return np.array(given, np.int64)
    array = numbers(name, float(given) if type(given) is int and given > MAX_STEPS else given)
    valid = (array >= 0) & (array <= MAX_STEPS) & (array == np.floor(array))
    rule = f"it must be a whole number from 0 to {MAX_STEPS:,}"
    require_each(name, array, valid, rule, "round it, and keep it in that range")
    return array.astype(np.int64, copy=False)


def stream_numbers(streams: ArrayLike | None, sources: Sequence[Source], paths: int) -> Integers:
    """Empty if each path has its own."""
    origins = (source.origin for source in sources)
    if streams is None and not all(isinstance(o, Given) and len(o.sequences) == 1 for o in origins):
        return _OWN_STREAMS
    return per_path("streams", counts("streams", 0 if streams is None else streams), paths)


def count_marks(record: ArrayLike) -> int:
    """How many steps are to be recorded, without spelling out a range."""
    return len(record) if isinstance(record, (range, tuple)) else int(np.size(record))


def marks(record: ArrayLike, numbers_per_mark: int) -> Integers:
    """The steps at which to record."""
    count = count_marks(record)
    size, rule = numbers_per_mark * (1 + count), f"a result may hold {MAX_NUMBERS:,} positions"
    require(size <= MAX_NUMBERS, "paths * dimension * records", size, rule, "run it in parts")
    if not count:
        return np.zeros(0, np.int64)
    steps = np.array(counts("record", record), ndmin=1)
    in_order = steps.ndim == 1 and (steps[:-1] <= steps[1:]).all()
    require(in_order, "record", record, "it must list steps in increasing order", "sort it")
    return steps


def window(stop_outside: tuple[float, float] | None, dimension: int) -> tuple[float, float]:
    """Its ends are kept finite, so that an overflow always stops a path."""
    largest = sys.float_info.max
    if stop_outside is None:
        return -largest, largest
    ends = np.asarray(stop_outside, float)
    valid = ends.shape == (2,) and ends[0] <= ends[1]
    rule = "it must be (low, high) with low <= high"
    require(valid, "stop_outside", stop_outside, rule, "use one such as (-1.0, 1.0)")
    if dimension > 1:  # the kernel saves a root by bounding the square of the norm
        ends = np.sign(ends) * [_square(float(ends[0]), 0.0), _square(float(ends[1]), math.inf)]
    return max(float(ends[0]), -largest), min(float(ends[1]), largest)


def _square(end: float, outwards: float) -> float:
    """Several floats have the root `end`. Take the outermost, so that the edge stays inside."""
    square = end * end
    while 0 < square < math.inf and math.sqrt(math.nextafter(square, outwards)) == end:
        square = math.nextafter(square, outwards)
    return max(square, math.ulp(0))


def require_enough(inputs: Inputs, sources: Sequence[Source]) -> None:
    """There must be steps for every record, and given noise for every step."""
    if len(inputs.record):
        last, rule = inputs.record[-1], "no path runs that long"
        require(last <= inputs.steps.max(), "record[-1]", last, rule, "raise steps=, or drop it")
    for origin, draws in sources:
        if isinstance(origin, Given):
            streams, steps, dimension = shape = origin.sequences.shape
            used = int(inputs.streams.max()) + 1 if len(inputs.streams) else len(inputs.x0)
            needed = (1 if streams == 1 else used, int(inputs.steps.max()), draws)
            enough = streams >= needed[0] and steps >= needed[1] and dimension == draws
            rule = f"these paths need (streams, steps, dimension) = {needed}"
            require(enough, "the given noise's shape", shape, rule, "give that much")
