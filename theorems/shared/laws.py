"""The noise families that the checks draw from.

A law is drawn as JSON, {"family": ..., **parameters}, and `noise_of` builds it. A tail index
stays at 1.1 or more and, for H1, at 1.9 or less, which leaves room for decoys on either side.
"""

from typing import Any

from hypothesis import strategies as st

from theorems.shared.caching import cached
from verify.regions import log_uniform, uniform
lazy from verify import noises
lazy from verify.noises import Noise

Law = dict[str, Any]


def family(name: str, **parameters: st.SearchStrategy[object]) -> st.SearchStrategy[Law]:
    """Laws of `verify.noises.<name>`."""
    return st.builds(dict, family=st.just(name), **parameters)


@cached(512)
def noise_of(law: Law) -> Noise:
    """The noise with this law. Equal laws share one, and so its table."""
    parameters = dict(law)
    noise: Noise = getattr(noises, parameters.pop("family"))(**parameters)
    return noise


def _three_atoms(down: int, up: int, idle: float) -> Law:
    weights = [(1 - idle) * up / (down + up), idle, (1 - idle) * down / (down + up)]
    return {"family": "discrete", "values": [-down, 0, up], "probabilities": weights}


H1_INDEX = uniform(1.1, 1.9)
SKEW = uniform(-0.8, 0.8)  # H1 asks for two tails of the same order

GAUSSIAN = family("gaussian", sigma=log_uniform(0.5, 2))
DOUBLE_EXPONENTIAL = family(
    "double_exponential", alpha=log_uniform(0.5, 4), beta=log_uniform(0.5, 4)
)
LATTICE = st.builds(_three_atoms, st.integers(1, 3), st.integers(1, 3), st.sampled_from([0.0, 0.5]))
HEAVY_WITH_VARIANCE = st.one_of(
    family("student_t", df=uniform(2.5, 6)), family("pareto", alpha=uniform(2.5, 5), skew=SKEW)
)

H1 = st.one_of(
    family("stable", alpha=H1_INDEX, skew=SKEW),
    family("pareto", alpha=H1_INDEX, skew=SKEW),
    family("student_t", df=H1_INDEX),
)
CONTINUOUS_H2 = st.one_of(GAUSSIAN, DOUBLE_EXPONENTIAL, HEAVY_WITH_VARIANCE)
H2 = st.one_of(CONTINUOUS_H2, LATTICE)
CONTINUOUS = st.one_of(CONTINUOUS_H2, H1)
ANY_NOISE = st.one_of(H2, H1)
