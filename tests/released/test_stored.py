"""Files that the released version stored open whole, and its histories go on without an alarm."""

import json
import shutil
import sys
import tarfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

from theorems.cli import app
from theorems.reproduce.checkpoints import Checkpoints
from theorems.reproduce.segments import Cell
from verify.history.store import History
from verify.results import read_results

STORED = Path(__file__).with_name("stored")
BUNDLED_BASELINE = Path(__file__).parents[2] / "reports/baseline.json"


@pytest.fixture(autouse=True)
def _in_a_copy(tmp_path, monkeypatch):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    with tarfile.open(STORED / "paper-history.tar.xz") as archive:
        archive.extractall(tmp_path / "paper-history", filter="data")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield
    sys.modules.pop("users_claims", None)


def command(*words):
    return CliRunner().invoke(app, words, catch_exceptions=False)


def holds(record, stored):
    """Whether all that was stored is in the record, which may have more."""
    if isinstance(stored, dict):
        return all(holds(record[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(record) == len(stored) and all(map(holds, record, stored, strict=True))
    return record == stored


@pytest.mark.parametrize(
    "file",
    ["results.json", "history/latest.json", "history/baseline.json", "paper-history/latest.json"],
)
def test_results_open_whole_and_make_a_report(file):
    record = json.loads(read_results(Path(file)).model_dump_json())
    assert holds(record, json.loads(Path(file).read_bytes()))
    assert command("report", file, "--out", "out").exit_code == 0


def test_a_checkpoint_goes_on():
    cell = Cell("stable", 0.001, steps=300, seed=0, runs=8, segment=100)
    state = Checkpoints(Path("checkpoints")).load(cell)
    stored = json.loads(next(Path("checkpoints").glob("*.json")).read_bytes())["state"]
    assert (state.done, list(state.positions)) == (100, stored["positions"])
    assert [later.done for later in cell.states_after(state)] == [200, 300]


def test_a_users_history_goes_on_without_an_alarm():
    night = command("nightly", "users_claims.py", "--history=history", "--seed=3", "--workers=1")
    assert night.exit_code == 0, night.output
    history = read_results(Path("reports/latest")).history
    assert (history.night, history.comparison.anchors) == (3, 21)
    assert [spell.nights for spell in history.claims["waiting"].spells] == [3]
    assert history.claims["squares"].counterexamples >= 1


def test_the_papers_history_takes_the_baseline_that_comes_with_the_new_checks():
    folder = Path("paper-history")
    before, history = History(folder), History(folder)
    kept = history.follow(BUNDLED_BASELINE)
    assert read_results(kept) == before.baseline

    after = History(folder)
    assert after.baseline == read_results(BUNDLED_BASELINE)
    assert after.nights == before.nights
    assert after.counterexamples.checks == before.counterexamples.checks != {}
    assert not any(after.counterexamples.to_try.values())
    assert after.follow(BUNDLED_BASELINE) is None


@pytest.mark.nightly
def test_the_papers_history_goes_on_without_an_alarm():
    night = command("nightly", "eq-62", "lem-A.5", "--history=paper-history", "--seed=3")
    assert night.exit_code == 0, night.output
    assert read_results(Path("reports/latest")).history.night == 3
