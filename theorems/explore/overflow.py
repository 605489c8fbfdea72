"""Logarithms of exponentials, and quotients by them, in forms that do not overflow.

The gradient of log(cosh(x)) is at most 1, but sinh(x) / cosh(x) is NaN in floats beyond 710.
"""

from theorems.explore.expression import TWO, Node, X, call

Logarithms = dict[Node, Node | None]  # of the nodes that are plainly positive


def without_overflow(tree: Node) -> Node:
    logs: Logarithms = {}

    def visit(old: Node, *operands: Node) -> Node:
        node = Node(old.name, operands) if operands else old
        log = _logarithm(node, logs)
        if node.name in ("log", "/") and X in operands[-1].steps and (last := logs[operands[-1]]):
            node = last if node.name == "log" else _quotient(operands[0], last, logs)
        logs.setdefault(node, log)
        return node

    stable: Node = tree.fold(visit)
    return stable


def _logarithm(node: Node, logs: Logarithms) -> Node | None:
    if X not in node.steps:
        return call("log", node) if node(0.0) > 0 else None
    match node.name, node.operands, [logs[each] for each in node.operands]:
        case "exp", [u], _:
            return u
        case "cosh", [u], _:
            return call("logaddexp", u, -u) - call("log", TWO)
        case "+", _, [Node() as a, Node() as b]:
            return call("logaddexp", a, b)
        case "*", _, [Node() as a, Node() as b]:
            return a + b
        case "/", _, [Node() as a, Node() as b]:
            return a - b
    return None


def _quotient(top: Node, log_bottom: Node, logs: Logarithms) -> Node:
    if log_top := logs.get(top):
        return call("exp", log_top - log_bottom)
    if top.name in ("+", "-"):
        return call(top.name, *(_quotient(term, log_bottom, logs) for term in top.operands))
    if top.name == "*" and X in top.operands[1].steps and logs.get(top.operands[1]):
        return top.operands[0] * _quotient(top.operands[1], log_bottom, logs)
    return top * call("exp", -log_bottom)
