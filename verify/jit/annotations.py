"""Names for the types that compiled code, and the code that generates it, is annotated with."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, SupportsIndex

from llvmlite import ir
from numba.core import base, dispatcher, typing

type TypingContext = typing.Context
type Context = base.BaseContext
type Signature = typing.Signature
type Dispatcher = dispatcher.Dispatcher[Callable[..., Any]]
type Values = Sequence[ir.Value]
# What an intrinsic returns: its signature, and the function that emits its LLVM code.
type Lowering = tuple[Signature, Callable[..., object]]


class CFunction(Protocol):
    """A compiled function that can be called through its address, or from Python."""

    address: int
    ctypes: Callable[..., int]

    def inspect_llvm(self) -> str:
        """Its LLVM code."""


class Pointer[Item](Protocol):
    """A C pointer in compiled code. Its indices are not checked."""

    def __getitem__(self, index: SupportsIndex, /) -> Item: ...

    def __setitem__(self, index: SupportsIndex, item: Item, /) -> None: ...


type FloatPointer = Pointer[float]
type IntPointer = Pointer[int]
# (parameters, x, k, xi, result) -> whether it raised nothing and its result had the right length
type Callback = Callable[[FloatPointer, FloatPointer, int, FloatPointer, FloatPointer], bool]
