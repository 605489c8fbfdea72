"""Declaring a claim and its checks."""

import functools
import re
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, get_args

from hypothesis.strategies import SearchStrategy

from verify.claims.findings import Erratum, Grade, Paper, Parameters
from verify.claims.parameters import as_parameters
from verify.common.errors import Mistake, is_finite
from verify.common.signatures import signature_of

Body = Callable[..., Any]
Region = Mapping[str, SearchStrategy[object]]
Keywords = dict[str, Any]  # to unpack into a call whose keywords have several types
POINTS, FEWEST_POINTS = 20, 3
BUDGET, LONG_BUDGET = 2**23, 2**17
STRETCHED_BUDGET = 2**30  # decides a chance of 1e-6 at its default resolution

# The pytest plugin puts its own here for the length of a test.
runner: ContextVar[Callable[[Check, Body], None]] = ContextVar("runner")


@dataclass(frozen=True, eq=False)
class Check:
    claim: Claim
    function: Body
    region: Region
    examples: Sequence[Parameters]
    controls: Mapping[str, Region]
    printed: bool
    simulator: bool
    grade: Grade | None
    points: int
    budget: int
    most_trials: int  # the budget, or what a default one may stretch to
    long_trials: bool
    batch: int | None
    seconds: float | None

    @property
    def targeted_points(self) -> int:
        return min(self.points, POINTS) // 2

    @property
    def most_points(self) -> int:
        """That a run may confirm: pinned, drawn, targeted, and the simplest counterexample."""
        return len(self.examples) + self.points + self.targeted_points + 1

    @property
    def name(self) -> str:
        return f"{self.claim.id}::{self.function.__qualname__.rpartition('<locals>.')[2]}"


@dataclass(eq=False)
class Claim:
    """A statement to be checked. It is not covered until each check has a decoy or a control."""

    id: str
    statement: str
    _: KW_ONLY
    title: str = ""  # what its source calls it, such as "Corollary 2.11(ii)"
    section: str = ""
    formula: str = ""  # LaTeX
    reading: str = ""  # the interpretation taken, where the source allows several
    finding: str = ""  # what the checks show beyond it, such as a hypothesis that is not needed
    caveat: str = ""  # what limits its standing, such as a loss that had to be fitted
    paper: Paper | None = None
    terms: Mapping[str, str] = field(default_factory=dict)  # what its parameters mean, by name
    rests_on: Sequence[str] = ()  # ids of the claims that its proof uses
    erratum: Erratum | None = None
    checks: list[Check] = field(default_factory=list, init=False, repr=False)

    def __post_init__(self) -> None:
        if not re.fullmatch(r"\w[\w.+-]*", self.id):
            raise Mistake(f"id={self.id!r}: use letters, digits and . + - _, as in 'thm-2.9'")

    def check(
        self,
        *,
        examples: Sequence[Mapping[str, object]] = (),
        controls: Mapping[str, Region] | SearchStrategy[object] | None = None,
        grade: Grade | None = None,
        points: int | None = None,
        budget: int | None = None,
        long_trials: bool = False,
        batch: int | SearchStrategy[object] | None = None,
        seconds: float | SearchStrategy[object] | None = None,
        witness: Mapping[str, object] | None = None,
        simulator: bool | SearchStrategy[object] = False,
        **region: SearchStrategy[object],
    ) -> Callable[[Body], Body]:
        """Make a pytest test of a function that returns or yields statements.

        Each keyword with a Hypothesis strategy is a drawn parameter; see docs/claims.md.
        """
        # These are natural names for parameters too.
        named = {"controls": controls, "batch": batch, "seconds": seconds, "simulator": simulator}
        region |= {name: each for name, each in named.items() if isinstance(each, SearchStrategy)}
        options: dict[str, Any] = {name: None if name in region else named[name] for name in named}
        usual = LONG_BUDGET if long_trials else BUDGET
        pinned = [*([] if witness is None else [witness]), *examples]

        def decorate(function: Body) -> Body:
            check = Check(
                self,
                function,
                region,
                examples=[as_parameters(example) for example in pinned],
                controls=options["controls"] or {},
                printed=witness is not None,
                simulator=bool(options["simulator"]),
                grade=grade,
                points=(FEWEST_POINTS if long_trials else POINTS) if points is None else points,
                budget=usual if budget is None else budget,
                most_trials=budget or (usual if long_trials else STRETCHED_BUDGET),
                long_trials=long_trials,
                batch=options["batch"],
                seconds=options["seconds"],
            )
            _validate(check)
            self.checks.append(check)
            return _as_test(check)

        return decorate

    def printed(self, *, witness: Mapping[str, object], **options: Any) -> Callable[[Body], Body]:
        """The printed half of an erratum. It must be refuted, and `witness` is a point where.

        Its `controls` are cases in which the printed statement is true, and must be supported.
        """
        return self.check(witness=witness, **options)

    def simulator_check(self, **options: Any) -> Callable[[Body], Body]:
        """A check of the simulator against an oracle, which holds whatever the claim says.

        It is counted separately, and cannot make the claim covered.
        """
        return self.check(simulator=True, **options)


def _validate(check: Check) -> None:
    def insist(condition: object, message: str) -> None:
        if not condition:
            raise Mistake(f"{check.name}: {message}")

    arguments = signature_of(check.function).parameters
    for name, strategy in check.region.items():
        insist(
            isinstance(strategy, SearchStrategy), f"{name}={strategy!r} is no strategy or option"
        )
        insist(name in arguments, f"it draws {name!r}, which the function does not take")
    for example in check.examples:
        insist(
            set(example) == set(check.region), f"{example} must give exactly {list(check.region)}"
        )
    insist(isinstance(check.controls, Mapping), "controls= gives each control's strategies by name")
    for name, changes in check.controls.items():
        insist(
            isinstance(changes, Mapping) and changes and set(changes) <= set(check.region),
            f"the control {name!r} must replace one or more of {list(check.region)}",
        )
        for parameter, strategy in changes.items():
            insist(
                isinstance(strategy, SearchStrategy),
                f"the control {name!r} needs a strategy for {parameter}; use st.just({strategy!r})",
            )
    for name, least in (("points", FEWEST_POINTS), ("budget", 2), ("batch", 1)):
        size = getattr(check, name)
        insist(
            size is None or (isinstance(size, int) and size >= least),
            f"the option {name}={size} must be a whole number, {least} or more",
        )
    insist(
        check.seconds is None or (is_finite(check.seconds) and check.seconds > 0),
        f"the option seconds={check.seconds} must be a number above 0",
    )
    insist(
        check.grade in (None, *get_args(Grade)),
        f"grade={check.grade!r} is not in {get_args(Grade)}",
    )
    insist(
        all(check.name != other.name for other in check.claim.checks), "two checks have this name"
    )


def _as_test(check: Check) -> Body:
    """The function without its drawn parameters, which leaves the rest to pytest's fixtures."""

    @functools.wraps(check.function)
    def test(*args: object, **fixtures: object) -> None:
        run = runner.get(None)
        if run is None:
            raise Mistake(
                f"{check.name} is a check, which is not called; run it with pytest, or pass it or "
                "its claim to verify.decide()"
            )
        run(check, functools.partial(check.function, *args, **fixtures))

    signature = signature_of(check.function)
    kept = [each for name, each in signature.parameters.items() if name not in check.region]
    vars(test).update(__signature__=signature.replace(parameters=kept), __test__=True, check=check)
    return test
