"""Hypothesis draws a check's parameters, and shrinks them. It never sees a seed of a sampler."""

import json
import math
import random
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from unittest import mock

import hypothesis
from hypothesis import Phase, Verbosity, strategies
from hypothesis.errors import NoSuchExample, Unsatisfiable
from hypothesis.internal.conjecture.providers import HypothesisProvider

from verify.claims.claim import as_parameters
from verify.claims.findings import Parameters

ROUNDS = 5  # each draws twice as many as the last: enough if one point in fifty counts
SHRINK_SECONDS = 15.0


def key(parameters: Parameters) -> str:
    return json.dumps(parameters, sort_keys=True)


def _no_constant(*_: object, **__: object) -> None:
    return None


@dataclass(frozen=True)
class _Round:
    region: Mapping[str, strategies.SearchStrategy[Any]]
    seed: int
    size: int

    def find(self, condition: Callable[[Parameters], bool]) -> Parameters | None:
        settings = hypothesis.settings(
            hypothesis.settings.get_profile("default"),  # not the profile that CI=true loads
            max_examples=self.size,
            database=None,
            deadline=None,
            derandomize=False,
            phases=[Phase.generate, Phase.shrink],
            verbosity=Verbosity.quiet,
        )
        points = strategies.tuples(*self.region.values()).map(
            lambda values: dict(zip(self.region, values, strict=True))
        )
        # Hypothesis mixes in literals from whichever modules are imported, so a worker's draws
        # would depend on the tests that it ran before.
        plain = mock.patch.object(
            HypothesisProvider, "_maybe_draw_constant", _no_constant, create=True
        )
        with plain, suppress(NoSuchExample, Unsatisfiable):
            found = hypothesis.find(
                points,
                lambda drawn: condition(as_parameters(drawn)),
                settings=settings,
                random=random.Random(self.seed),
            )
            return as_parameters(found)
        return None

    def draw(self) -> list[Parameters]:
        """Its simplest point, then the rest shuffled, since successive draws are alike."""
        drawn: list[Parameters] = []
        self.find(lambda parameters: bool(drawn.append(parameters)))  # type: ignore[func-returns-value]
        return drawn[:1] + random.Random(self.seed).sample(drawn[1:], max(len(drawn) - 1, 0))


class Region:
    """The distinct points of a check's strategies."""

    def __init__(
        self, region: Mapping[str, strategies.SearchStrategy[Any]], seed: int, wanted: int
    ) -> None:
        first = wanted + min(2 * wanted, 40)
        self._rounds = [_Round(region, seed + k, first * 2**k) for k in range(ROUNDS)]
        self._drawn_in: dict[str, _Round] = {}
        self.exhausted = False  # every point that there is has been given

    def __iter__(self) -> Iterator[Parameters]:
        for round_ in self._rounds:
            new = {key(p): p for p in round_.draw() if key(p) not in self._drawn_in}
            if not new:
                self.exhausted = True
                return
            self._drawn_in.update(dict.fromkeys(new, round_))
            yield from new.values()

    def shrink(
        self, start: Parameters, fails: Callable[[Parameters], bool], tries: int
    ) -> Parameters:
        """The simplest failing point that Hypothesis reaches in the round that drew `start`."""
        known = {key(start): True}
        limit, deadline = math.inf, time.monotonic() + SHRINK_SECONDS

        def condition(parameters: Parameters) -> bool:
            nonlocal limit
            if key(parameters) not in known and len(known) < limit and time.monotonic() < deadline:
                known[key(parameters)] = fails(parameters)
            if failing := known.get(key(parameters), False):
                limit = min(limit, len(known) + tries)  # counted from the first failure
            return failing

        return self._drawn_in[key(start)].find(condition) or start
