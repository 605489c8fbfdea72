"""`decide` and `estimate`, on the engine that pytest uses."""

import math
import os
import sys
import time
import traceback
from collections.abc import Callable, Iterable
from typing import overload

from sgd_verify.tracking import note_checked
from verify.claims import PROFILES, Check, Claim, Quantity, Run, Statement, run_check
from verify.claims.checking import declared
from verify.claims.estimating import measure, unconstrained
from verify.claims.findings import CheckRecord
from verify.claims.metering import Meter, OutOfTime
from verify.claims.points import Subject
from verify.claims.sequences import Sequence
from verify.common.blas import one_thread
from verify.common.errors import Mistake, require, require_positive
from verify.common.signatures import signature_of
from verify.report import terminal
from verify.results import ClaimRecord
from verify.standalone.answers import ClaimDecision, Decision, Estimate

Statements = Statement | Iterable[Statement]


@overload
def decide(
    subject: Claim, *, seed: int | None = ..., profile: str = ..., seconds: float | None = ...
) -> ClaimDecision: ...
@overload
def decide(
    subject: Statements | Callable[..., object],
    *,
    seed: int | None = ...,
    profile: str = ...,
    seconds: float | None = ...,
    budget: int | None = ...,
    batch: int | None = ...,
) -> Decision: ...
def decide(
    subject: Claim | Statements | Callable[..., object],
    *,
    seed: int | None = None,
    profile: str = "quick",
    seconds: float | None = None,
    budget: int | None = None,
    batch: int | None = None,
) -> Decision | ClaimDecision:
    """Decide a statement, a list of them, a decorated check, or all the checks of a claim.

    With pytest's seed, a check ends exactly as it does there. `seconds` limits the whole call.
    `budget` and `batch` are for statements, as `Claim.check` has them for checks.
    """
    run = _run(seed, profile, seconds)
    check = getattr(subject, "check", None)
    if isinstance(subject, Claim) or isinstance(check, Check):
        if budget is not None or batch is not None:
            raise Mistake("a check has its own budget= and batch=; give them to @claim.check")
    else:
        check = _check_of(_statements(subject), budget, batch)
    if isinstance(subject, Claim):
        records = [_record_or_error(each, run) for each in subject.checks]
        return ClaimDecision(ClaimRecord.of(subject, records), run.seed)
    assert isinstance(check, Check)
    return Decision(_record(check, run), run.seed)


def estimate(
    quantity: Quantity | Sequence,
    *,
    seed: int | None = None,
    resolution: float | None = None,
    profile: str = "quick",
    seconds: float | None = None,
    budget: int | None = None,
    batch: int | None = None,
    label: str = "",
) -> Estimate:
    """Measure a quantity, or a sequence at each scale, to the resolution that a claim would get.

    Each interval misses its true value with a chance of at most 1e-4.
    """
    if not isinstance(quantity, Quantity | Sequence):
        raise Mistake(
            f"estimate() takes a quantity or a sequence, and this is a {type(quantity).__name__}; "
            "pass one such as probability(sampler) or quantile(sampler, q=0.5), or decide() a "
            "statement"
        )
    if resolution is not None:
        require_positive("resolution", resolution)
    run = _run(seed, profile, seconds)
    check = _check_of([unconstrained(quantity, label)], budget, batch)
    meter = Meter(run.deadline - time.time())
    try:
        with one_thread(), meter.reporting(lambda line: _tell(f"estimate: {line}")):
            return Estimate(
                measure(Subject(check, check.function, run, "", meter), resolution), run.seed
            )
    except OutOfTime:
        raise TimeoutError(
            f"seconds={seconds} ran out after {meter.trials:,} trials, before there was an "
            "estimate; allow more"
        ) from None


def _run(seed: int | None, profile: str, seconds: float | None) -> Run:
    require(
        profile in PROFILES, "profile", profile, "there is none", f"use one of {list(PROFILES)}"
    )
    is_whole = seed is None or hasattr(seed, "__index__")
    require(is_whole, "seed", seed, "it must be a whole number", "leave it out for a fresh one")
    limit = math.inf if seconds is None else require_positive("seconds", seconds)
    chosen = int.from_bytes(os.urandom(4)) if seed is None else int(seed)
    return Run(chosen, PROFILES[profile], deadline=time.time() + limit)


def _statements(subject: object) -> list[Statement]:
    given = list(subject) if isinstance(subject, Iterable) else [subject]
    statements = [each for each in given if isinstance(each, Statement)]
    if not statements or len(statements) < len(given):
        raise Mistake(
            f"decide() takes statements, a check or a claim, and this is {subject!r}; state "
            "something, as in probability(sampler).equals(0.5), or estimate() a quantity"
        )
    note_checked(*statements, *(decoy for each in statements for decoy in each.decoys.values()))
    return statements


def _check_of(statements: list[Statement], budget: int | None, batch: int | None) -> Check:
    def decide() -> list[Statement]:
        return statements

    claim = Claim("statement", "")
    claim.check(budget=budget, batch=batch)(decide)
    return claim.checks[0]


def _record(check: Check, run: Run) -> CheckRecord:
    arguments = signature_of(check.function).parameters.values()
    needed = [each.name for each in arguments if each.default is each.empty]
    if fixtures := [name for name in needed if name not in check.region]:
        raise Mistake(f"{check.name} takes {fixtures}, which only pytest supplies; run it there")
    refuted: list[CheckRecord] = []
    try:
        return run_check(check, run, on_progress=_tell, on_refuted=refuted.append)
    except Mistake as mistake:
        mistake.args = (str(mistake).removeprefix("statement::decide: "),)
        raise
    except KeyboardInterrupt as interruption:
        for record in refuted:
            interruption.add_note("\n".join(terminal.account(record)))
        raise


def _record_or_error(check: Check, run: Run) -> CheckRecord:
    try:
        return _record(check, run)
    except Exception as error:  # as under pytest, the other checks still run
        cause = "".join(traceback.format_exception_only(error)).strip()
        message = cause.removeprefix(f"verify.common.errors.Mistake: {check.name}: ")
        return declared(check, check.name).model_copy(
            update={"verdict": "error", "message": message}
        )


def _tell(line: str) -> None:
    print(f"sgd-verify: {line}", file=sys.stderr, flush=True)
