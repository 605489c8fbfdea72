"""The simulator against the exact laws of x_n near a minimum."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

import verify
from theorems.shared.laws import Law, noise_of
from theorems.shared.minimum import exact
from theorems.shared.minimum.basins import LEFT, RIGHT, Basin
from theorems.shared.minimum.formulas import width
from theorems.shared.sampler import SGD, sgd
from verify import Statement, mean
from verify.common.arrays import Floats
lazy from verify import Paths

PARABOLA_TERMS = {"contraction": "$`ε`$ times the curvature"}


def waves(
    run: SGD, phase: Callable[[Paths], Floats], *, expected: complex, decoys: dict[str, complex]
) -> Iterator[Statement]:
    """E exp(i phase) is `expected`, in its real and its imaginary part."""
    for name, wave, part in (("real", np.cos, np.real), ("imaginary", np.sin, np.imag)):

        def read(paths: Paths, wave: Callable[[Floats], Floats] = wave) -> Floats:
            return wave(phase(paths))

        yield mean(run, read, bounds=(-1, 1)).equals(
            float(part(expected)),
            decoys={change: float(part(other)) for change, other in decoys.items()},
            resolution=0.015,  # a noise 5% too large moves the first mean by about 0.03
            label=f"{name} part of the characteristic function of $`x_n`$",
        )


def law_on_parabola(law: Law, eps: float, contraction: float, n: int) -> Iterator[Statement]:
    """The characteristic function of x_n from x_0 = 1, where eps times the curvature is given."""
    noise, curvature, rho = noise_of(law), contraction / eps, 1 - contraction
    t = 0.7 / width(eps, curvature, min(noise.tail_index, 2), noise.scale, n)
    weights = t * eps * rho ** np.arange(n)
    expected = exact.of_sum(law, weights)
    return waves(
        sgd(verify.landscapes.quadratic(curvature), noise, eps, x0=1.0, steps=n),
        lambda paths: t * (paths.final - rho**n),
        expected=expected,
        decoys={
            "a noise 5% larger": exact.of_sum(law, 1.05 * weights),
            "one step fewer": exact.of_sum(law, weights[:-1])
            * np.exp(1j * weights[-1] * curvature),
        },
    )


def law_in_basin(law: Law, basin: Basin, eps: float, start: float, n: int) -> Statement:
    """The mean distance from m, as a share of the width, against the transition kernel's."""
    noise, x0 = noise_of(law), basin.at(start)
    window = basin.at(LEFT), basin.at(RIGHT)
    run = sgd(basin.landscape, noise, eps, x0=x0, steps=n, stop_outside=window)

    def share(paths: Paths) -> Floats:
        return np.interp(paths.final, [window[0], basin.m, window[1]], [1, 0, 1])

    steeper = replace(run, landscape=replace(basin, c_max=1.1 * basin.c_max).landscape)
    return mean(run, share, bounds=(0, 1)).equals(
        exact.mean_share(basin, noise, eps, x0, n),
        decoys={"a loss 10% steeper": mean(steeper, share, bounds=(0, 1))},
        label="mean distance from $`m`$, as a share of the width",
    )
