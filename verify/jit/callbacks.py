"""A user's compiled function behind one C signature, whatever it takes and returns.

So a loop can be written and compiled once for all functions. It is given a constant pointer to
one, which LLVM then inlines.
"""

import inspect
from collections.abc import Callable
from typing import NamedTuple, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.cpython.listobj import ListInstance
from numba.extending import intrinsic

from verify.jit.annotations import (
    Callback,
    Context,
    Dispatcher,
    Lowering,
    Signature,
    TypingContext,
    Values,
)
from verify.jit.compiling import FLOATS, address_of
from verify.jit.packing import Layout, parameter_types, read_parameters
from verify.jit.views import array_at

# That of `annotations.Callback`.
_SIGNATURE = types.boolean(FLOATS, FLOATS, types.int64, FLOATS, FLOATS)
CALLBACK = address_of(_SIGNATURE)
_REAL = (types.Float, types.Integer, types.Boolean)


class Input(NamedTuple):
    """How one of x, k and xi reaches a function: as a number, or as a new array of this size."""

    size: int | None = None
    whole: bool = False

    @property
    def type(self) -> types.Type:
        """Numba's type for it."""
        number = types.int64 if self.whole else types.float64
        return number if self.size is None else types.Array(number, 1, "C")


def callback(
    function: Dispatcher, inputs: tuple[Input, ...], layout: Layout, results: int
) -> Callable[[], Callback]:
    """A compiled function of no arguments that gives a CALLBACK for this one."""
    kinds = (*(each.type for each in inputs), *parameter_types(layout))

    def emit(
        context: Context, outer: ir.IRBuilder, _signature: Signature, _arguments: Values
    ) -> ir.Value:
        shape = context.get_function_pointer_type(CALLBACK).pointee
        wrapper = ir.Function(outer.module, shape, outer.module.get_unique_name("callback"))
        wrapper.linkage = "internal"
        wrapper.attributes.add("alwaysinline")
        builder = ir.IRBuilder(wrapper.append_basic_block())
        packed, *given, out = wrapper.args
        values = [_read(context, builder, *each) for each in zip(inputs, given, strict=False)]
        values += read_parameters(context, builder, layout, packed)
        status, kind, result = _call(context, builder, function, kinds, values)
        with cgutils.if_unlikely(builder, status.is_error):
            builder.ret(cgutils.false_bit)
        fitted = _write(context, builder, kind, result, out, results)
        context.nrt.decref(builder, kind, result)
        builder.ret(fitted)
        return wrapper

    return cast(Callable[[], Callback], intrinsic(lambda _: (CALLBACK(), emit)))


@intrinsic  # type: ignore[untyped-decorator]
def no_callback(_: TypingContext) -> Lowering:
    """A null CALLBACK, for a loop that will not call it."""
    return CALLBACK(), lambda context, *_: context.get_constant_null(CALLBACK)


def _read(context: Context, builder: ir.IRBuilder, wanted: Input, given: ir.Value) -> ir.Value:
    if wanted.size is None:
        return builder.load(given) if given.type.is_pointer else given
    data = cgutils.alloca_once(builder, context.get_data_type(wanted.type.dtype), wanted.size or 1)
    with cgutils.for_range(builder, cgutils.intp_t(wanted.size)) as loop:
        item = builder.load(builder.gep(given, [loop.index]))
        if wanted.whole:  # AVX2 converts to 32 bits in bulk, and LLVM sees that it is not negative
            item = builder.zext(builder.fptosi(item, ir.IntType(32)), ir.IntType(64))
        builder.store(item, builder.gep(data, [loop.index]))
    return array_at(context, builder, wanted.type, data, (wanted.size,))


def _call(
    context: Context,
    builder: ir.IRBuilder,
    function: Dispatcher,
    kinds: tuple[types.Type, ...],
    values: Values,
) -> tuple[ir.Value, types.Type, ir.Value]:
    """The status, and the type and value of the result. The function may have defaults or *args."""
    signature = context.typing_context.resolve_function_type(types.Dispatcher(function), kinds, {})
    bound = inspect.signature(function.py_func).bind(*values)
    bound.apply_defaults()

    def folded(kind: types.Type, value: ir.Value) -> ir.Value:
        if isinstance(kind, types.Omitted):
            return context.get_constant_null(kind)
        return context.make_tuple(builder, kind, value) if isinstance(value, tuple) else value

    arguments = list(map(folded, signature.args, bound.arguments.values(), strict=True))
    compiled = function.overloads[signature.args]
    context.add_linking_libs([compiled.library])
    status, result = context.call_internal_no_propagate(
        builder, compiled.fndesc, signature, arguments
    )
    return status, signature.return_type, result


def _write(
    context: Context,
    builder: ir.IRBuilder,
    kind: types.Type,
    result: ir.Value,
    out: ir.Value,
    size: int,
) -> ir.Value:
    """Store a number, a tuple, an array or a list of `size` real numbers, and say if it was one."""

    def store(j: ir.Value, item: ir.Value, of_kind: types.Type) -> None:
        builder.store(context.cast(builder, item, of_kind, types.float64), builder.gep(out, [j]))

    if sequence := _as_sequence(context, builder, kind, result):
        length, item_at = sequence
        fits = builder.icmp_signed("==", length, cgutils.intp_t(size))
        with builder.if_then(fits, likely=True), cgutils.for_range(builder, length) as loop:
            store(loop.index, item_at(loop.index), kind.dtype)
        return fits
    is_tuple = isinstance(kind, types.BaseTuple)
    kinds = list(kind) if is_tuple else [kind]
    if len(kinds) != size or not all(isinstance(each, _REAL) for each in kinds):
        return cgutils.false_bit
    for j, item in enumerate(cgutils.unpack_tuple(builder, result) if is_tuple else [result]):
        store(cgutils.intp_t(j), item, kinds[j])
    return cgutils.true_bit


def _as_sequence(
    context: Context, builder: ir.IRBuilder, kind: types.Type, value: ir.Value
) -> tuple[ir.Value, Callable[[ir.Value], ir.Value]] | None:
    """The length of a flat array or list of real numbers, and a reader of its items."""
    if isinstance(kind, types.List) and isinstance(kind.dtype, _REAL):
        items = ListInstance(context, builder, kind, value)
        return items.size, items.getitem
    if isinstance(kind, types.Array) and kind.ndim == 1 and isinstance(kind.dtype, _REAL):
        array = context.make_array(kind)(context, builder, value)

        def item_at(j: ir.Value) -> ir.Value:
            place = cgutils.get_item_pointer(context, builder, kind, array, [j])
            return context.unpack_value(builder, kind.dtype, place)

        return array.nitems, item_at
    return None
