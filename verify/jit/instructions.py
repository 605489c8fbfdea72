"""Single instructions of LLVM that Python has no words for."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from verify.jit.annotations import Context, Lowering, Signature, TypingContext, Values


def pointer_maker(kind: types.Type) -> Callable[[int], Any]:
    """A compiled function from an address to a pointer of this type."""

    def emit(
        context: Context, builder: ir.IRBuilder, _signature: Signature, arguments: Values
    ) -> ir.Value:
        return builder.inttoptr(arguments[0], context.get_value_type(kind))

    return cast(Callable[[int], Any], intrinsic(lambda _, address: (kind(types.intp), emit)))


@intrinsic  # type: ignore[untyped-decorator]
def below(_: TypingContext, limit: types.Type, word: types.Type) -> Lowering:
    """A random word as a whole number below the limit: the high half of their product."""

    def emit(
        _context: Context, builder: ir.IRBuilder, _signature: Signature, arguments: Values
    ) -> ir.Value:
        wide = ir.IntType(128)
        product = builder.mul(*(builder.zext(each, wide) for each in arguments))
        return builder.trunc(builder.lshr(product, wide(64)), ir.IntType(64))

    return types.uint64(types.uint64, types.uint64), emit


@intrinsic  # type: ignore[untyped-decorator]
def multiply_add(_: TypingContext, a: types.Type, b: types.Type, c: types.Type) -> Lowering:
    """a * b + c with one rounding, so the same on every processor. Numba lacks `math.fma`."""

    def emit(
        _context: Context, builder: ir.IRBuilder, _signature: Signature, arguments: Values
    ) -> ir.Value:
        return builder.fma(*arguments)

    return types.float64(types.float64, types.float64, types.float64), emit


@intrinsic  # type: ignore[untyped-decorator]
def likely(_: TypingContext, condition: types.Type) -> Lowering:
    """The condition. LLVM vectorises costly code only if it expects that code to run."""

    def emit(
        _context: Context, builder: ir.IRBuilder, _signature: Signature, arguments: Values
    ) -> ir.Value:
        bit = ir.IntType(1)
        shape = ir.FunctionType(bit, [bit, bit])
        expect = builder.module.declare_intrinsic("llvm.expect", [bit], shape)
        return builder.call(expect, [arguments[0], bit(1)])

    return types.boolean(types.boolean), emit
