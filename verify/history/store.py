"""The history's folder. A night counts from the moment that its file is in nights/."""

import hashlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout

from verify.claims.findings import Record
from verify.history import baseline
from verify.history.counterexamples import Counterexamples
from verify.history.extents import CoveredRegions
from verify.history.journal import Journal
from verify.history.nights import Night
from verify.results import FORMAT, Results, read_record, read_results, write_together
from verify.results.history import HistoryRecord, RunComparison

BASELINE, LATEST = "baseline.json", "latest.json"
COUNTEREXAMPLES, REGIONS = "counterexamples.json", "regions.json"
BUNDLED = "bundled.json"


class HistoryError(ValueError):
    """Another command holds the history, or it cannot do what was asked."""


class Bundled(Record):
    """Which of the package's own baselines the history follows."""

    format: Literal[1]
    digest: str


@contextmanager
def opened(folder: Path) -> Iterator[History]:
    """Open the history under a lock, which the system frees however the process ends."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".in-use", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise HistoryError(f"another run is using {folder}; try again when it has ended") from None
    try:
        yield History(folder)
    finally:
        lock.release()


class History:
    """A history's files. All are read before any is written, so damage stops all writing."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.journal = folder, Journal(folder / "unfinished-night")
        files = {int(f.stem): f for f in folder.glob("nights/*.json") if f.stem.isdecimal()}
        self.nights = {n: read_record(files[n], Night, "a night's record") for n in sorted(files)}
        self.baseline, self.latest = (
            read_results(folder / name) if (folder / name).exists() else None
            for name in (BASELINE, LATEST)
        )
        self.counterexamples = Counterexamples(format=FORMAT, checks={})
        if (file := folder / COUNTEREXAMPLES).exists():
            self.counterexamples = read_record(file, Counterexamples, "a list of counterexamples")
        self.regions = CoveredRegions(format=FORMAT, night=0, checks={})
        if (file := folder / REGIONS).exists():
            self.regions = read_record(file, CoveredRegions, "a record of the regions covered")
        self.bundled = None
        if (file := folder / BUNDLED).exists():
            self.bundled = read_record(file, Bundled, "the digest of a bundled baseline")
        self.plan = self.journal.read_plan()
        self.finished = self.journal.finished(self.plan) if self.plan else {}

    @property
    def is_unsettled(self) -> bool:
        """Whether the last run was cut short only after it had added its night."""
        return self.plan is not None and self.plan.night in self.nights

    def add(self, number: int, night: Night, results: Results) -> None:
        """Store a finished night. `settle` then updates the other files."""
        write_together(self.folder, {LATEST: results.model_dump_json()})
        text = night.model_dump_json()
        write_together(self.folder / "nights", {f"{number:06}.json": text})
        self.nights[number], self.latest = night, results

    def latest_night(self) -> tuple[Results, HistoryRecord]:
        """Return the latest night's results, and the history recorded in them."""
        if not (self.latest and self.latest.history):
            raise HistoryError(f"{self.folder / LATEST} holds no night; run `sgd-verify nightly`")
        return self.latest, self.latest.history

    def settle(self, reference: Results | None) -> RunComparison:
        """Update the baseline, counterexamples and regions from the latest night.

        Doing so twice changes nothing, so it is safe to interrupt.
        """
        results, night = self.latest_night()
        self.baseline = baseline.extended(reference, results, night.comparison.regressed_claims)
        self.counterexamples = self.counterexamples.with_those_of(results)
        self.regions = self.regions.with_those_of(results, night.night)
        self._save()
        self.journal.discard()
        return night.comparison

    def follow(self, file: Path) -> Path | None:
        """Adopt the package's baseline if an upgrade has renewed it, and say where the old one is.

        An upgrade renames and rewrites the bundled checks, and their new baseline accepts that.
        """
        bundled = Bundled(format=FORMAT, digest=hashlib.sha256(file.read_bytes()).hexdigest())
        if bundled == self.bundled:
            return None
        old, new, kept = self.baseline, read_results(file), None
        if old and {claim.id for claim in old.claims} & {claim.id for claim in new.claims}:
            kept = self.folder / f"baseline-until-night-{max(self.nights, default=0)}.json"
            if not kept.exists():
                write_together(self.folder, {kept.name: old.model_dump_json() + "\n"})
            # Old counterexamples may lie outside a rewritten region. An erratum needs none,
            # since its witness is always tried.
            digests = {check.name: check.digest for check in old.checks if not check.printed}
            same = {check.name for check in new.checks if digests.get(check.name) == check.digest}
            for name in self.counterexamples.checks.keys() - same:
                self.counterexamples.outdated[name] = len(self.counterexamples.checks[name])
            self.baseline = new
            self._save()
        write_together(self.folder, {BUNDLED: bundled.model_dump_json() + "\n"})
        self.bundled = bundled
        return kept

    def accept(self, ids: Collection[str]) -> None:
        """Make the latest night the baseline for these claims."""
        results, _ = self.latest_night()
        old = self.baseline or results.model_copy(update={"claims": []})
        self.baseline = baseline.accepted(old, results, ids)
        self._save()

    def forget(self, names: Collection[str]) -> int:
        """Drop the counterexamples of these claims or checks, and say how many there were."""
        checks = self.counterexamples.checks
        chosen = [name for name in checks if name in names or name.partition("::")[0] in names]
        dropped = sum(len(checks.pop(name)) for name in chosen)
        for name in chosen:
            self.counterexamples.outdated.pop(name, None)
        self._save()
        return dropped

    def _save(self) -> None:
        files = {
            COUNTEREXAMPLES: self.counterexamples.model_dump_json(indent=1) + "\n",
            REGIONS: self.regions.model_dump_json(exclude_defaults=True) + "\n",
        }
        if self.baseline:
            files[BASELINE] = self.baseline.model_dump_json() + "\n"
        write_together(self.folder, files)
