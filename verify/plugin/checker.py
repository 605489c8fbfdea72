"""The half of the plugin that runs where the tests do. It sends what it finds as JSON text."""

import functools
import json
import math
import os
import shlex
from collections.abc import Generator
from pathlib import Path

import pytest
from pydantic import BaseModel

from verify.claims import PROFILES, Check, Claim, Run, run_check
from verify.claims.checking import declared
from verify.claims.claim import Body, runner
from verify.claims.findings import CheckRecord, Parameters
from verify.claims.parameters import as_parameters
from verify.common.errors import Mistake
from verify.plugin.progress import Progress
from verify.report import terminal
from verify.results import ClaimRecord

# A check and its name. No dict can hold them: xdist renames an item, which changes its hash.
_CHECK = pytest.StashKey[tuple[Check, str]]()
_FOUND = pytest.StashKey[CheckRecord]()
_NOT_RUN = pytest.skip.Exception, pytest.xfail.Exception
MANY = 32  # quick checks a worker, among which the last one hardly counts


class Inventory(BaseModel):
    """All the claims that were collected, whether or not they were selected."""

    claims: list[ClaimRecord]
    names: dict[str, str]  # of checks, by pytest's node id


class Checker:
    """Collects the claims, runs their checks, and attaches the records to pytest's reports."""

    def __init__(self, config: pytest.Config, seed: int, deadline: float) -> None:
        self.config, self.progress = config, Progress(config)
        self.run = Run(seed, PROFILES[config.option.verify_profile], deadline=deadline)
        self.claims: dict[str, Claim] = {}
        self.items: list[pytest.Item] = []
        self.inventory_sent = not hasattr(config, "workerinput")

    def declare(self, claim: Claim) -> None:
        """Note a claim, and refuse a second one with its id."""
        other = self.claims.setdefault(claim.id, claim)
        if other is not claim:
            raise pytest.Collector.CollectError(
                f"two claims have the id {claim.id!r}: {other.statement!r} and "
                f"{claim.statement!r}; give each its own"
            )

    def collect(self, item: pytest.Function, check: Check) -> None:
        """Note that this test is a check."""
        self.declare(check.claim)
        self.items.append(item)
        item.stash[_CHECK] = check, check.name + item.name.removeprefix(item.originalname)

    @functools.cached_property
    def inventory(self) -> str:
        """The `Inventory`, as JSON text."""

        def records(check: Check) -> list[CheckRecord]:
            collected = (item.stash[_CHECK] for item in self.items)
            names = dict.fromkeys(name for owner, name in collected if owner is check)
            return [declared(check, name) for name in names or [check.name]]

        claims = [
            ClaimRecord.of(claim, [record for check in claim.checks for record in records(check)])
            for claim in self.claims.values()
        ]
        names = {item.nodeid: item.stash[_CHECK][1] for item in self.items}
        return Inventory(claims=claims, names=names).model_dump_json()

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        claims, name = self.config.option.verify_claim, self.config.option.verify_check

        def wanted(item: pytest.Item) -> bool:
            check, its_name = item.stash.get(_CHECK, (None, ""))
            return check is not None and (its_name == name or check.claim.id in (claims or ()))

        if claims or name:
            self.config.hook.pytest_deselected(items=[item for item in items if not wanted(item)])
            items[:] = filter(wanted, items)

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        """Share out the cores. Spare threads cost a little, and fill those of idle workers."""
        if workers := getattr(self.config, "workerinput", {}).get("workercount"):
            ends_unevenly = self.run.profile.effort > 1 or len(session.items) < MANY * workers
            threads = (2 if ends_unevenly else 1) * (os.cpu_count() or 1) / workers
            os.environ.setdefault("SGD_VERIFY_THREADS", str(math.ceil(threads)))

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None]:
        token = runner.set(functools.partial(self._run, item))
        try:
            return (yield)
        finally:
            runner.reset(token)

    def _run(self, item: pytest.Item, check: Check, body: Body) -> None:
        if item.stash.get(_CHECK, (None, ""))[0] is not check:
            pytest.fail(f"{check.name} was called from another test; let pytest collect it")
        name = item.stash[_CHECK][1]
        resumer = self.config.pluginmanager.get_plugin("sgd-verify-resumer")  # on a night
        try:
            run = functools.partial(
                run_check,
                check,
                self.run,
                body=body,
                name=name,
                only=self._point(check),
                on_progress=self.progress.write,
                on_refuted=functools.partial(self._send_early, item),
            )
            record = resumer.recall(check, name, run) if resumer else run(anchors=[])
        except Mistake as mistake:
            where = getattr(mistake, "__notes__", [])
            raise pytest.fail.Exception(
                "\n  ".join([str(mistake), *where]), pytrace=False
            ) from None
        self._add_replay(item, record)
        item.stash[_FOUND] = record
        if not record.as_declared:
            pytest.fail("\n".join(terminal.account(record)), pytrace=False)
        if check.printed:
            pytest.xfail("erratum: the printed statement is refuted")

    def _add_replay(self, item: pytest.Item, record: CheckRecord) -> None:
        point = record.trouble.parameters if record.trouble else None
        record.replay = self._replay(item, record.name, point)

    def _send_early(self, item: pytest.Item, record: CheckRecord) -> None:
        """Report a refutation before shrinking, which may be interrupted.

        It travels as a passed setup, which pytest does not count as an outcome.
        """
        self._add_replay(item, record)
        report = pytest.TestReport(item.nodeid, item.location, {}, "passed", None, "setup")
        vars(report)["verify_check"] = record.model_dump_json()
        item.ihook.pytest_runtest_logreport(report=report)

    def _point(self, check: Check) -> Parameters | None:
        if (given := self.config.option.verify_point) is None:
            return None
        try:
            point = json.loads(given)
        except ValueError:
            point = None
        if not isinstance(point, dict) or set(point) != set(check.region):
            raise Mistake(
                f"the point {given} must be a JSON object with the keys {list(check.region)}"
            )
        return as_parameters(point)

    def _replay(self, item: pytest.Item, name: str, point: Parameters | None) -> str:
        words = ["sgd-verify", "replay", name, "--seed", str(self.run.seed)]
        if self.run.profile.name != "quick":
            words += ["--profile", self.run.profile.name]
        if not item.get_closest_marker("bundled"):
            words += [
                "--path",
                str(Path(os.path.relpath(item.path, self.config.invocation_params.dir))),
            ]
        return shlex.join(words if point is None else [*words, "--point", json.dumps(point)])

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if (
            not self.inventory_sent
        ):  # with the first report, since a worker that dies sends no output
            vars(report)["verify_inventory"], self.inventory_sent = self.inventory, True
        if _CHECK not in item.stash:
            return report
        if call.when == "call" and _FOUND in item.stash:
            vars(report)["verify_check"] = item.stash[_FOUND].model_dump_json()
        elif call.excinfo and not call.excinfo.errisinstance(_NOT_RUN):
            name = item.stash[_CHECK][1]
            cause = call.excinfo.exconly().removeprefix("Failed: ").removeprefix(f"{name}: ")
            replay = self._replay(item, name, None)
            vars(report)["verify_error"] = [cause, replay]
        return report

    def pytest_sessionfinish(self) -> None:
        getattr(self.config, "workeroutput", {})["verify_inventory"] = self.inventory
