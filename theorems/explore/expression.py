"""A formula as a tree: its derivative, and its value in floats, in many digits or in machine code.

No source text is ever generated or run. The simulator's gradient is emitted straight from the tree.

SymPy 1.14 would change results. It gives a corner the mean of its two slopes, where the paper takes
the right-hand one, and simplifies sqrt(x)^4 past its domain. It also takes 14 s for the second
derivative of a minimum of 12 wells, and evaluates 9^9^9 exactly.
"""

import itertools
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import mpmath
import numpy as np
from numpy.typing import ArrayLike

from verify import landscapes
from verify.common.arrays import Floats
from verify.jit.operations import Emitted, Emitter, formula

# Enough to see a root of order 15 through the cancellation in a multiplied-out polynomial.
PRECISE = mpmath.MPContext()
PRECISE.dps = 220
type Precise = mpmath.mpf


@dataclass(frozen=True, eq=False)
class Node:
    """An operation on other nodes; or x, a named constant or an exact number."""

    name: str
    operands: tuple[Node, ...] = ()
    number: Fraction | None = None

    def __add__(self, other: Node) -> Node:
        if self.number == 0 or other.number == 0:
            return other if self.number == 0 else self
        return call("+", self, other)

    def __sub__(self, other: Node) -> Node:
        return self if other.number == 0 else call("-", self, other)

    def __neg__(self) -> Node:
        return ZERO - self

    def __mul__(self, other: Node) -> Node:
        if self.number == 0 or other.number == 1:
            return self
        return other if other.number == 0 or self.number == 1 else call("*", self, other)

    def __truediv__(self, other: Node) -> Node:
        if other.number:
            return self * constant(1 / other.number)
        return self if self.number == 0 else call("/", self, other)

    def __pow__(self, other: Node) -> Node:
        """Small whole powers become products, which are exact in sign and much faster."""
        n = other.number
        if n is None or n.denominator > 1 or abs(n) > 64:
            return call("^", self, other)
        if n < 0:
            return ONE / self**-other
        if n <= 1:
            return self if n else ONE
        half = self ** constant(n // 2)
        return half * half * self if n % 2 else half * half

    @cached_property
    def steps(self) -> list[Node]:
        """Every node of the tree once, operands first."""
        done: dict[Node, None] = {}
        pending = [self]
        while pending:
            if waiting := [each for each in pending[-1].operands if each not in done]:
                pending += waiting
            else:
                done[pending.pop()] = None
        return list(done)

    def fold[T](self, visit: Callable[..., T]) -> T:
        """`visit(node, *results of its operands)`, from the leaves up."""
        results: dict[Node, T] = {}
        for node in self.steps:
            results[node] = visit(node, *(results[each] for each in node.operands))
        return results[self]

    @cached_property
    def derivative(self) -> Node:
        """The derivative in x. At a corner it is that of one side."""
        return self.fold(_differentiate)

    def switches(self) -> Iterator[Node]:
        """Expressions that vanish wherever this one may fail to be smooth."""
        for node in self.steps:
            if node.name in ("abs", "sqrt", "cbrt", "log", "^"):
                yield node.operands[0]
            elif node.name == "/":
                yield node.operands[1]
            elif node.name == "choose":
                yield node.operands[0]

    def __call__(self, x: ArrayLike, perturbed_by: np.random.Generator | None = None) -> Floats:
        """The values in floating point; NaN where there is none.

        With `perturbed_by`, every step gets a random error 100 times as large as rounding's.
        """
        size = (31, *np.shape(x))  # the steps take these in turn
        errors = None if perturbed_by is None else perturbed_by.normal(1, 2e-14, size)

        def visit(node: Node, *operands: Floats) -> Floats:
            if not operands:
                return np.asarray(x if node is X else float(node.leaf), float)
            value: Floats = OPERATIONS[node.name].fast(*operands)
            if errors is None or np.ndim(value) == 0:
                return value
            error: Floats = errors[next(turns) % len(errors)]
            return value * error

        turns = itertools.count()
        with np.errstate(all="ignore"):
            return np.broadcast_to(self.fold(visit), np.shape(x))

    def precisely(self, x: Precise | float) -> Precise:
        """The value to `PRECISE.dps` digits; NaN if there is none."""

        def visit(node: Node, *operands: Precise) -> Precise:
            if not operands:
                return PRECISE.mpf(x) if node is X else node.leaf
            try:
                value = OPERATIONS[node.name].precise(*operands)
            except ArithmeticError, ValueError:
                return PRECISE.nan
            # exp(exp(exp(x))) would take for ever.
            tame = isinstance(value, PRECISE.mpf) and not abs(value) > _HUGE
            return value if tame else PRECISE.nan

        return self.fold(visit)

    @cached_property
    def leaf(self) -> Precise:
        """The value of a number or a named constant."""
        if self.number is None:
            return +getattr(PRECISE, self.name)
        return PRECISE.mpf(self.number.numerator) / self.number.denominator

    @cached_property
    def landscape(self) -> landscapes.Landscape:
        """This loss, for the simulator."""

        def build(emit: Emitter) -> Emitted:
            def visit(node: Node, *operands: Emitted) -> Emitted:
                if node.name == "choose":
                    return emit.choose(*operands)
                if operands:
                    return emit.apply(OPERATIONS[node.name].fast, *operands)
                return emit.x if node is X else emit.constant(float(node.leaf))

            return self.derivative.fold(visit)

        return landscapes.from_gradient(formula(build))


def constant(number: Fraction | int) -> Node:
    """The node of an exact number."""
    return Node("number", number=Fraction(number))


def call(name: str, *operands: Node) -> Node:
    """Arithmetic on numbers is done at once and exactly, so that x^(6/2) has a whole power."""
    numbers = [each.number for each in operands if each.number is not None]
    if name in ("+", "-", "*") and len(numbers) == 2:
        exact = OPERATIONS[name].precise(*numbers)
        if exact.numerator.bit_length() + exact.denominator.bit_length() < 4096:
            return constant(exact)
    return Node(name, operands)


def choose(test: Node, if_not_negative: Node, otherwise: Node) -> Node:
    """A node that takes one of two values, by the sign of `test`."""
    return call("choose", test, if_not_negative, otherwise)


def larger(a: Node, b: Node) -> Node:
    """The maximum of two nodes."""
    return choose(a - b, a, b)


X, ZERO, ONE, TWO = Node("x"), constant(0), constant(1), constant(2)
_HUGE = PRECISE.mpf(10) ** 2000


@dataclass(frozen=True)
class Operation:
    """One operation in floats and in many digits, with its derivative."""

    fast: Callable[..., Floats]  # on arrays, and in Numba
    precise: Callable[..., Precise]
    slope: Callable[[Node, Node], Node] | None = None  # of y = function(u), from u and y


OPERATIONS = {
    "+": Operation(np.add, operator.add),
    "-": Operation(np.subtract, operator.sub),
    "*": Operation(np.multiply, operator.mul),
    "/": Operation(np.true_divide, operator.truediv),
    "^": Operation(np.power, operator.pow),
    "choose": Operation(
        lambda test, a, b: np.where(np.isnan(test), np.nan, np.where(test >= 0, a, b)),
        lambda test, a, b: a if test >= 0 else b,
    ),
    "abs": Operation(np.fabs, abs, lambda u, y: choose(u, ONE, -ONE)),
    "sqrt": Operation(np.sqrt, PRECISE.sqrt, lambda u, y: ONE / (TWO * y)),
    "cbrt": Operation(
        np.cbrt,
        lambda u: PRECISE.sign(u) * PRECISE.cbrt(abs(u)),
        lambda u, y: ONE / (constant(3) * y * y),
    ),
    "exp": Operation(np.exp, PRECISE.exp, lambda u, y: y),
    "log": Operation(np.log, PRECISE.log, lambda u, y: ONE / u),
    "sin": Operation(np.sin, PRECISE.sin, lambda u, y: call("cos", u)),
    "cos": Operation(np.cos, PRECISE.cos, lambda u, y: -call("sin", u)),
    "sinh": Operation(np.sinh, PRECISE.sinh, lambda u, y: call("cosh", u)),
    "cosh": Operation(np.cosh, PRECISE.cosh, lambda u, y: call("sinh", u)),
    "tanh": Operation(np.tanh, PRECISE.tanh, lambda u, y: (ONE / call("cosh", u)) ** TWO),
    "asin": Operation(np.arcsin, PRECISE.asin, lambda u, y: ONE / call("sqrt", ONE - u * u)),
    "atan": Operation(np.arctan, PRECISE.atan, lambda u, y: ONE / (ONE + u * u)),
    "asinh": Operation(np.arcsinh, PRECISE.asinh, lambda u, y: ONE / call("cosh", y)),
}


def _differentiate(node: Node, *slopes: Node) -> Node:
    if all(slope.number == 0 for slope in slopes):
        return ONE if node is X else ZERO
    if rule := OPERATIONS[node.name].slope:
        return rule(node.operands[0], node) * slopes[0]
    if node.name == "choose":
        return choose(node.operands[0], *slopes[1:])
    (u, v), (du, dv) = node.operands, slopes
    match node.name:
        case "+":
            return du + dv
        case "-":
            return du - dv
        case "*":
            return du * v + u * dv
        case "/":
            return (du - node * dv) / v
        case _:
            return v * u ** (v - ONE) * du + node * call("log", u) * dv
