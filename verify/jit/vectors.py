"""Several 64-bit words as one value in compiled code, with +, ^, |, << and >>.

LLVM vectorises only an innermost loop over plain numbers. With vectors that loop can run over
time, so that a generator's state stays in registers, or do two jobs at once.
A whole number stands for a vector of its copies, except to the left of an operator.
"""

import operator
from collections.abc import Callable

from llvmlite import ir
from numba import types
from numba.core.datamodel import DataModelManager
from numba.extending import intrinsic, models, overload, register_model

from verify.jit.annotations import Context, Lowering, Signature, TypingContext, Values
from verify.jit.vector_math import has_feature

# Two registers, so that one works while the other waits. More would spill a generator's state.
WIDTH = 16 if has_feature("avx512f") else 8
_WORDS = ir.VectorType(ir.IntType(64), WIDTH)


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("Vector")


@register_model(_Vector)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: DataModelManager, kind: types.Type) -> None:
        super().__init__(manager, kind, _WORDS)


VECTOR = _Vector()


@intrinsic  # type: ignore[untyped-decorator]
def load(_: TypingContext, pointer: types.Type, first: types.Type) -> Lowering:
    """The vector at pointer[first:]."""

    def emit(
        _context: Context, builder: ir.IRBuilder, _signature: Signature, arguments: Values
    ) -> ir.Value:
        return builder.load(_place(builder, *arguments), align=8)

    return VECTOR(_pointer(pointer), first), emit


@intrinsic  # type: ignore[untyped-decorator]
def store(_: TypingContext, pointer: types.Type, first: types.Type, vector: types.Type) -> Lowering:
    """Write the vector at pointer[first:]."""

    def emit(
        _context: Context, builder: ir.IRBuilder, _signature: Signature, arguments: Values
    ) -> None:
        builder.store(arguments[2], _place(builder, *arguments[:2]), align=8)

    return types.void(_pointer(pointer), first, vector), emit


@intrinsic  # type: ignore[untyped-decorator]
def if_below(
    _: TypingContext, value: types.Type, limit: types.Type, then: types.Type, otherwise: types.Type
) -> Lowering:
    """Word by word, `then` where value < limit as unsigned numbers, and else `otherwise`."""

    def emit(
        _context: Context, builder: ir.IRBuilder, _signature: Signature, arguments: Values
    ) -> ir.Value:
        vectors = [spread(builder, argument) for argument in arguments]
        return builder.select(builder.icmp_unsigned("<", *vectors[:2]), *vectors[2:])

    return VECTOR(value, limit, then, otherwise), emit


@intrinsic  # type: ignore[untyped-decorator]
def float_bits(_: TypingContext, vector: types.Type) -> Lowering:
    """The bits of the float nearest to each word."""

    def emit(
        _context: Context, builder: ir.IRBuilder, _signature: Signature, arguments: Values
    ) -> ir.Value:
        floats = builder.uitofp(arguments[0], ir.VectorType(ir.DoubleType(), WIDTH))
        return builder.bitcast(floats, _WORDS)

    return VECTOR(vector), emit


def _pointer(kind: types.Type) -> types.Type:
    """An array's `.ctypes` will do for a pointer."""
    return types.CPointer(kind.dtype)


def _place(builder: ir.IRBuilder, pointer: ir.Value, first: ir.Value) -> ir.Value:
    return builder.bitcast(builder.gep(pointer, [first]), _WORDS.as_pointer())


def spread(builder: ir.IRBuilder, value: ir.Value, kind: ir.VectorType = _WORDS) -> ir.Value:
    """An LLVM value as a vector of this kind."""
    if value.type == kind:
        return value
    lone = builder.insert_element(kind(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(lone, lone, ir.VectorType(ir.IntType(32), kind.count)(None))


def _define(function: Callable[..., object], instruction: str) -> None:
    def emit(
        _context: Context, builder: ir.IRBuilder, _signature: Signature, arguments: Values
    ) -> ir.Value:
        return getattr(builder, instruction)(arguments[0], spread(builder, arguments[1]))

    apply = intrinsic(lambda _, a, b: (VECTOR(a, b), emit))
    overload(function)(lambda a, b: (lambda a, b: apply(a, b)) if a == VECTOR else None)


_define(operator.add, "add")
_define(operator.xor, "xor")
_define(operator.or_, "or_")
_define(operator.lshift, "shl")
_define(operator.rshift, "lshr")
