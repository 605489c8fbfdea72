"""What an exploration returns."""

import re
from dataclasses import dataclass
from typing import Literal

lazy from pydantic import TypeAdapter

from theorems.explore.terrain import Terrain

LEVEL = 0.01  # each interval misses its truth with at most this probability
Topic = Literal["settling", "hopping", "sticking", "escape"]
Status = Literal["holds", "fails", "in doubt"]
Agreement = Literal["agrees", "differs", "unclear", "not simulated", "no prediction"]


def brief(number: float) -> str:
    """Three digits, as in 0.0631, 1,480 and 6.31e-6."""
    if 1000 <= (rounded := float(f"{number:.3g}")) < 1e6:
        return f"{rounded:,.0f}"
    text = f"{number:.2e}" if 0 < rounded < 1e-3 else f"{number:.3g}"
    return re.sub(r"\.?0*e\+?(-?)0?", r"e\1", text)


@dataclass(frozen=True)
class Hypothesis:
    """One of the paper's hypotheses, and whether the loss or the noise meets it."""

    name: str
    status: Status
    detail: str

    @classmethod
    def that(cls, name: str, holds: object, detail: str) -> Hypothesis:
        """A hypothesis that is known to hold or to fail."""
        return cls(name, "holds" if holds else "fails", detail)


@dataclass(frozen=True)
class IntervalEstimate:
    """An estimate with its confidence interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Prediction:
    """A prediction of the limit theory, beside a simulation at this step size."""

    quantity: str
    description: str
    claim: str  # the id of the claim that checks the formula
    predicted: float | None
    numerical_error: float  # of the prediction
    simulated: IntervalEstimate | None
    paths: int
    agreement: Agreement
    note: str


@dataclass(frozen=True)
class Result:
    """One question about one critical point: the scales that answer it, and their tests."""

    topic: Topic
    x: float
    summary: str
    scales: dict[str, float]
    comparisons: list[Prediction]

    def __getitem__(self, quantity: str) -> Prediction:
        return {each.quantity: each for each in self.comparisons}[quantity]


@dataclass(frozen=True)
class NoiseSummary:
    """What is reported about the noise."""

    name: str
    samples: int | None
    mean: float  # it was subtracted
    variance: float  # infinite if the tail index is taken to be 2 or less
    tail_index: IntervalEstimate


@dataclass(frozen=True)
class Exploration:
    """All that `explore` found about one loss, noise and step size."""

    loss: str
    noise: NoiseSummary
    eps: float
    seed: int
    terrain: Terrain
    hypotheses: list[Hypothesis]
    results: list[Result]
    hop_rates: list[list[float]]  # per step, from each basin into each other
    confidence: float = 1 - LEVEL

    def about(self, topic: Topic) -> list[Result]:
        """The results on one topic, from left to right."""
        return [result for result in self.results if result.topic == topic]

    def to_json(self) -> str:
        """Strict JSON, in which whatever is infinite is null."""
        return TypeAdapter(Exploration).dump_json(self, indent=2).decode()
