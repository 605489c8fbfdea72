"""SGD as a sampler, which is what `probability`, `mean` and the other quantities take."""

from dataclasses import dataclass

from numpy.random import Generator
from numpy.typing import ArrayLike

import verify
from theorems.shared.laws import Law, noise_of
lazy from verify import Paths
lazy from verify.landscapes import Landscape
lazy from verify.noises import Given, Isotropic, Noise


@dataclass(frozen=True, eq=False)
class SGD:
    """A sampler whose trials are paths. `dataclasses.replace` gives a variant of it."""

    landscape: Landscape
    noise: Noise | Isotropic | Given
    eps: float
    x0: ArrayLike
    steps: int
    stop_outside: tuple[float, float] | None
    record: ArrayLike

    def __call__(self, rng: Generator | int, size: int) -> Paths:
        """`size` independent paths."""
        return verify.simulate(**vars(self), paths=size, rng=rng)


def sgd(
    landscape: Landscape,
    law: Law | Noise | Isotropic,
    eps: float,
    *,
    x0: ArrayLike = 0.0,
    steps: int,
    stop_outside: tuple[float, float] | None = None,
    record: ArrayLike = (),
) -> SGD:
    """x_k = x_(k-1) - eps f'(x_(k-1)) + eps xi_k, with xi of a drawn law or of a given noise.

    The keywords are those of `verify.simulate`.
    """
    noise = noise_of(law) if isinstance(law, dict) else law
    return SGD(landscape, noise, eps, x0, steps, stop_outside, record)
