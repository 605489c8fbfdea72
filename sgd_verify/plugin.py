"""The pytest plugin. Every pytest run imports this, so the engine waits for a claim.

Until then nothing called `verify` is imported: in another project that may be another module.
"""

import argparse
import os
import sys
import time
from collections.abc import Generator
from types import ModuleType
from typing import TYPE_CHECKING

import pytest

from sgd_verify.tracking import collecting

if TYPE_CHECKING:
    from xdist.workermanage import WorkerController

    from verify.plugin.checker import Checker
    from verify.plugin.recorder import Recorder


def percent(text: str) -> float:
    """Parse the value of `--verify-fail-under`."""
    if not 0 <= (share := float(text.removesuffix("%"))) <= 100:
        raise argparse.ArgumentTypeError(f"{text} is no percentage; give a number from 0 to 100")
    return share


def seconds(text: str) -> float:
    """Parse the value of `--verify-seconds`."""
    if not (limit := float(text)) > 0:
        raise argparse.ArgumentTypeError(f"{text} is no time limit; give a number above 0")
    return limit


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("sgd-verify", "checking claims").addoption
    add("--verify-profile", choices=["quick", "nightly"], default="quick", help="how hard to look")
    add("--verify-seed", type=int, metavar="N", help="the run's seed (default: a fresh one)")
    add("--verify-seconds", type=seconds, metavar="S", help="then end all checks as undecided")
    add("--verify-report", metavar="DIR", help="write results.json and the report here")
    add(
        "--verify-fail-under",
        type=percent,
        metavar="PERCENT",
        help="fail if a smaller share of the claims is covered",
    )
    add("--verify-require-claims", action="store_true", help="fail if no claim is collected")
    add("--verify-claim", action="append", metavar="ID", help="run only this claim's checks")
    add("--verify-check", metavar="NAME", help="run only this check")
    add("--verify-point", metavar="JSON", help="with --verify-check: replay only this point")


def pytest_configure(config: pytest.Config) -> None:
    if config.option.verify_point is not None and not config.option.verify_check:
        raise pytest.UsageError("--verify-point replays one check; name it with --verify-check")
    config.addinivalue_line("markers", "bundled: a check that sgd-verify finds without a path")
    config.pluginmanager.register(Gate(config), "sgd-verify-gate")


def _loaded_claims() -> ModuleType | None:
    """`verify.claims`, if the tests have imported it and it is ours."""
    is_ours = getattr(sys.modules.get("verify"), "_DISTRIBUTION", None) == "sgd-verify"
    return sys.modules.get("verify.claims") if is_ours else None


class Gate:
    """Starts the checker where claims are collected, and the recorder where reports arrive."""

    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.is_worker = hasattr(config, "workerinput")
        chosen = getattr(config, "workerinput", {}).get("verify_seed", config.option.verify_seed)
        self.seed: int = int.from_bytes(os.urandom(4)) if chosen is None else chosen
        limit = time.time() + (config.option.verify_seconds or float("inf"))
        self.deadline: float = getattr(config, "workerinput", {}).get("verify_deadline", limit)
        self.problems: list[str] = []
        self._checker: Checker | None = None
        self._recorder: Recorder | None = None

    @property
    def checker(self) -> Checker:
        """The checker, which is imported and registered on first use."""
        if self._checker is None:
            from verify.plugin.checker import Checker

            self._checker = Checker(self.config, self.seed, self.deadline)
            self.config.pluginmanager.register(self._checker, "sgd-verify-checker")
        return self._checker

    @property
    def recorder(self) -> Recorder:
        """The recorder, which is imported and registered on first use."""
        if self._recorder is None:
            from verify.plugin.recorder import Recorder

            self._recorder = Recorder(self.config, self.seed, self.problems)
            self.config.pluginmanager.register(self._recorder, "sgd-verify-recorder")
        return self._recorder

    def pytest_sessionstart(self) -> None:
        option = self.config.option
        outputs = option.verify_report or option.verify_fail_under
        if (outputs or option.verify_require_claims or option.verify_claim) and not self.is_worker:
            self.recorder.require_writable_folder()

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: WorkerController) -> None:
        node.workerinput.update(verify_seed=self.seed, verify_deadline=self.deadline)

    @pytest.hookimpl(wrapper=True)
    def pytest_pycollect_makeitem(self, obj: object) -> Generator[None, object, object]:
        made = yield
        if claims := _loaded_claims():
            if isinstance(obj, claims.Claim):
                self.checker.declare(obj)
            nodes = made if isinstance(made, list) else [made]
            for item in (node for node in nodes if isinstance(node, pytest.Function)):
                if isinstance(check := getattr(item.function, "check", None), claims.Check):
                    self.checker.collect(item, check)
        return made

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.problems.append(
                f"{report.nodeid} could not be collected, so its claims are missing."
            )

    def pytest_collection_finish(self) -> None:
        if self._checker and not self.is_worker:
            self.recorder.declare(self._checker.inventory)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: WorkerController) -> None:
        if inventory := getattr(node, "workeroutput", {}).get("verify_inventory"):
            self.recorder.declare(inventory)

    @pytest.hookimpl(tryfirst=True)  # before the JUnit plugin reads the report's properties
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if self.is_worker:
            return
        if inventory := getattr(report, "verify_inventory", None):
            self.recorder.declare(inventory)
        if self._recorder:
            self._recorder.take(report)

    @pytest.hookimpl(wrapper=True)
    def pytest_pyfunc_call(self) -> Generator[None, object, object]:
        with collecting() as built:
            result = yield
        if built:
            pytest.fail(
                "this test builds a statement, and nothing checks it; decorate the test with "
                "@claim.check(...) and return the statement, or pass it to decide()",
                pytrace=False,
            )
        return result
