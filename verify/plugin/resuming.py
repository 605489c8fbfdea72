"""The plugin that `sgd-verify nightly` adds: it recalls finished checks, and keeps new ones."""

from collections.abc import Callable
from pathlib import Path

import pytest

from verify.claims import Check
from verify.claims.findings import CheckRecord
from verify.history.journal import Journal, loaded_code
from verify.results import write_together

# An erratum is refuted anew every night, so trying all its counterexamples would cost ever more.
COUNTEREXAMPLES_PER_ERRATUM = 10


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--verify-journal", metavar="DIR", help="the unfinished night's folder")


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(Resumer(Path(config.option.verify_journal)), "sgd-verify-resumer")


class Resumer:
    """Runs the plan in a journal, and skips the checks that it shows to have finished."""

    def __init__(self, folder: Path) -> None:
        self.journal = Journal(folder)
        plan = self.journal.read_plan()
        if plan is None:
            raise pytest.UsageError(f"{folder} holds no night; use `sgd-verify nightly`")
        self.plan, self.finished = plan, self.journal.finished(plan)
        self.collected = loaded_code(plan.task.packages)

    def pytest_collection_finish(self) -> None:
        self.collected = loaded_code(self.plan.task.packages)

    def recall(self, check: Check, name: str, run: Callable[..., CheckRecord]) -> CheckRecord:
        """Return the check's record from the journal, or else call `run` and keep its record."""
        if (entry := self.finished.get(name)) and entry.is_current(self.collected):
            return entry.check
        task = self.plan.task
        if task.only is not None and name not in task.only:
            pytest.skip("it has not regressed")
        remembered = task.counterexamples.get(name, [])
        record = run(
            remembered=remembered[:COUNTEREXAMPLES_PER_ERRATUM] if check.printed else remembered,
            anchors=task.anchors.get(name, []),
            anchors_only=task.only is not None and task.only[name] == "anchors",
        )
        self.journal.keep(self.plan, record, self.collected | loaded_code(task.packages))
        return record

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        recorder = session.config.pluginmanager.get_plugin("sgd-verify-recorder")
        if recorder and recorder.inventory.claims:
            text = recorder.results.model_dump_json()
            write_together(self.journal.folder, {self.journal.results.name: text})
