"""How the package compiles with Numba.

Numba's disk cache does not notice a change to a callee in another file. So a cached function
calls only code in its own file, and reaches everything else through a function pointer. The
exception is LANES, which is compiled in: after changing it, delete the `__pycache__` folders.
"""

import functools
import math
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from filelock import FileLock
from numba import types
from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])

WORDS = types.CPointer(types.uint64)
FLOATS = types.CPointer(types.float64)
# (random words, the law's table, dimension, lanes, noise out)
DRAW = types.void(WORDS, FLOATS, types.intp, types.intp, FLOATS)
# (positions, packed parameters, lanes, gradient out) -> whether it went well
GRADIENT = types.intp(FLOATS, FLOATS, types.intp, FLOATS)
GRADIENT_FAILED = "the gradient raised an error or had the wrong length; call it in Python to see"
# Coordinate j of lane i is at j * LANES + i. The working set of 256 lanes fits the L1 cache.
LANES = 256
# Nothing here allocates, and counting references to arrays would cost more than a step.
_OPTIONS = {"error_model": "numpy", "_nrt": False}


def inlined(function: F) -> F:
    """A helper for the compiled functions of its own file."""
    return cast(F, numba.njit(forceinline=True, **_OPTIONS)(function))


def aligned_zeros(shape: tuple[int, ...], dtype: Any = np.float64) -> NDArray[Any]:
    """An array of 8-byte items on a cache line, so that no vector load straddles two."""
    size = math.prod(shape)
    buffer = np.zeros(size + 8, dtype)
    start = -buffer.ctypes.data % 64 // 8
    return buffer[start : start + size].reshape(shape)


def address_of(signature: Any) -> Any:
    """The type of an argument that is a function's `.address`.

    Passing the function itself would run Python code in Numba, which turns Ctrl-C into a TypeError.
    """
    return types.ExternalFunctionPointer(signature, get_pointer=int)


@functools.cache
def pointer_to(function: Callable[..., Any], signature: Any) -> Any:
    with _cache_lock():
        return numba.cfunc(signature, cache=True, error_model="numpy")(function)


@functools.cache
def compiled(function: Callable[..., Any], signature: Any) -> Any:
    """The function for this one signature. Calls skip dispatch, so the types must be right."""
    with _cache_lock():
        dispatcher = numba.njit(signature, cache=True, nogil=True, **_OPTIONS)(function)
    return dispatcher.get_overload(signature)


def _cache_lock() -> FileLock:
    """Numba's cache has no lock of its own, and parallel workers fill it at the same time."""
    return FileLock(Path(tempfile.gettempdir()) / f"sgd-verify-{Path.home().name}.lock")
