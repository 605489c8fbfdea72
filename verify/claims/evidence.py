"""The samples gathered at one point: each sampler's stream, and what was tallied from it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verify.claims.closures import Captured
from verify.errors import Mistake
from verify.statistics.tallies import Tally

Sampler = Callable[[np.random.Generator, int], Any]
LARGEST_BATCH = 2**16
COMPARED = 1024  # outcomes that two batches must not have in common


@dataclass(eq=False)
class Observable:
    """One outcome a trial, read by `of` from whatever the sampler returns."""

    sampler: Sampler
    of: Callable[[Any], Any] | None
    new_tally: Callable[[], Tally]
    captured: Captured = field(init=False)

    def __post_init__(self) -> None:
        self.captured = Captured(self.sampler, self.of)
        if not callable(self.sampler):
            raise Mistake(
                f"a sampler must be a function of (rng, size), and this is a "
                f"{type(self.sampler).__name__}; pass the function and not its result"
            )

    def outcomes(self, result: Any, size: int) -> NDArray[Any]:
        outcomes = np.asarray(self.of(result) if self.of else result)
        if outcomes.shape != (size,):
            raise Mistake(
                f"the sampler was asked for {size} trials and returned shape {outcomes.shape}; "
                f"return one outcome a trial, of shape ({size},)"
            )
        return outcomes


@dataclass
class _Stream:
    sampler: Sampler
    seed: np.random.SeedSequence
    tallies: dict[Observable, Tally] = field(default_factory=dict)
    trials: int = 0
    _previous: dict[Observable, NDArray[Any]] = field(default_factory=dict)

    def draw(self, size: int) -> None:
        rng = np.random.default_rng(self.seed.spawn(1)[0])
        before = _state(rng)
        result = self.sampler(rng, size)
        for observable, tally in self.tallies.items():
            outcomes = observable.outcomes(result, size)
            tally.add(outcomes)
            previous = self._previous.get(observable, outcomes[:0])
            unexplained = _state(rng) == before and len(np.unique([*outcomes, *previous])) > 1
            if unexplained or _repeats(outcomes, previous):
                raise Mistake(
                    "the sampler ignores `rng`, so its trials repeat or cannot be replayed; take "
                    "all randomness from `rng` (simulate(..., rng=rng), rvs(random_state=rng))"
                )
            self._previous[observable] = outcomes[:COMPARED].copy()
        self.trials += size


class Evidence:
    """Observables with the same sampler share its trials."""

    def __init__(self, observables: Iterable[Observable], entropy: int) -> None:
        self._streams: dict[Sampler, _Stream] = {}
        for observable in observables:
            if observable.sampler not in self._streams:
                seed = np.random.SeedSequence(entropy, spawn_key=(len(self._streams),))
                self._streams[observable.sampler] = _Stream(observable.sampler, seed)
            self._streams[observable.sampler].tallies[observable] = observable.new_tally()

    def __getitem__(self, observable: Observable) -> Any:
        return self._streams[observable.sampler].tallies[observable]

    def trials(self, observables: Iterable[Observable]) -> int:
        return min((self._streams[each.sampler].trials for each in observables), default=0)

    def gather(self, observables: Iterable[Observable], trials: int) -> None:
        for observable in observables:
            stream = self._streams[observable.sampler]
            while stream.trials < trials:
                stream.draw(min(trials - stream.trials, LARGEST_BATCH))


def _state(rng: np.random.Generator) -> object:
    return rng.bit_generator.state, getattr(rng.bit_generator.seed_seq, "n_children_spawned", 0)


def _repeats(outcomes: NDArray[Any], previous: NDArray[Any]) -> bool:
    """Whether two batches begin alike for longer than chance allows (below 1e-30)."""
    length = min(len(outcomes), len(previous))
    if length == 0 or not np.array_equal(outcomes[:length], previous[:length]):
        return False
    shares = np.unique(previous[:length], return_counts=True)[1] / length
    return bool(-length * (shares @ np.log10(shares)) > 30)
