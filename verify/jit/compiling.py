"""How the package compiles with Numba.

What depends on a noise or a landscape is reached through a function pointer, so that the rest
compiles once and is kept on disk.
"""

import ctypes
import functools
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from types import FunctionType
from typing import Any, cast

import numba
import numpy as np
from filelock import FileLock
from numba import types
from numpy.typing import DTypeLike, NDArray

from verify.jit.annotations import CFunction, Dispatcher, Signature
from verify.jit.source import simulator_digest

WORDS = types.CPointer(types.uint64)
FLOATS = types.CPointer(types.float64)
INTEGERS = types.CPointer(types.int64)
CORES: int = numba.config.NUMBA_NUM_THREADS  # those that this process may use
type_of = numba.typeof
# (random words, the law's table, dimension, count, noise out). Coordinate j of draw i is at
# j * count + i, and the count is a multiple of `vectors.WIDTH`.
DRAW = types.void(WORDS, FLOATS, types.intp, types.intp, FLOATS)
INLINE = {"forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
# Nothing here allocates, and counting references to arrays would cost more than a step.
_OPTIONS = {"error_model": "numpy", "_nrt": False}


def inlined[F: Callable[..., object]](function: F) -> F:
    """A helper that only compiled code calls."""
    return cast(F, numba.njit(**INLINE, **_OPTIONS)(function))


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike = np.float64) -> NDArray[Any]:
    """An array of 8-byte items on a cache line, so that no vector load straddles two."""
    size = math.prod(shape)
    buffer = np.zeros(size + 8, dtype)
    start = -ctypes.addressof(ctypes.c_char.from_buffer(buffer.data)) % 64 // 8
    return buffer[start : start + size].reshape(shape)


def address_of(signature: Signature) -> types.Type:
    """The type of an argument that is a function's `.address`.

    Passing the function itself would run Python code in Numba, which turns Ctrl-C into a TypeError.
    """
    return types.ExternalFunctionPointer(signature, get_pointer=int)


@functools.cache
def pointer_to(function: Callable[..., object], signature: Signature) -> CFunction:
    """The function as a C function, with its `.address`."""
    with _disk_cache(function) as cache:
        decorate = numba.cfunc(signature, cache=cache, error_model="numpy")
        return cast(CFunction, decorate(_stamped(function)))


@functools.cache
def compiled(function: Callable[..., object], signature: Signature) -> Callable[..., Any]:
    """The function for this one signature. Calls skip dispatch, so the types must be right."""
    return cached_dispatcher(function, signature, nogil=True).get_overload(signature)


def compiled_if_enabled(
    function: Callable[..., object], signature: Signature
) -> Callable[..., Any]:
    """For a function that also runs as Python, which it does under NUMBA_DISABLE_JIT."""
    return function if numba.config.DISABLE_JIT else compiled(function, signature)


def cached_dispatcher(
    function: Callable[..., object], signature: Signature, **options: object
) -> Dispatcher:
    """The function compiled for this signature, from the disk if it is there."""
    with _disk_cache(function) as cache:
        decorate = numba.njit(signature, cache=cache, **_OPTIONS, **options)
        return cast(Dispatcher, decorate(_stamped(function)))


def require_jit() -> None:
    """Parts of the simulator exist only as machine code."""
    if numba.config.DISABLE_JIT:
        raise RuntimeError(
            "NUMBA_DISABLE_JIT is set, and simulations and draws of noise run only as compiled "
            "code; unset it. To debug a gradient or a rule, call it in Python"
        )


def _stamped(function: Callable[..., object]) -> Callable[..., Any]:
    """A copy named after the source that it may call: Numba's cache watches only its own file."""
    copy = FunctionType(function.__code__, function.__globals__)
    copy.__qualname__ += f"_{simulator_digest()}"
    return copy


@contextmanager
def _disk_cache(function: Callable[..., object]) -> Iterator[bool]:
    """Say whether Numba has a folder for this function's code, and hold the lock on that folder.

    Numba has no lock of its own, and parallel workers fill the cache at the same time.
    """
    require_jit()
    try:
        folder = Path(numba.njit(cache=True)(function).stats.cache_path)
    except RuntimeError:  # no folder is writable, so each process compiles for itself
        folder = None
    with FileLock(folder / "sgd-verify.lock", mode=0o666) if folder else nullcontext():
        yield folder is not None
