"""Caching a function of drawn parameters, which are JSON values and so may not be hashable."""

import functools
import json
from collections.abc import Callable


def cached[**P, T](size: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """As `functools.lru_cache`, for arguments such as a law."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @functools.lru_cache(size)
        def from_text(text: str) -> T:
            args, kwargs = json.loads(text)
            return function(*args, **kwargs)

        @functools.wraps(function)
        def call(*args: P.args, **kwargs: P.kwargs) -> T:
            return from_text(json.dumps([args, kwargs]))

        return call

    return decorate
