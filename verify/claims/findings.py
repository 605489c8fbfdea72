"""What the run of a check found, in the form that results.json stores."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue, WithJsonSchema

Grade = Literal["exact", "finite", "limit", "argued"]
Verdict = Literal["supported", "refuted", "undecided"]
Origin = Literal["remembered", "pinned", "drawn", "shrunk"]
Parameters = dict[str, JsonValue]
Real = Annotated[
    float, WithJsonSchema({"anyOf": [{"type": "number"}, {"enum": ["Infinity", "-Infinity"]}]})
]
ANCHOR_LEVEL = 1e-11


class Record(BaseModel):
    model_config = ConfigDict(ser_json_inf_nan="strings", use_attribute_docstrings=True)


class PointRecord(Record):
    """One statement at one point."""

    parameters: Parameters
    origin: Origin
    label: str
    quantity: str
    relation: Literal["equals", "at_most", "at_least", "between"]
    claimed: Real | tuple[Real, Real]
    allowance: Real
    resolution: Real
    estimate: Real
    interval: tuple[Real, Real]
    """At the level that decided the verdict."""
    samples: int
    verdict: Verdict | Literal["suspect"]
    """`suspect`: it looked false, and was not tried again because a worse point was confirmed."""


class Counterexample(PointRecord):
    """The simplest confirmed counterexample, with the worst beside it."""

    worst: PointRecord


class DecoyRecord(Record):
    name: str
    refuted: bool
    margin: Real = 0.0
    """Its gap over the interval's radius, scaled to the whole budget. Refuting it takes 1."""
    point: PointRecord | None = None
    """Where it was refuted, or came closest."""


class AnchorRecord(Record):
    """One statement's quantity at a fixed point, from a fixed number of fresh trials."""

    parameters: Parameters
    label: str
    quantity: str
    allowance: Real
    resolution: Real
    """The allowance and the resolution that the check would have at this point."""
    estimate: Real
    interval: tuple[Real, Real]
    """At level 1e-11."""
    samples: int
    detects: Real
    """The smallest shift that a comparison with a run of this size finds nine times in ten."""


class LeftOutRecord(Record):
    parameters: Parameters
    reason: str


class CheckRecord(Record):
    name: str
    printed: bool = False
    """The printed half of an erratum, which passes by being refuted."""
    grade: Grade | None = None
    verdict: Verdict | Literal["error", "not-run"] = "not-run"
    message: str = ""
    """Why it is undecided, an error, or not run."""
    seconds: float = 0.0
    consequence: str = ""
    """What it tests: its docstring."""
    source: str = ""
    digest: str = ""
    """Of the source, which a baseline leaves out."""
    replay: str = ""
    """The command that runs it again, at the counterexample or the undecided point if any."""
    points_counted: int = 0
    """Distinct points at which some value would have failed it."""
    resolution: Real | None = None
    """The coarsest at any point."""
    allowance_sources: list[str] = Field(default_factory=list)
    decoys: list[DecoyRecord] = Field(default_factory=list)
    counterexample: Counterexample | None = None
    points: list[PointRecord] = Field(default_factory=list)
    """Of more than 100, the first 80 and the 20 nearest to failing."""
    left_out: list[LeftOutRecord] = Field(default_factory=list)
    anchors: list[AnchorRecord] = Field(default_factory=list)

    @property
    def as_declared(self) -> bool:
        return self.verdict == ("refuted" if self.printed else "supported")

    @property
    def trouble(self) -> PointRecord | None:
        """The point to look at first."""
        return self.counterexample or next(
            (p for p in self.points if p.verdict == "undecided"), None
        )


class Erratum(Record):
    """What is amiss in a printed statement. The run decides whether that is so."""

    kind: Literal["wrong", "conjecture", "gap", "misprint"]
    summary: str
    """One line."""
    printed: str = ""
    """LaTeX."""
    corrected: str = ""
    """LaTeX."""
    reach: str = ""
    """Which results it does and does not affect."""
    main_result: str | None = None
    """The id of the main result whose numbers it changes, if any."""
