"""A share of a simulation's paths, and running shares on threads or on an executor."""

import functools
import math
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace

import numpy as np

from verify.jit.compiling import CORES, compiled
from verify.jit.packing import unpack
from verify.simulator import cluster, kernel, sharing
from verify.simulator.job import (
    ACTIVE,
    AGE,
    DRAW_STRIDE,
    FAILED,
    LANES,
    Inputs,
    Lanes,
    Outputs,
    clear,
    empty_lanes,
)
from verify.simulator.methods import Method
from verify.simulator.sources import Source, source_table
from verify.simulator.stepping import walker

# Ctrl-C is heard between calls. The first is short, since a gradient may be slow.
FIRST_ROUNDS, MOST_GROWTH, SECONDS_PER_CALL = 4, 16, 0.01
SECONDS_PER_WAIT = 0.1
WORK_PER_THREAD = 2e6  # fewer steps than this do not repay starting a thread
WORK_PER_ROUND_TRIP = 1e7  # nor fewer than this a trip to a cluster
WORK_PER_TASK = 1e9  # about a second for a worker of an executor


@dataclass(frozen=True)
class Batch:
    """Paths to run, with all that another process needs in order to run them."""

    method: Method
    sources: tuple[Source, ...]
    inputs: Inputs

    def __getitem__(self, part: slice) -> Batch:
        per_path = {name: getattr(self.inputs, name)[part] for name in Inputs._fields[:4]}
        first_stream = self.inputs.first_stream + part.start
        return replace(self, inputs=self.inputs._replace(**per_path, first_stream=first_stream))

    @property
    def paths(self) -> int:
        """How many there are."""
        return len(self.inputs.x0)

    @functools.cached_property
    def work(self) -> float:
        """About how many numbers are drawn or moved in all."""
        some = self.inputs.steps[:: 1 + self.paths // 1000]
        per_step = max(self.method.dimension, self.method.draws)
        return int(some.sum()) / len(some) * self.paths * per_step

    def empty_outputs(self) -> Outputs:
        """Arrays for the results."""
        paths, dimension = self.inputs.x0.shape
        return Outputs(
            np.empty((paths, dimension)),
            np.empty(paths, np.int64),
            np.zeros(paths, bool),
            np.zeros(paths, bool),
            np.empty((paths, len(self.inputs.record), dimension)),
        )

    def run(self, out: Outputs | None = None, cancelled: threading.Event | None = None) -> Outputs:
        """Run in this thread, in calls so short that Ctrl-C or `cancelled` is soon heard."""
        out, method = out or self.empty_outputs(), self.method
        walk, advance, sources = walker(method), _advance(), source_table(self.sources)
        families = sharing.families(self.inputs, has_stop=method.stop is not None)
        lanes = self._empty_lanes(layers=families.shape[1])
        rounds, started = FIRST_ROUNDS, time.perf_counter()
        while not (cancelled and cancelled.is_set()):
            state = advance(walk.address, self.inputs, sources, families, out, lanes, rounds)
            if state == kernel.FINISHED:
                break
            if state == kernel.USER_ERROR:
                raise self._failure(lanes)
            before, started = started, time.perf_counter()
            rounds = math.ceil(rounds * min(MOST_GROWTH, SECONDS_PER_CALL / (started - before)))
        return out

    def _empty_lanes(self, layers: int) -> Lanes:
        words = sum(source.words for source in self.sources)
        permuted = sum(source.permuted for source in self.sources)
        method = self.method
        sizes = layers, method.dimension, method.draws, words, permuted
        lanes = _lanes_of(threading.get_ident(), sizes, method.lockstep, method.path_by_path)
        clear(lanes)
        return lanes

    def _failure(self, lanes: Lanes) -> ValueError:
        """The error for the first path on which a user's function has failed."""
        layer, lane = np.argwhere(lanes.status == FAILED)[0]
        x, left = lanes.x[layer, :, lane].copy(), int(lanes.left[layer, lane])
        parameters = unpack(self.inputs.parameters.view(self.method.function.layout))
        if self.method.stop and left >= 0:
            return self.method.stop.failure([x], parameters, 1)
        step, width, count = ~left, lanes.counters[ACTIVE], lanes.counters[DRAW_STRIDE]
        xi = lanes.xi[step * width + lane :: count][: self.method.draws].copy()
        return self.method.step_failure(x, int(lanes.rows[AGE, lane]) + step + 1, xi, parameters)


@functools.lru_cache(maxsize=8)
def _lanes_of(
    thread: int, sizes: tuple[int, int, int, int, int], lockstep: bool, path_by_path: bool
) -> Lanes:
    """Making them anew would take a quarter of a small simulation's time."""
    return empty_lanes(*sizes, lockstep, path_by_path)


@functools.cache
def _advance() -> Callable[..., int]:
    """Looking it up by its long signature would take a quarter of a small simulation's time."""
    return compiled(kernel.advance, kernel.ADVANCE)


def run(batch: Batch, threads: int | None, executor: Executor | None) -> Outputs:
    """Run on the executor, on the default cluster if the batch is large, or else on threads."""
    if executor is None and batch.work > WORK_PER_ROUND_TRIP:
        executor = cluster.default_executor()
    return (
        _on_executor(batch, executor)
        if executor
        else _on_threads(batch, threads or _threads(batch))
    )


def _threads(batch: Batch) -> int:
    if batch.work < 2 * WORK_PER_THREAD:
        return 1
    cores = int(os.environ.get("SGD_VERIFY_THREADS", CORES))
    return max(1, min(cores, batch.paths // 32, int(batch.work / WORK_PER_THREAD)))


def _on_threads(batch: Batch, threads: int) -> Outputs:
    if threads == 1:
        return batch.run()
    _ = walker(batch.method)  # compile it once, here, and not once a thread
    out, cancelled = batch.empty_outputs(), threading.Event()
    # Several parts a thread even out paths of uneven length, if each part still fills its lanes.
    parts = _parts(batch.paths, threads * int(np.clip(batch.paths // (threads * 16 * LANES), 1, 8)))
    with ThreadPoolExecutor(threads) as pool:
        try:
            runs = [
                pool.submit(batch[p].run, Outputs._make(a[p] for a in out), cancelled)
                for p in parts
            ]
            for run in runs:
                while wait([run], SECONDS_PER_WAIT).not_done:  # an endless wait may miss Ctrl-C
                    pass
                run.result()
        finally:
            cancelled.set()
    return out


def _on_executor(batch: Batch, executor: Executor) -> Outputs:
    wanted = max(batch.work / WORK_PER_TASK, min(batch.work / WORK_PER_ROUND_TRIP, 16), 2)
    parts = _parts(batch.paths, min(int(wanted), 1 + batch.paths // 64, 1024))
    tasks = [executor.submit(_task, batch[part], cluster.version()) for part in parts]
    try:
        return Outputs(*map(np.concatenate, zip(*(task.result() for task in tasks), strict=True)))
    finally:
        for task in tasks:
            task.cancel()


def _task(batch: Batch, version: str) -> Outputs:
    cluster.require_version(version)  # a worker may have joined since the connection was checked
    return batch.run()


def _parts(paths: int, count: int) -> list[slice]:
    size = -(-paths // count)
    return [slice(start, start + size) for start in range(0, paths, size)]
