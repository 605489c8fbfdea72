"""Numba's compiler, set up for a loop and for the functions that are inlined into one."""

import functools
from collections.abc import Callable
from typing import cast

import numba
from numba.core.compiler import Compiler
from numba.core.compiler_machinery import PassManager
from numba.core.untyped_passes import GenericRewrites

from verify.jit.annotations import Dispatcher, Signature
from verify.jit.compiling import INLINE, cached_dispatcher
from verify.jit.libraries import inlined_library, loop_library
from verify.jit.powers import FloatPowers


@functools.cache
def template(function: Callable[..., object], signature: Signature) -> Dispatcher:
    """A loop for any sizes and callbacks, kept on disk. Its caller passes those as constants."""
    return cached_dispatcher(function, signature, **INLINE, pipeline_class=Inlined)


def part_of_template[F: Callable[..., object]](function: F) -> F:
    """A helper that only a template calls."""
    return cast(
        F, numba.njit(**INLINE, error_model="numpy", _nrt=False, pipeline_class=Inlined)(function)
    )


class Loop(Compiler):  # type: ignore[misc]
    """Optimises a function as a whole with all that it calls."""

    inline_dots = False

    def define_pipelines(self) -> list[PassManager]:
        """Numba's passes, set up for this class."""
        self.state.library = loop_library(self.state.targetctx, self.inline_dots)
        return list(super().define_pipelines())


class LoopWithInlineDots(Loop):
    """Also computes dot products without BLAS, whose rounding differs."""

    inline_dots = True


class Inlined(Compiler):  # type: ignore[misc]
    """Leaves a function unoptimised until it is inlined."""

    lift_divisions = False

    def define_pipelines(self) -> list[PassManager]:
        """Numba's passes, set up for this class."""
        self.state.library = inlined_library(self.state.targetctx, self.lift_divisions)
        return list(super().define_pipelines())


class InlinedRule(Inlined):
    """Also computes its powers in floating point, and lets its divisions leave a loop."""

    lift_divisions = True

    def define_pipelines(self) -> list[PassManager]:
        """Numba's passes, set up for this class."""
        (pipeline,) = super().define_pipelines()
        pipeline.add_pass_after(FloatPowers, GenericRewrites)
        pipeline.finalize()
        return [pipeline]
