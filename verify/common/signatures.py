"""The parameters of a user's function."""

import inspect
from annotationlib import Format
from collections.abc import Callable


def signature_of(function: Callable[..., object]) -> inspect.Signature:
    """Its annotations may name what only a type checker imports."""
    return inspect.signature(function, annotation_format=Format.FORWARDREF)
