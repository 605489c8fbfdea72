"""`simulate`: constant-step SGD, x <- x - eps f'(x) + eps xi, on many paths."""

import math
from concurrent.futures import Executor

import numpy as np
from numpy.typing import ArrayLike

from verify.common.arrays import Floats
from verify.common.errors import require, require_count
from verify.landscapes import Landscape
from verify.noises import Given, Isotropic, Noise
from verify.noises.noise import Seed
from verify.simulator import arguments
from verify.simulator.methods import Method
from verify.simulator.paths import Paths, run_paths
from verify.simulator.sources import Source


def simulate(
    landscape: Landscape,
    noise: Noise | Isotropic | Given,
    *,
    eps: ArrayLike,
    x0: ArrayLike,
    steps: ArrayLike,
    paths: int = 1,
    stop_outside: tuple[float, float] | None = None,
    record: ArrayLike = (),
    streams: ArrayLike | None = None,
    rng: Seed = None,
    threads: int | None = None,
    executor: Executor | None = None,
) -> Paths:
    """Run `paths` paths of SGD for `steps` steps each.

    `eps`, `x0` and `steps` are one value, or one per path. A path stops early when it (in d
    dimensions, its norm) is strictly outside `stop_outside`. `record` lists the steps at which
    to keep positions. Paths with the same number in `streams` share their noise.
    `threads` and `executor` change the speed and never the result.
    """
    remedy = "build one with verify.landscapes, for a function with from_gradient"
    require(isinstance(landscape, Landscape), "landscape", landscape, "it is no landscape", remedy)
    is_noise = isinstance(noise, (Noise, Isotropic, Given))
    remedy = "build one with verify.noises; minibatches need iterate"
    require(is_noise, "noise", noise, "it is no noise that can be added", remedy)
    paths, dimension = require_count("paths", paths, 1, arguments.MAX_PATHS), landscape.dimension
    result = run_paths(
        Method(landscape.present_gradient(), dimension, draws=dimension),
        landscape.parameters,
        (Source(noise if isinstance(noise, Given) else noise.draw, dimension),),
        starts=_starts(x0, paths, dimension),
        eps=_step_sizes(eps, paths, steps),
        steps=steps,
        stop_outside=stop_outside,
        record=record,
        streams=streams,
        rng=rng,
        threads=threads,
        executor=executor,
    )
    if dimension > 1:
        return result
    final, recorded = result.final[..., 0], result.recorded[..., 0]
    return Paths(final, result.steps, result.exited, result.diverged, recorded)


def _starts(x0: ArrayLike, paths: int, dimension: int) -> Floats:
    starts = arguments.finite_starts("x0", x0)
    if dimension == 1:
        return arguments.per_path("x0", starts, paths)[:, None]
    return arguments.per_path("x0", starts, paths, dimension)


def _step_sizes(eps: ArrayLike, paths: int, steps: ArrayLike) -> Floats:
    if isinstance(eps, float) and 0 < eps < math.inf:  # the usual case needs no array checks
        return arguments.repeated(np.array(eps), paths)
    sizes = arguments.numbers("eps", eps).astype(float, copy=False)
    valid, rule = np.isfinite(sizes) & (sizes > 0), "the step size must be a finite number above 0"
    arguments.require_each("eps", sizes, valid, rule, "use one such as 0.01")
    if sizes.shape not in {(), (1,), (paths,)}:
        rule = "it must be one step size, or one per path that stays constant: it is no schedule"
        remedy = "for a step size that changes with the step's number k, use iterate"
        if not np.array_equal(sizes.size, steps):
            remedy = f"set paths= to compare constant step sizes, or, {remedy}"
        require(False, "eps.shape", sizes.shape, rule, remedy)
    return arguments.per_path("eps", sizes, paths)
