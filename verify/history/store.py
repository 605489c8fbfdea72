"""The history's folder. A night counts from the moment that its file is in nights/."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from verify.history import baseline
from verify.history.journal import Journal
from verify.history.nights import Counterexamples, Night
from verify.history.regions import Regions
from verify.results import FORMAT, Results, read_record, read_results, write_together
from verify.results.nights import Comparison, HistoryRecord

BASELINE, LATEST = "baseline.json", "latest.json"
COUNTEREXAMPLES, REGIONS = "counterexamples.json", "regions.json"


class Unavailable(ValueError):
    """Another command holds the history, or it has no night yet."""


@contextmanager
def opened(folder: Path) -> Iterator["History"]:
    """The history, for this process alone. The system frees the lock however the process ends."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".in-use", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise Unavailable(f"another run is using {folder}; try again when it has ended") from None
    try:
        yield History(folder)
    finally:
        lock.release()


class History:
    """It reads every file before anything is written, so a damaged one stops all writing."""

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
        self.regions = Regions(format=FORMAT, night=0, checks={})
        if (file := folder / REGIONS).exists():
            self.regions = read_record(file, Regions, "a record of the regions covered")
        self.plan = self.journal.read_plan()
        self.finished = self.journal.finished(self.plan) if self.plan else {}

    def add(self, number: int, night: Night, results: Results) -> None:
        write_together(self.folder, {LATEST: results.model_dump_json()})
        text = night.model_dump_json()
        write_together(self.folder / "nights", {f"{number:06}.json": text})
        self.nights[number], self.latest = night, results

    def latest_night(self) -> tuple[Results, HistoryRecord]:
        if not (self.latest and self.latest.history):
            raise Unavailable(f"{self.folder / LATEST} holds no night; run `sgd-verify nightly`")
        return self.latest, self.latest.history

    def settle(self, reference: Results | None) -> Comparison:
        """Learn from the latest night. Doing so twice changes nothing, so it may be cut short."""
        results, night = self.latest_night()
        self.baseline = baseline.extended(reference, results, night.comparison.moved)
        self.counterexamples = self.counterexamples.with_those_of(results)
        self.regions = self.regions.with_those_of(results, night.night)
        self._save()
        self.journal.discard()
        return night.comparison

    def accept(self, ids: Collection[str]) -> None:
        results, _ = self.latest_night()
        old = self.baseline or results.model_copy(update={"claims": []})
        self.baseline = baseline.accepted(old, results, ids)
        self._save()

    def forget(self, names: Collection[str]) -> int:
        """Drop the counterexamples of these claims or checks, and say how many there were."""
        checks = self.counterexamples.checks
        chosen = [name for name in checks if name in names or name.partition("::")[0] in names]
        dropped = sum(len(checks.pop(name)) for name in chosen)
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
