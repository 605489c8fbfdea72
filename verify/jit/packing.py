"""The parameters of a user's function, packed into one record that compiled code reads.

Their types and shapes, the record's layout, are compiled in. Their values are not.
"""

from collections.abc import Sequence
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model
from numpy.typing import ArrayLike, NDArray

from verify.common.arrays import Numeric
from verify.common.errors import require
from verify.jit.annotations import Context, Lowering, Signature, TypingContext, Values
from verify.jit.compiling import aligned_zeros
from verify.jit.views import array_at

Layout = np.dtype[np.void]
_PADDING = "padding"  # NumPy cannot view an empty record as floats


def pack(parameters: Sequence[ArrayLike]) -> NDArray[np.void]:
    """One record that holds a copy of these numbers, tuples and arrays."""
    arrays = [_numbers(index, parameter) for index, parameter in enumerate(parameters)]
    fields = [
        (
            f"{'tuple' if isinstance(parameter, tuple) and array.ndim == 1 else 'plain'}{index}",
            "f8" if array.dtype.kind == "f" else "i8",
            array.shape,
        )
        for index, (parameter, array) in enumerate(zip(parameters, arrays, strict=True))
    ]
    layout = np.dtype([*fields, (_PADDING, "f8")])
    record = aligned_zeros((layout.itemsize // 8,)).view(layout)
    record[0] = (*arrays, 0.0)
    return record


def _numbers(index: int, parameter: ArrayLike) -> Numeric:
    array = np.asarray(parameter)
    numeric = array.dtype.kind in "biuf" and array.size > 0 and not np.isnan(array).any()
    rule = "it must be a number, or a tuple or array of numbers, with no NaN"
    require(numeric, f"parameters[{index}]", parameter, rule, "pass numbers")
    return array


def unpack(record: NDArray[np.void]) -> list[object]:
    """The parameters again, for a call in Python."""
    values = {name: record[name][0].copy() for name in _names(record.dtype)}
    return [tuple(value) if _is_tuple(name) else value for name, value in values.items()]


def parameter_shapes(layout: Layout) -> list[tuple[int, ...]]:
    """The shape of each parameter."""
    return [layout[name].shape for name in _names(layout)]


def _names(layout: Layout) -> list[str]:
    return [name for name in layout.names or () if name != _PADDING]


def _is_tuple(name: str) -> bool:
    return name.startswith("tuple")


class _FixedArray(types.Array):  # type: ignore[misc]
    """A read-only array whose shape is part of its type."""

    def __init__(self, number: types.Type, shape: tuple[int, ...]) -> None:
        self.shape = shape
        name = f"readonly array({number}, shape {shape})"
        super().__init__(number, len(shape), "C", readonly=True, name=name)

    @property
    def key(self) -> tuple[types.Type, tuple[int, ...]]:
        return self.dtype, self.shape


register_model(_FixedArray)(models.ArrayModel)


def parameter_types(layout: Layout) -> list[types.Type]:
    """Numba's type for each parameter."""

    def type_of(name: str) -> types.Type:
        number, shape = numba.from_dtype(layout[name].base), layout[name].shape
        if _is_tuple(name):
            return types.UniTuple(number, *shape)
        return _FixedArray(number, shape) if shape else number

    return [type_of(name) for name in _names(layout)]


def read_parameters(
    context: Context, builder: ir.IRBuilder, layout: Layout, record: ir.Value
) -> Values:
    """The LLVM value of each parameter, from a pointer to the record."""

    fields: Any = layout.fields

    def read(name: str, kind: types.Type) -> ir.Value:
        place = builder.gep(record, [cgutils.intp_t(fields[name][1] // 8)])
        if isinstance(kind, _FixedArray):
            return array_at(context, builder, kind, place, kind.shape)
        return builder.load(builder.bitcast(place, context.get_data_type(kind).as_pointer()))

    return list(map(read, _names(layout), parameter_types(layout), strict=True))


@intrinsic(prefer_literal=True)  # type: ignore[untyped-decorator]
def mark_noalias(_: TypingContext, size: types.Type) -> Lowering:
    """Promise that the caller's pointers do not overlap, and that the first is to a record of
    `size` bytes. LLVM can then keep values in registers.
    """

    def emit(
        context: Context, builder: ir.IRBuilder, _signature: Signature, _arguments: Values
    ) -> None:
        arguments = context.call_conv.get_arguments(builder.function)
        record = arguments[0].attributes
        record.dereferenceable, record.align = size.literal_value, 8
        for argument in arguments:
            if argument.type.is_pointer:
                argument.add_attribute("noalias")

    return types.void(size), emit
