"""A user's function, together with the present value of all that it reads.

Numba freezes globals, closure variables and attributes of modules when it first compiles a
function. Code is therefore compiled from a snapshot, and reused only for an equal one. A snapshot
is pickled by value, so another process needs none of the user's modules.
"""

import dis
import functools
import pickle
import random
from collections import namedtuple
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from types import CellType, CodeType, FunctionType, LazyImportType, ModuleType
from typing import Any, NamedTuple

import numba
import numpy as np
from numba.core.typing.templates import builtin_registry
from numpy.typing import NDArray
lazy import cloudpickle  # the standard pickle refuses code

from verify.common.errors import Mistake

Function = Callable[..., Any]
_LIBRARIES = ("numba.", "numpy.", "scipy.", "verify.landscapes.")
_GENERATORS = (np.random.Generator, np.random.RandomState, np.random.BitGenerator, random.Random)
_ARRAYS, _SCALARS = np.ndarray | np.generic, int | float | complex | str | bytes | None
_UNSET = object()
_first_seen: dict[object, object] = {}  # what each overload and jitclass read at its first use


@dataclass(frozen=True)
class Snapshot:
    """Equal snapshots compute the same function."""

    name: str
    root: _Frozen
    functions: tuple[_Function, ...]

    def restore(self, decorate: Callable[[Function], Function] = lambda plain: plain) -> Function:
        """A copy of the function, in which it and every function that it calls is decorated."""
        if not self.functions:
            return decorate(self.root.thaw([]))
        copies = [each.empty_copy() for each in self.functions]
        for copy, each in zip(copies, self.functions, strict=True):
            copy.__defaults__ = each.defaults.thaw(copies) or None
        decorated = [
            numba.vectorize(copy) if each.elementwise else decorate(copy)
            for copy, each in zip(copies, self.functions, strict=True)
        ]
        for copy, each in zip(copies, self.functions, strict=True):
            each.fill(copy, decorated)
        return decorated[0]

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (cloudpickle.dumps((self.name, self.root, self.functions)),)


def _unpickle(fields: bytes) -> Snapshot:
    return Snapshot(*pickle.loads(fields))


def snapshot(function: FunctionType) -> Snapshot:
    """Raises `Mistake` if the function, or one that it calls, uses a random generator."""
    return _lasting_snapshot(function) if _is_a_librarys(function) else _snapshot(function)


def _snapshot(function: FunctionType) -> Snapshot:
    freezer = _Freezer(function.__name__)
    root = freezer.freeze(function, function.__name__, ())
    return Snapshot(function.__name__, root, tuple(freezer.functions.values()))


_lasting_snapshot = functools.cache(_snapshot)


def randomness_error(function: str, source: str) -> Mistake:
    """The refusal of a function that draws random numbers of its own."""
    return Mistake(
        f"{function} draws its own random numbers ({source}), which rng= does not seed, so its "
        "paths cannot be repeated; pass every random input as noise, with iterate(rule, "
        "noise=[...]) if it is not additive"
    )


@dataclass(frozen=True)
class _Frozen:
    """A value as it was: `key` tells it from others, and `thaw(functions)` gives it back."""

    key: object
    thaw: Callable[[Sequence[Function]], Any] = field(compare=False)


class _Function(NamedTuple):
    code: CodeType
    elementwise: bool  # made by numba.vectorize
    defaults: _Frozen
    variables: tuple[tuple[str, _Frozen], ...]

    def empty_copy(self) -> FunctionType:
        cells = tuple(CellType() for _ in self.code.co_freevars)
        return FunctionType(self.code, {"__name__": __name__}, closure=cells)

    def fill(self, copy: FunctionType, functions: Sequence[Function]) -> None:
        cells = dict(zip(self.code.co_freevars, copy.__closure__ or (), strict=True))
        for name, value in self.variables:
            if name in cells:
                cells[name].cell_contents = value.thaw(functions)
            else:
                copy.__globals__[name] = value.thaw(functions)


