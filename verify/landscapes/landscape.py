"""A loss, known by its gradient, and how that gradient is compiled."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numba
import numpy as np
from numba import carray, types
from numba.core import cgutils
from numba.core.errors import NumbaError
from numba.extending import intrinsic
from numpy.typing import ArrayLike, NDArray

from verify.compiling import GRADIENT, GRADIENT_FAILED, LANES, address_of, compiled
from verify.errors import require, require_count

MAX_DIMENSION = 1000


@dataclass(frozen=True, eq=False)
class Landscape:
    function: Callable[..., Any]
    parameters: NDArray[np.void]  # one record; its dtype, and not its values, is compiled in
    dimension: int = 1

    @property
    def pointer(self) -> Any:
        """The gradient of a block of lanes, with the signature `compiling.GRADIENT`."""
        return _compile(self.function, self.parameters.dtype, self.dimension)

    @property
    def packed(self) -> NDArray[np.float64]:
        return self.parameters.view(np.float64)

    def gradient(self, x: ArrayLike) -> Any:
        """The gradient at each x; in d dimensions the last axis of x holds the coordinates."""
        points = np.asarray(x, float).reshape(-1, self.dimension)
        padded = np.resize(points, (-(-len(points) // LANES), LANES, self.dimension))
        blocks = np.ascontiguousarray(padded.transpose(0, 2, 1))
        out = np.empty_like(blocks)
        compiled(_evaluate_blocks, _EVALUATE_BLOCKS)(self.pointer.address, self.packed, blocks, out)
        return out.transpose(0, 2, 1).ravel()[: points.size].reshape(np.shape(x))[()]


def from_gradient(fn: Callable[..., Any], *parameters: ArrayLike, dimension: int = 1) -> Landscape:
    """The landscape with gradient `fn(x, *parameters)`, for any `fn` that Numba can compile.

    Parameters are numbers, tuples or arrays; loops over a tuple are unrolled, and so faster.
    New values do not recompile; a new type or shape does.
    In more than one dimension x is an array, and `fn` returns a tuple (fastest) or an array.
    """
    require(
        callable(fn), "fn", fn, "it must be a function", "pass the gradient, fn(x, *parameters)"
    )
    fields = [_field(index, parameter) for index, parameter in enumerate(parameters)]
    record = np.array([(*map(np.asarray, parameters), 0.0)], dtype=[*fields, ("never_empty", "f8")])
    dimension = require_count("dimension", dimension, 1, MAX_DIMENSION)
    return Landscape(getattr(fn, "py_func", fn), record, dimension)


def _field(index: int, parameter: ArrayLike) -> tuple[str, str, tuple[int, ...]]:
    array = np.asarray(parameter)
    numeric = array.dtype.kind in "biuf" and array.size > 0 and not np.isnan(array).any()
    rule = "it must be a number, or a tuple or array of numbers, with no NaN"
    require(numeric, f"parameters[{index}]", parameter, rule, "pass numbers")
    kind = "tuple" if isinstance(parameter, tuple) and array.ndim == 1 else "plain"
    return f"{kind}{index}", "f8" if array.dtype.kind == "f" else "i8", array.shape


@functools.lru_cache(maxsize=256)
def _compile(function: Callable[..., Any], dtype: np.dtype[np.void], dimension: int) -> Any:
    gradient = numba.njit(forceinline=True, error_model="numpy")(function)
    unpack = _unpacker(numba.from_dtype(dtype))

    def on_the_line(x: Any, packed: Any, lanes: int, out: Any) -> bool:
        parameters = unpack(packed)
        for i in range(lanes):
            out[i] = gradient(x[i], *parameters)
        return True

    def in_space(x: Any, packed: Any, lanes: int, out: Any) -> bool:
        parameters, points = unpack(packed), carray(x, (dimension, LANES))
        for i in range(lanes):
            vector = gradient(points[:, i], *parameters)
            if len(vector) != dimension:
                return False
            for j in range(dimension):
                out[j * LANES + i] = vector[j]
        return True

    try:
        block = on_the_line if dimension == 1 else in_space
        return numba.cfunc(GRADIENT, error_model="numpy")(block)
    except NumbaError as error:
        raise ValueError(
            f"fn={function.__name__}: Numba cannot compile it as a gradient in {dimension} "
            f"dimension(s) with {len(dtype.names or ()) - 1} parameter(s); use only arithmetic, "
            f"math and NumPy in it, and return one number a coordinate. Numba said:\n{error}"
        ) from None


@functools.cache
def _unpacker(record: Any) -> Any:
    """A compiled function from a pointer to a record to the tuple of its parameters."""
    kinds = {
        name: types.UniTuple(field.type.dtype, *field.type.shape) if "tuple" in name else field.type
        for name, field in list(record.fields.items())[:-1]
    }
    fields = types.BaseTuple.from_types(list(kinds.values()))

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data = builder.bitcast(arguments[0], context.get_value_type(record))

        def read(name: str) -> Any:
            if isinstance(kinds[name], types.Array):
                return context.get_getattr(record, name)(context, builder, record, data, name)
            layout = context.get_data_type(kinds[name])
            return builder.load(
                cgutils.get_record_member(builder, data, record.offset(name), layout)
            )

        return context.make_tuple(builder, fields, [read(name) for name in kinds])

    return intrinsic(lambda _, pointer: (fields(pointer), emit))


def _evaluate_blocks(gradient: Any, packed: Any, blocks: Any, out: Any) -> None:
    for k in range(len(blocks)):
        if not gradient(blocks[k].ctypes, packed.ctypes, blocks.shape[2], out[k].ctypes):
            raise ValueError(GRADIENT_FAILED)


_EVALUATE_BLOCKS = types.void(
    address_of(GRADIENT),
    types.float64[::1],
    types.float64[:, :, ::1],
    types.float64[:, :, ::1],
)
