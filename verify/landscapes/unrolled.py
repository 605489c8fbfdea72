"""Loops of a known length, written out in full. LLVM would stop doing so at about ten turns,
and could then no longer work on several paths at once.
"""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


@intrinsic  # type: ignore[untyped-decorator]
def by_piece(_: Any, x: Any, knots: Any, values: Any) -> Any:
    """values[0] below the first knot, and values[k + 1] from knots[k] on. Both are tuples."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        x, knots, values = arguments
        chosen, *later = cgutils.unpack_tuple(builder, values)
        for knot, value in zip(cgutils.unpack_tuple(builder, knots), later, strict=True):
            chosen = builder.select(builder.fcmp_ordered(">=", x, knot), value, chosen)
        return chosen

    return types.float64(x, knots, values), emit


@intrinsic  # type: ignore[untyped-decorator]
def product(_: Any, matrix: Any, vector: Any) -> Any:
    """A square parameter times a vector, as a tuple. The rows are written out."""
    size = matrix.shape[0]

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def read(which: int, *index: Any) -> Any:
            kind = signature.args[which]
            array = context.make_array(kind)(context, builder, arguments[which])
            return builder.load(cgutils.get_item_pointer(context, builder, kind, array, index))

        zero = context.get_constant(types.float64, 0.0)
        totals = [cgutils.alloca_once_value(builder, zero) for _ in range(size)]
        with cgutils.for_range(builder, cgutils.intp_t(size)) as column:
            for row, total in enumerate(totals):
                term = builder.fmul(
                    read(0, cgutils.intp_t(row), column.index), read(1, column.index)
                )
                builder.store(builder.fadd(builder.load(total), term), total)
        return cgutils.pack_array(builder, [builder.load(total) for total in totals])

    return types.UniTuple(types.float64, size)(matrix, vector), emit
