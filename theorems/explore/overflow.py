"""A formula rewritten so that its parts do not overflow where the whole does not.

The gradient of log(cosh(x) - 0.5) is at most 2, but sinh(x) / (cosh(x) - 0.5) is NaN in floats
beyond 710. So each part is carried as mantissa * exp(exponent), until the end.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from theorems.explore.expression import ONE, TWO, ZERO, Node, X, call, choose, constant, larger

MOST_DEGREE = 16  # a mantissa then overflows only beyond |x| = 1e19
_LEAST = constant(-(10**300))  # of the exponents, since -inf less -inf is NaN
_PROBES = np.outer([-1, 1], np.geomspace(1.1e-3, 1e15, 1000))


def without_overflow(tree: Node) -> Node:
    """The same function. It is rewritten only where that changes a value, since that is slower."""
    rewritten: Node = tree.fold(_scaled).value
    same = np.allclose(tree(_PROBES), rewritten(_PROBES), rtol=1e-6, atol=1e-9, equal_nan=True)
    return _Rewritten("*", (ONE, tree if same else rewritten), typed=tree)


@dataclass(frozen=True, eq=False)
class _Rewritten(Node):
    """Its derivative and its corners are those of the formula as it was typed."""

    typed: Node = X

    @cached_property
    def derivative(self) -> Node:
        return without_overflow(self.typed.derivative)

    def switches(self) -> Iterator[Node]:
        return map(without_overflow, dict.fromkeys(self.typed.switches()))


@dataclass(frozen=True, eq=False)
class _Scaled:
    """mantissa * exp(exponent). The mantissa grows no faster than x to the `degree`."""

    mantissa: Node
    exponent: Node = ZERO
    degree: float = 0

    @cached_property
    def value(self) -> Node:
        if self.exponent.number == 0:
            return self.mantissa
        return _unless_zero(self.mantissa, self.mantissa * call("exp", self.exponent), ZERO)

    @cached_property
    def cosh(self) -> _Scaled:
        size = call("abs", self.value)
        return _Scaled((ONE + call("exp", -TWO * size)) / TWO, size)

    @cached_property
    def normalised(self) -> _Scaled:
        """With a mantissa of at most 1."""
        size = larger(call("abs", self.mantissa), ONE)
        return _Scaled(self.mantissa / size, self.exponent + call("log", size))


def _scaled(node: Node, *operands: _Scaled) -> _Scaled:
    match node.name, operands:
        case _, []:
            return _Scaled(node, degree=node is X)
        case "+" | "-", [a, b]:
            return _sum(node.name, a, b)
        case "*" | "/", [a, b]:
            return _product(node.name, a, b)
        case "^", [a, b]:
            return _power(a, b)
        case "choose", [test, a, b]:
            exponent = choose(test.mantissa, a.exponent, b.exponent)
            exponent = a.exponent if a.exponent is b.exponent else exponent
            mantissa = choose(test.mantissa, a.mantissa, b.mantissa)
            return _Scaled(mantissa, exponent, max(a.degree, b.degree))
    return _function(node.name, *operands)


def _sum(sign: str, a: _Scaled, b: _Scaled) -> _Scaled:
    degree = max(a.degree, b.degree)
    if a.exponent is b.exponent:
        return _Scaled(call(sign, a.mantissa, b.mantissa), a.exponent, degree)
    # A term that is 0 must not set the scale, or the other would underflow.
    left = _unless_zero(a.mantissa, a.exponent, b.exponent)
    right = _unless_zero(b.mantissa, b.exponent, a.exponent)
    gap = left - right
    shrink = call("exp", -call("abs", gap))
    terms = a.mantissa * choose(gap, ONE, shrink), b.mantissa * choose(gap, shrink, ONE)
    return _Scaled(call(sign, *terms), choose(gap, left, right), degree)


def _product(sign: str, a: _Scaled, b: _Scaled) -> _Scaled:
    if a.degree + b.degree > MOST_DEGREE:
        a, b = a.normalised, b.normalised
    if sign == "*":
        exponent = a.exponent + b.exponent
    else:
        exponent = ZERO if a.exponent is b.exponent else a.exponent - b.exponent
    return _Scaled(call(sign, a.mantissa, b.mantissa), exponent, a.degree + b.degree)


def _power(base: _Scaled, power: _Scaled) -> _Scaled:
    if X in power.value.steps:
        return _Scaled(ONE, power.value * _function("log", base).value)
    times = abs(float(power.value(0.0)))
    base = base.normalised if base.degree * times > MOST_DEGREE else base
    return _Scaled(base.mantissa**power.value, base.exponent * power.value, base.degree * times)


def _function(name: str, u: _Scaled) -> _Scaled:
    match name:
        case "exp":
            return _Scaled(ONE, choose(_LEAST - u.value, _LEAST, u.value))
        case "cosh":
            return u.cosh
        case "sinh":
            return _Scaled(call("tanh", u.value) * u.cosh.mantissa, u.cosh.exponent)
        case "abs" | "sqrt" | "cbrt":
            root = constant({"abs": 1, "sqrt": 2, "cbrt": 3}[name])
            return _Scaled(call(name, u.mantissa), u.exponent / root, u.degree)
        case "log":
            return _Scaled(call("log", u.mantissa) + u.exponent, degree=1)
        case "asinh" if u.exponent.number != 0:
            log = call("log", TWO * call("abs", u.mantissa)) + u.exponent  # exact beyond 20
            far = choose(u.mantissa, log, -log)
            return _Scaled(choose(log - constant(20), far, call(name, u.value)), degree=1)
    return _Scaled(call(name, u.value))


def _unless_zero(test: Node, usual: Node, if_zero: Node) -> Node:
    return usual if test.number else choose(-call("abs", test), if_zero, usual)
