"""The phrases that every form of the report shares."""

import json
import re
import shlex
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from verify.claims.findings import CheckRecord, Parameters, PointRecord
from verify.results import STANDINGS, Results

_RELATIONS = {"equals": "", "at_most": "at most ", "at_least": "at least ", "between": "between "}
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
LONGEST_VALUE = 200
STANDING_MEANS = {
    "supported": "no counterexample in the region drawn, at the resolution reached; not a proof",
    "erratum": "the printed statement is refuted, and a corrected one is supported",
    "refuted": "a counterexample was found, and confirmed",
    "undecided": "the evidence did not settle it",
    "error": "a check broke before it reached a verdict",
    "not-run": "it has no checks, or not all of them ran",
}
GRADE_MEANS = {
    "exact": "a deterministic identity, a pathwise inequality or a high-precision evaluation",
    "finite": "simulation against a law or bound that holds at the very parameters simulated",
    "limit": "simulation against a limit, with an allowance for bias whose source is named",
    "argued": "a short written argument whose finite steps are checked",
}
KIND_MEANS = {
    "wrong": "the statement is false",
    "conjecture": "it is offered as a guess, and fails",
    "gap": "it is true with one more hypothesis",
    "misprint": "the intended statement is plain, and true",
}


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def number(x: float, digits: int = 3) -> str:
    """As a journal would set it: 22,000, −0.02, 1.5×10⁻⁹."""
    if isinstance(x, int):
        return f"{x:,}".replace("-", "−")
    mantissa, exponent = f"{x:.{digits - 1}e}".partition("e")[::2]
    if not exponent or -4 < int(exponent) < 6:
        return f"{float(f'{x:.{digits}g}') + 0:,.15g}".replace("inf", "∞").replace("-", "−")
    power = "10" + str(int(exponent)).translate(_SUPERSCRIPTS)
    return re.sub(r"^(−?)1×", r"\1", f"{number(float(mantissa), digits)}×{power}")


def span(values: Sequence[float], digits: int = 3) -> str:
    return " to ".join(dict.fromkeys(number(end, digits) for end in (min(values), max(values))))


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


def command(results: Results) -> str:
    """What runs the same checks on the same random numbers."""
    replays = (pairwise(shlex.split(c.replay)) for c in results.checks if "--path" in c.replay)
    paths = dict.fromkeys(path for words in replays for flag, path in words if flag == "--path")
    checked = [claim for claim in results.claims if claim.checks]
    ran = [claim.id for claim in checked if any(c.verdict != "not-run" for c in claim.checks)]
    chosen = [*paths, *(ran if len(ran) < len(checked) else ())]
    options = ["--profile", results.profile, "--seed", str(results.seed)]
    return shlex.join(["sgd-verify", "run", *chosen, *options])


def grades(checks: Sequence[CheckRecord]) -> list[str]:
    return [grade for grade in GRADE_MEANS if any(check.grade == grade for check in checks)]


def decoys(checks: Sequence[CheckRecord]) -> str:
    """How many were refuted, out of all."""
    refuted = [decoy.refuted for check in checks for decoy in check.decoys]
    return f"{sum(refuted):,} of {len(refuted):,}" if refuted else "none"


def counterexamples(check: CheckRecord) -> dict[str, PointRecord]:
    if (simplest := check.counterexample) is None:
        return {}
    if simplest.parameters == simplest.worst.parameters:
        return {"Counterexample": simplest}
    return {"Simplest counterexample": simplest, "Worst counterexample": simplest.worst}


def value(parameter: object) -> str:
    text = json.dumps(parameter, ensure_ascii=False).removesuffix(".0")
    return text if len(text) <= LONGEST_VALUE else text[:LONGEST_VALUE] + "..."


def parameters(values: Parameters) -> str:
    return ", ".join(f"{name}={value(each)}" for name, each in values.items()) or "no parameters"


class Figures(NamedTuple):
    claimed: str
    estimate: str
    interval: str
    """Empty for a value that was computed, and not sampled."""


def figures(point: PointRecord) -> Figures:
    """With enough digits to tell claimed from measured."""
    ends = point.claimed if isinstance(point.claimed, tuple) else (point.claimed,)
    distinct = (
        d for d in range(3, 17) if all(f"{e:.{d}g}" != f"{point.estimate:.{d}g}" for e in ends)
    )
    digits = next(distinct, 17) if point.verdict in ("refuted", "suspect") else 4
    claimed = _RELATIONS[point.relation] + " and ".join(f"{end:.{digits}g}" for end in ends)
    allowed = f" ± {point.allowance:.1g}" if point.allowance > point.resolution / 100 else ""
    low, high = (f"{end:.{digits}g}" for end in point.interval)
    interval = f"in [{low}, {high}] ({point.samples:,} trials)" if point.samples else ""
    return Figures(claimed + allowed, f"{point.estimate:.{digits}g}", interval)


def comparison(point: PointRecord) -> str:
    claimed, estimate, interval = figures(point)
    found = f"measured {estimate} {interval}" if interval else f"computed {estimate}"
    return f"{point.label or point.quantity}: claimed {claimed}, {found}"


def headline(check: CheckRecord) -> str:
    if check.printed and check.verdict == "supported":
        return "declared an erratum, but the printed statement was supported"
    first_line = check.message.partition("\n")[0]
    return f"{check.verdict}: {first_line}" if first_line else check.verdict
