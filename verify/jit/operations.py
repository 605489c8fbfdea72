"""Compiling a formula in one variable from its operations, with no source text."""

from collections.abc import Callable
from dataclasses import dataclass

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from verify.jit.annotations import Context, Signature, Values

type Emitted = ir.Value  # a float in the code that is being compiled


@dataclass(frozen=True)
class Emitter:
    """Each method emits one operation on floats, and returns its value for later ones to use."""

    x: ir.Value
    _context: Context
    _builder: ir.IRBuilder

    def constant(self, number: float) -> ir.Value:
        """This number."""
        return self.x.type(number)

    def apply(self, function: Callable[..., object], *operands: ir.Value) -> ir.Value:
        """A function of NumPy's, such as `np.add`, at these operands."""
        signature = types.float64(*[types.float64] * len(operands))
        return self._context.get_function(function, signature)(self._builder, operands)

    def choose(self, test: ir.Value, if_not_negative: ir.Value, otherwise: ir.Value) -> ir.Value:
        """One of two values, by the sign of the first."""
        not_negative = self._builder.fcmp_ordered(">=", test, self.constant(0))
        return self._builder.select(not_negative, if_not_negative, otherwise)


def formula(build: Callable[[Emitter], ir.Value]) -> Callable[[float], float]:
    """The function of x that `build` emits. Only compiled code can call it."""

    def emit(
        context: Context, builder: ir.IRBuilder, _signature: Signature, arguments: Values
    ) -> ir.Value:
        return build(Emitter(arguments[0], context, builder))

    value = intrinsic(lambda _, x: (types.float64(types.float64), emit))
    return lambda x: value(x)
