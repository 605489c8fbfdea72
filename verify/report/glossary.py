"""The values that a check's parameters took, in words and small pictures."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from pydantic import JsonValue

from verify.claims.findings import Parameters, SketchRecord
from verify.report import wording
from verify.report.ledger import grouped
from verify.report.numbers import number, span

MOST_LISTED = 8
SKETCH_SIZE = 99, 44


class Sketch(NamedTuple):
    """A value as a curve: an SVG path that fills SKETCH_SIZE."""

    number: int
    path: str


class Entry(NamedTuple):
    """What one parameter means, and the values that it took: as curves, or else in words."""

    name: str
    meaning: str
    phrases: list[str]
    sketches: list[Sketch]


@dataclass
class Glossary:
    """What a check's parameters mean, and how those that are shapes look."""

    terms: Mapping[str, str]
    records: Sequence[SketchRecord] = ()

    @cached_property
    def _sketches(self) -> dict[tuple[str, str], Sketch]:
        return {
            (record.parameter, json.dumps(record.value)): _sketch(place, record.heights)
            for records in grouped(self.records, lambda record: record.parameter).values()
            for place, record in enumerate(records, 1)
        }

    def is_sketched(self, name: str) -> bool:
        """Whether the parameter's values are shown as curves."""
        return any(record.parameter == name for record in self.records)

    def region(self, points: Iterable[Parameters]) -> list[Entry]:
        """An entry for each parameter of these points."""
        return [self._entry(name, values) for name, values in _fields(list(points)).items()]

    def _entry(self, name: str, values: Sequence[JsonValue]) -> Entry:
        known = [self._sketches.get((name, json.dumps(value))) for value in values]
        phrases = _phrases([value for value, it in zip(values, known, strict=True) if not it])
        sketches = sorted({sketch for sketch in known if sketch})
        return Entry(name, self.terms.get(name, ""), list(phrases), sketches)

    def at(self, parameters: Parameters) -> str:
        """One point on one line, with each curve called by its number."""
        return ", ".join(self._setting(name, value) for name, value in parameters.items())

    def _setting(self, name: str, value: JsonValue) -> str:
        if not self.is_sketched(name):
            return f"{name} = {_phrase(json.dumps(value))}"
        sketch = self._sketches.get((name, json.dumps(value)))
        return f"{name} no. {sketch.number}" if sketch else f"another {name}"


def _sketch(place: int, heights: Sequence[float]) -> Sketch:
    (width, height), top = SKETCH_SIZE, max(heights)
    across, down = width / (len(heights) - 1), height / (top - min(heights) or 1)
    points = [(k * across, (top - each) * down) for k, each in enumerate(heights)]
    corners = [*_corners(points), points[-1]]
    return Sketch(place, "M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in corners))


def _corners(points: Sequence[tuple[float, float]]) -> list[tuple[float, float]]:
    """The fewer points, short of the last, that draw the same curve (Douglas and Peucker)."""
    (x0, y0), (x1, y1) = points[0], points[-1]
    gaps = [abs(y - y0 - (y1 - y0) * (x - x0) / (x1 - x0)) for x, y in points]
    furthest = gaps.index(max(gaps))
    if gaps[furthest] < 1:
        return [points[0]]
    return _corners(points[: furthest + 1]) + _corners(points[furthest:])


def _fields(dicts: Sequence[Parameters]) -> dict[str, list[JsonValue]]:
    names = dict.fromkeys(name for each in dicts for name in each)
    return {name: [each[name] for each in dicts if name in each] for name in names}


@lru_cache(maxsize=1024)  # a point comes up in each statement made there
def _phrase(as_json: str) -> str:
    return next(_phrases([json.loads(as_json)]))


def _phrases(values: Sequence[Any]) -> Iterator[str]:
    distinct = {json.dumps(value): value for value in values}.values()
    for kind, alike in grouped(distinct, _kind).items():
        if kind is dict:
            yield from map(_family, list(grouped(alike, _name).values())[:MOST_LISTED])
        elif kind is float and len(alike) > 2:
            yield span(alike, digits=4)
        elif kind is float:
            yield " and ".join(number(each, digits=7) for each in sorted(alike))
        elif kind is list:
            yield _lists(alike)
        else:
            yield _listed(alike)


def _kind(value: object) -> type:
    return float if type(value) is int else type(value)


def _name(fields: Parameters) -> str:
    """A dict's first field names its family, if it is text: {"family": "stable", "alpha": 1.5}."""
    first = next(iter(fields.values()), None)
    return first if isinstance(first, str) else ""


def _family(members: Sequence[Parameters]) -> str:
    name = _name(members[0])
    fields = list(_fields(members).items())[bool(name) :]
    inside = "; ".join(f"{field}: {' or '.join(_phrases(values))}" for field, values in fields)
    return f"{name} ({inside})".lstrip() if inside else name or "{}"


def _lists(lists: Sequence[list[JsonValue]]) -> str:
    entries = [entry for each in lists for entry in each]
    if len(lists) == 1 and len(entries) <= MOST_LISTED:
        return f"[{', '.join(phrase for entry in entries for phrase in _phrases([entry]))}]"
    lengths = span([len(each) for each in lists])
    return f"{lengths} entries, each {' or '.join(_phrases(entries))}"


def _listed(values: Sequence[JsonValue]) -> str:
    shown = [each if isinstance(each, str) and each else wording.value(each) for each in values]
    more = f" and {len(shown) - MOST_LISTED} more" if len(shown) > MOST_LISTED else ""
    return ", ".join(shown[:MOST_LISTED]) + more
