"""The user's noise, however it was given, and which of the paper's hypotheses it meets."""

import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike

from theorems.explore import empirical
from theorems.explore.empirical import Smoothed
from theorems.explore.hypotheses import (
    CENTRED,
    H1,
    H2,
    centring,
    independence,
    span,
    subtracted,
    tails,
)
from theorems.explore.named_laws import named_law
from theorems.explore.outcome import LEVEL, Hypothesis, IntervalEstimate, NoiseSummary
from theorems.shared.critical_point.formulas import Sums
from verify import noises
from verify.common.arrays import Floats
from verify.common.errors import require
lazy from theorems.explore.samples import load_samples  # pandas takes half a second to import

FEWEST_SAMPLES = 30
FEWEST_BEYOND = 10  # a tail is counted where this many samples lie beyond, and then extrapolated
LOWEST_INDEX = 1.05  # of the stable laws that the oracles have
_FILE_NAME = re.compile(r".*\.[A-Za-z]\w*$|[^(]*[/\\]")


@runtime_checkable
class ScipyLaw(Protocol):
    """A frozen law of SciPy's, or one of its newer random variables."""

    def support(self) -> object:
        """Return the ends of its range."""


GivenNoise = str | Path | noises.Noise | ScipyLaw | ArrayLike


@dataclass(frozen=True)
class NoiseInput:
    """The user's noise, in the forms that the simulations and the predictions need."""

    law: noises.Noise  # what is simulated
    model: noises.Noise  # what the formulas read; for heavy-tailed samples, with a fitted tail
    sums: Sums | None  # None at a tail index of 2, and below the lowest
    summary: NoiseSummary
    hypotheses: list[Hypothesis]

    @property
    def counted(self) -> float:
        """The size of jump beyond which the samples are too few to simulate the fitted tail."""
        return self.model.counted if isinstance(self.model, Smoothed) else math.inf


def read_noise(noise: GivenNoise, column: str | int | None = None, decimal: str = "") -> NoiseInput:
    """Read a noise from a name, a path, a `Noise`, a SciPy law or an array of samples."""
    if isinstance(noise, Path) or (isinstance(noise, str) and _is_path(noise)):
        return _from_samples(str(noise), load_samples(noise, column, decimal))
    rule, remedy = "it applies only to a file of samples", "leave it out"
    require(column is None, "column", column, rule, remedy)
    require(not decimal, "decimal", decimal, rule, remedy)
    if isinstance(noise, str):
        return _from_law(noise.strip(), named_law(noise))
    if isinstance(noise, noises.Noise | ScipyLaw):
        law = noise if isinstance(noise, noises.Noise) else noises.from_scipy(noise)
        return _from_law(repr(law), law)
    samples = np.asarray(noise)
    valid = samples.dtype.kind in "iuf" and samples.ndim == 1 and np.isfinite(samples).all()
    rule = "it must be a law, a file, or one list of finite numbers"
    require(valid, "noise", noise, rule, 'use one such as "stable(1.5)", or matrix.ravel()')
    return _from_samples("samples", samples.astype(float))


def _is_path(text: str) -> bool:
    return (len(text) < 250 and Path(text).is_file()) or bool(_FILE_NAME.match(text))


def _from_law(name: str, law: noises.Noise) -> NoiseInput:
    _require_size(name, law.scale)
    mean, index = getattr(law, "mean", 0.0), law.tail_index
    centred = abs(mean) <= 1e-7 * law.scale
    heaviness = f"the tail index is {index:.4g}" if math.isfinite(index) else "no tail is a power"
    lopsided = ", but on one side only" if index < 2 and not law.two_power_tails else ""
    hypotheses = [
        Hypothesis.that(CENTRED, centred, "the mean is 0" if centred else subtracted(mean)),
        Hypothesis.that(H1, law.meets_h1, heaviness + lopsided),
        Hypothesis.that(
            H2, law.meets_h2, f"the variance is {law.variance:.4g}".replace("inf", "infinite")
        ),
    ]
    summary = NoiseSummary(name, None, mean, law.variance, IntervalEstimate(index, index, index))
    model = Smoothed(law) if isinstance(law, noises.Discrete) else law
    return NoiseInput(law, model, _sums(law), summary, hypotheses)


def _sums(law: noises.Noise) -> Sums | None:
    return Sums.of(law) if law.meets_h2 or LOWEST_INDEX <= law.tail_index < 2 else None


def _require_size(name: str, size: float) -> None:
    rule = f"its size must be from 1e-30 to 1e30, and is {size:.3g}"
    require(1e-30 <= size <= 1e30, "noise", name, rule, "give noise that varies, in other units")


def _from_samples(name: str, samples: Floats) -> NoiseInput:
    rule = f"it has {len(samples)} samples, and a law needs {FEWEST_SAMPLES} at the very least"
    require(len(samples) >= FEWEST_SAMPLES, "noise", name, rule, "give thousands")
    ordered = np.sort(samples)
    _require_size(name, float(ordered[-1]) - float(ordered[0]))
    index, law = (
        IntervalEstimate(*empirical.tail_index(ordered, LEVEL)),
        empirical.resampling_law(ordered),
    )
    rule = f"its tail index is {span(index)}, so it has no mean and the paper does not apply"
    require(index.high > 1, "noise", name, rule, "clip the gradients, or check the column")
    power = max(index.value, LOWEST_INDEX) if index.value < 2 else math.inf
    model = Smoothed(law, power, FEWEST_BEYOND / len(samples))
    sums = _sums(Smoothed(law, power, len(samples) ** -0.5))  # on the samples that gave the index
    hypotheses = [centring(ordered, index), independence(samples), *tails(ordered, index)]
    summary = NoiseSummary(name, len(samples), float(samples.mean()), model.variance, index)
    return NoiseInput(law, model, sums, summary, hypotheses)