class _Freezer:
    """Functions are numbered as they are met, so that they may call each other."""

    def __init__(self, name: str, enclosing: tuple[object, ...] = ()) -> None:
        self.name, self.enclosing = name, enclosing
        self.functions: dict[FunctionType, Any] = {}

    def freeze(self, value: object, name: str, attributes: tuple[str, ...]) -> _Frozen:
        """`attributes` are those that may be read from it, should it be a module."""
        if isinstance(value, _ARRAYS):
            return _freeze_array(value)
        if isinstance(value, _SCALARS) or _is_tuple_of_floats(value):
            return _Frozen((type(value), repr(value)), lambda _: value)
        if isinstance(value, tuple):
            return _freeze_tuple(value, [self.freeze(item, name, attributes) for item in value])
        if isinstance(value, ModuleType):
            return self._freeze_module(value, name, attributes)
        if _is_random(value):
            raise randomness_error(self.name, f"from {name}")
        if function := _users_function(value):
            return self._freeze_function(function, elementwise=hasattr(value, "ufunc"))
        if value_functions := _registered_functions(value):
            self._require_unchanged(value, name, value_functions)
        return _Frozen(value if isinstance(value, Hashable) else id(value), lambda _: value)

    def _require_unchanged(self, value: object, name: str, functions: list[FunctionType]) -> None:
        """Numba compiles these itself, once, so a change in what they read must be refused."""
        if value in self.enclosing:
            return
        inner = _Freezer(self.name, (*self.enclosing, value))
        now = inner.freeze(tuple(functions), name, ()), tuple(inner.functions.values())
        if _first_seen.setdefault((*self.enclosing, value), now) != now:
            raise Mistake(
                f"{self.name} uses {name}, which reads a value that has changed since Numba "
                "compiled it as an overload or a jitclass; pass that value as a parameter"
            )

    def _freeze_module(self, module: ModuleType, name: str, attributes: tuple[str, ...]) -> _Frozen:
        title, read = module.__name__, {}
        for attribute in attributes:
            if (value := getattr(module, attribute, _UNSET)) is not _UNSET:
                others = tuple(each for each in attributes if each != attribute)
                read[attribute] = self.freeze(value, f"{name}.{attribute}", others)

        def thaw(functions: Sequence[Function]) -> ModuleType:
            copy = ModuleType(title)
            vars(copy).update({key: value.thaw(functions) for key, value in read.items()})
            return copy

        return _Frozen((title, *read.items()), thaw)

    def _freeze_function(self, function: FunctionType, elementwise: bool) -> _Frozen:
        if function not in self.functions:
            self.functions[function] = None
            global_names, attributes = _names(function.__code__)
            variables = tuple(
                (name, self.freeze(value, name, attributes))
                for name, value in _variables(function, global_names)
            )
            defaults = self.freeze(function.__defaults__ or (), "a default", attributes)
            self.functions[function] = _Function(
                function.__code__, elementwise, defaults, variables
            )
        number = list(self.functions).index(function)
        return _Frozen(number, lambda functions: functions[number])


def _is_tuple_of_floats(value: object) -> bool:
    """Its `repr` tells it from others, much sooner than freezing each item would."""
    return type(value) is tuple and set(map(type, value)) <= {float}


def _freeze_array(value: NDArray[np.generic] | np.generic) -> _Frozen:
    copy = value.copy()
    return _Frozen((type(value), value.dtype, value.shape, value.tobytes()), lambda _: copy)


def _freeze_tuple(value: tuple[object, ...], items: list[_Frozen]) -> _Frozen:
    fields = getattr(value, "_fields", None)

    def thaw(functions: Sequence[Function]) -> tuple[object, ...]:
        values = tuple(item.thaw(functions) for item in items)
        return _named_tuple(fields)(*values) if fields else values

    return _Frozen((fields, *items), thaw)


@functools.cache
def _named_tuple(fields: tuple[str, ...]) -> Callable[..., tuple[object, ...]]:
    return namedtuple("Fields", fields)


def _is_random(value: object) -> bool:
    if isinstance(value, type):
        return issubclass(value, _GENERATORS)
    owner = getattr(value, "__self__", value)
    return isinstance(owner, _GENERATORS) or value is np.random.default_rng


def _users_function(value: object) -> FunctionType | None:
    """The Python function that this is, or that Numba made it from, unless it is a library's."""
    if type(value).__module__.startswith("numba.") and type(value).__name__ != "_Intrinsic":
        value = getattr(value, "__wrapped__", None)
    if not isinstance(value, FunctionType) or _is_a_librarys(value) or _overloads(value):
        return None
    return value


def _is_a_librarys(function: FunctionType) -> bool:
    return f"{function.__module__}.".startswith(_LIBRARIES)


def _registered_functions(value: object) -> list[FunctionType]:
    """The methods of a jitclass, or the overloads of a user's function."""
    if isinstance(value, FunctionType):
        return [] if _is_a_librarys(value) else _overloads(value)
    jitclass = getattr(value, "class_type", None) if isinstance(value, type) else None
    return list(jitclass.methods.values()) if jitclass else []


@functools.lru_cache(maxsize=1024)
def _overloads(function: FunctionType) -> list[FunctionType]:
    """What Numba was told to compile in place of this function's own code."""
    kinds = [kind for known, kind in builtin_registry.globals if known is function]
    overloads = [getattr(each, "_overload_func", None) for kind in kinds for each in kind.templates]
    return [each for each in overloads if each and "register_jitable" not in each.__qualname__]


def _variables(
    function: FunctionType, global_names: tuple[str, ...]
) -> Iterator[tuple[str, object]]:
    for name in global_names:
        if (value := function.__globals__.get(name, _UNSET)) is not _UNSET:
            yield name, value.resolve() if isinstance(value, LazyImportType) else value
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        yield name, cell.cell_contents


@functools.lru_cache(maxsize=1024)
def _names(code: CodeType) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The globals and the attributes that this code reads."""
    instructions = list(_instructions(code))

    def read_by(*operations: str) -> tuple[str, ...]:
        return tuple(sorted({each.argval for each in instructions if each.opname in operations}))

    return read_by("LOAD_GLOBAL"), read_by("LOAD_ATTR", "LOAD_METHOD")


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)
