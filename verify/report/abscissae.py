"""What a statement's points are plotted against."""

import math
import statistics
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pydantic import JsonValue

from verify.claims.findings import PointRecord
from verify.report import wording
from verify.report.axes import ROW_OF_WORDS
from verify.report.glossary import Glossary
from verify.report.mathematics import plain
from verify.report.numbers import claimed_set


class Abscissa(NamedTuple):
    """A value for each point, and what the values are."""

    title: str
    values: list[float]
    fixes_claim: bool
    """The claim is a function of it, and so can be drawn as a line."""
    names: Sequence[str] = ()
    """Of the values 0, 1, 2, ..., if they stand for words."""
    is_claim: bool = False


def abscissa(points: Sequence[PointRecord], glossary: Glossary) -> Abscissa:
    """The one parameter that varies; else the claim, if that does; else the telling parameter."""
    leaves = [dict(_leaves(point.parameters, glossary)) for point in points]
    columns = {path: [each.get(path) for each in leaves] for each in leaves for path in each}
    varying = {path: own for path, own in columns.items() if len(set(map(repr, own))) > 1}
    numeric = {path: xs for path, own in varying.items() if (xs := _numbers(own))}
    claims = [point.claimed for point in points]
    if len(varying) == len(numeric) == 1:
        ((path, values),) = numeric.items()
        fixes = len(set(zip(values, claims, strict=True))) == len(set(values))
        return Abscissa(titled(path, glossary), values, fixes)
    if claims_vary(points):
        return _claimed(claims)
    if numeric:
        ranks = _ranks([point.estimate for point in points])
        path = max(numeric, key=lambda path: _agreement(_ranks(numeric[path]), ranks))
        return Abscissa(titled(path, glossary), numeric[path], True)
    for path, own in (varying or columns).items():
        words = [each if isinstance(each, str) else wording.value(each) for each in own]
        names = list(dict.fromkeys(words))
        if None not in own and len(names) * max(map(len, names)) <= 2 * ROW_OF_WORDS:
            return Abscissa(
                titled(path, glossary), _side_by_side([*map(names.index, words)]), True, names
            )
    names = [str(place) for place in range(1, len(points) + 1)]
    title = "the points, in the order tried"
    if len(points) == 1:
        return Abscissa("", [0], True, [""])
    if len(points) <= ROW_OF_WORDS // 4:
        return Abscissa(title, [*range(len(points))], True, names)
    return Abscissa(title, [*map(float, names)], True)


def claims_vary(points: Sequence[PointRecord]) -> bool:
    """Whether the claimed values differ by more than an oracle's rounding."""
    sides = zip(*map(claimed_set, points), strict=True)
    return not all(math.isclose(min(side), max(side), rel_tol=1e-3) for side in sides)


def titled(path: Sequence[str], glossary: Glossary) -> str:
    """The name of a parameter, or of a field within one, and what it means."""
    name = " of ".join(reversed(path))
    meaning = glossary.terms.get(name, name)
    return (
        meaning if name in plain(meaning).split(" ") or meaning == name else f"{meaning} ({name})"
    )


def _claimed(claims: Sequence[float | tuple[float, float]]) -> Abscissa:
    middles = [_middle(*each) if isinstance(each, tuple) else each for each in claims]
    is_range = isinstance(claims[0], tuple)
    title = "the middle of the claimed range" if is_range else "claimed"
    return Abscissa(title, middles, not is_range, is_claim=True)


def _side_by_side(places: Sequence[int]) -> list[float]:
    """Points with one place are spread round it, so that none hides another."""
    return [
        place + 0.7 * ((places[:k].count(place) + 0.5) / places.count(place) - 0.5)
        for k, place in enumerate(places)
    ]


def _middle(*ends: float) -> float:
    finite = [end for end in ends if math.isfinite(end)]
    return sum(end / len(finite) for end in finite)


def _leaves(
    fields: dict[str, JsonValue], glossary: Glossary, within: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], JsonValue]]:
    for name, value in fields.items():
        if isinstance(value, dict) and not glossary.is_sketched(name):
            yield from _leaves(value, glossary, (*within, name))
        else:
            yield (*within, name), value


def _numbers(values: Sequence[JsonValue]) -> list[float]:
    """All of them, or none if some are no numbers or an axis would not tell them apart."""
    found = [x for x in values if isinstance(x, int | float) and not isinstance(x, bool)]
    xs = [float(min(max(x, -1e308), 1e308)) for x in found]
    return xs if len(xs) == len(values) and not math.isclose(min(xs), max(xs), rel_tol=1e-5) else []


def _ranks(values: Sequence[float]) -> list[int]:
    rank = {value: place for place, value in enumerate(sorted(values))}
    return [rank[value] for value in values]


def _agreement(xs: Sequence[int], ys: Sequence[int]) -> float:
    return abs(statistics.correlation(xs, ys)) if min(len(set(xs)), len(set(ys))) > 1 else 0.0
