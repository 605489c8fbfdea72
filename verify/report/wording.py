"""The phrases that every form of the report shares."""

import json

from verify.claims.findings import Parameters, PointRecord
from verify.results import STANDINGS, Results

_RELATIONS = {"equals": "", "at_most": "at most ", "at_least": "at least ", "between": "between "}
LONGEST_VALUE = 200


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def standings(results: Results) -> str:
    words = {"erratum": "errata", "error": "errors", "not-run": "not run"}
    counts = {standing: len(results.with_standing(standing)) for standing in STANDINGS}
    return ", ".join(
        counted(count, standing.replace("-", " "), words.get(standing, standing))
        for standing, count in counts.items()
        if count
    )


def weight_of_errata(results: Results) -> str:
    """Errata are not equal, and no count of them should suggest it."""
    errata = [claim.erratum for claim in results.errata if claim.erratum]
    major = [erratum.main_result for erratum in errata if erratum.main_result]
    guesses = sum(erratum.kind == "conjecture" and not erratum.main_result for erratum in errata)
    minor, affected = len(errata) - len(major) - guesses, list(dict.fromkeys(major))
    parts = [
        major
        and f"{counted(len(major), 'concerns', 'concern')} the numbers of {', '.join(affected)}",
        guesses and counted(guesses, "settles a conjecture", "settle conjectures"),
        minor and f"{counted(minor, 'leaves', 'leave')} every theorem's use intact",
    ]
    return "; ".join(part for part in parts if part)


def false_alarm(results: Results) -> str:
    return (
        f"The chance that this run refuted a true statement is at most {results.false_alarm:.2g}."
    )


def parameters(values: Parameters) -> str:
    def shown(value: object) -> str:
        text = json.dumps(value, ensure_ascii=False).removesuffix(".0")
        return text if len(text) <= LONGEST_VALUE else text[:LONGEST_VALUE] + "..."

    return ", ".join(f"{name}={shown(value)}" for name, value in values.items()) or "no parameters"


def comparison(point: PointRecord) -> str:
    """Claimed against measured, with enough digits to tell them apart."""
    ends = point.claimed if isinstance(point.claimed, tuple) else (point.claimed,)
    distinct = (
        d for d in range(3, 17) if all(f"{e:.{d}g}" != f"{point.estimate:.{d}g}" for e in ends)
    )
    digits = next(distinct, 17) if point.verdict in ("refuted", "suspect") else 4
    claimed = _RELATIONS[point.relation] + " and ".join(f"{end:.{digits}g}" for end in ends)
    allowed = f" ± {point.allowance:.1g}" if point.allowance > point.resolution / 100 else ""
    text = f"{point.label or point.quantity}: claimed {claimed}{allowed}, "
    if not point.samples:
        return text + f"computed {point.estimate:.{digits}g}"
    low, high = (f"{end:.{digits}g}" for end in point.interval)
    return (
        text + f"measured {point.estimate:.{digits}g} in [{low}, {high}] ({point.samples:,} trials)"
    )
