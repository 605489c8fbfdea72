"""State mathematical claims as statistical properties, and check them like a referee.

Names load on first use, so that the command starts quickly.
"""

lazy from verify import landscapes, noises, oracles, regions
lazy from verify.claims import (
    Claim,
    Erratum,
    Paper,
    Quantity,
    Statement,
    affordable,
    anchored_at,
    clipped_mean,
    distribution,
    exponent,
    mean,
    probability,
    quantile,
    ratio,
    sequence,
    value,
)
lazy from verify.common.approx import Approx
lazy from verify.common.errors import Mistake
lazy from verify.simulator import Paths, iterate, sampler, simulate
lazy from verify.standalone import decide, estimate

__all__ = [
    "Approx",
    "Claim",
    "Erratum",
    "Mistake",
    "Paper",
    "Paths",
    "Quantity",
    "Statement",
    "affordable",
    "anchored_at",
    "clipped_mean",
    "decide",
    "distribution",
    "estimate",
    "exponent",
    "iterate",
    "landscapes",
    "mean",
    "noises",
    "oracles",
    "probability",
    "quantile",
    "ratio",
    "regions",
    "sampler",
    "sequence",
    "simulate",
    "value",
]

_DISTRIBUTION = "sgd-verify"  # by which the pytest plugin tells this from another `verify`
