"""The samples gathered at one point: each sampler's stream, and what was tallied from it."""

import copy
import time
from collections.abc import Iterable
from typing import Any

import numpy as np

from verify.claims.batches import Batching
from verify.claims.dependence import IGNORES_RNG, BatchLog
from verify.claims.metering import Meter
from verify.claims.observables import Observable, Outcomes, Sampler
from verify.common.errors import Mistake
from verify.statistics.tallies import Tally


class Stream:
    """The trials of one sampler."""

    def __init__(
        self, sampler: Sampler, seed: np.random.SeedSequence, batching: Batching, meter: Meter
    ) -> None:
        self.sampler, self.batching, self.trials = sampler, batching, 0
        self.tallies: dict[Observable, Tally] = {}
        self.logs: dict[Observable, BatchLog] = {}
        self._seed, self._meter = seed, meter
        self._spare: dict[Observable, Outcomes] = {}  # of a fixed batch that was not used up
        self._calls, self._seconds_per_trial = 0, 0.0

    def observe(self, observable: Observable) -> None:
        self.tallies[observable], self.logs[observable] = observable.new_tally(), BatchLog()

    def gather(self, trials: int) -> None:
        if self.trials >= trials:
            return
        while self.trials < trials:
            batch = self._spare or self._draw(self.batching.size(self.trials, trials))
            size = len(next(iter(batch.values())))
            used = min(size, trials - self.trials)
            for observable, outcomes in batch.items():
                self.tallies[observable].add(outcomes[:used])
            self._spare = {each: batch[each][used:] for each in batch if used < size}
            self.trials += used
        for log in self.logs.values():
            log.require_alike()

    def call(self, rng: np.random.Generator, size: int) -> dict[Observable, Outcomes]:
        self._meter.require_time(size * self._seconds_per_trial)
        started = time.monotonic()
        result = self.sampler(rng, size)
        batch = {observable: observable.outcomes(result, size) for observable in self.tallies}
        self._meter.trials += size
        self._calls += 1
        if self._calls > 1:  # the first may compile
            self._seconds_per_trial = (time.monotonic() - started) / max(size, 64)
        return batch

    def _draw(self, size: int) -> dict[Observable, Outcomes]:
        rng = np.random.default_rng(self._seed.spawn(1)[0])
        before = _state(rng)
        with self.batching.weighing(size):
            batch = self.call(rng, size)
        for observable, outcomes in batch.items():
            log = self.logs[observable]
            log.add(outcomes)
            if log.has_varied and _state(rng) == before:
                raise Mistake(IGNORES_RNG)
        return batch


class Evidence:
    """Observables with the same sampler share its trials."""

    def __init__(
        self,
        observables: Iterable[Observable],
        entropy: int,
        meter: Meter,
        *,
        looks: int,
        batch: int | None,
        pieces: int,
    ) -> None:
        """It may be read at so many `looks`, which share each level.

        Unless `batch` is fixed, a batch is at most one of so many `pieces` of the trials before it.
        """
        self.streams: dict[Sampler, Stream] = {}
        self.meter, self.looks = meter, looks
        for observable in observables:
            if (sampler := observable.sampler) not in self.streams:
                seed = np.random.SeedSequence(entropy, spawn_key=(len(self.streams),))
                self.streams[sampler] = Stream(sampler, seed, Batching(batch, pieces), meter)
            self.streams[sampler].observe(observable)

    def __getitem__(self, observable: Observable) -> Any:  # the tally that its quantity chose
        return self.streams[observable.sampler].tallies[observable]

    def at_this_look(self) -> Evidence:
        """The same samples, for intervals that need to hold only at their present size."""
        present = copy.copy(self)
        present.looks = 1
        return present

    def trials(self, observables: Iterable[Observable]) -> int:
        return min((self.streams[each.sampler].trials for each in observables), default=0)

    def gather(self, observables: Iterable[Observable], trials: int) -> None:
        for observable in observables:
            self.streams[observable.sampler].gather(trials)


def _state(rng: np.random.Generator) -> object:
    return rng.bit_generator.state, getattr(rng.bit_generator.seed_seq, "n_children_spawned", 0)
