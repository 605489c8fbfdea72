"""`nightly`, `accept` and `forget`, as a user runs them."""

import json

import pytest

from verify.history.store import opened
from verify.results import read_results


def test_five_nights_raise_no_alarm_and_add_up(project):
    assert [project.night(seed).exit_code for seed in range(5)] == [0] * 5
    history = project.results["history"]
    assert (history["night"], history["comparison"]["anchors"]) == (5, 9)
    (spell,) = history["claims"]["bound"]["spells"]
    assert (spell["standing"], spell["regressed"], spell["nights"]) == ("supported", False, 5)
    covered = history["claims"]["bound"]["covered"]["bound::test_at_most"]
    tonight = [p["parameters"]["p"] for p in project.results["claims"][1]["checks"][0]["points"]]
    low, high = covered["parameters"]["p"]["numbers"]
    assert covered["points"] == 15
    assert 40 == low <= max(tonight) <= high <= 80
    assert "5 nights" in (project.folder / "out/index.html").read_text()

    baseline = project.history / "baseline.json"
    assert read_results(baseline).seed == 0
    assert project.command("compare", baseline, "out").exit_code == 0
    assert project.command("report", baseline, "--out", "again").exit_code == 0


def test_a_shift_inside_a_bound_is_named_until_it_is_accepted(project):
    project.night(0)
    for seed in (1, 2):
        night = project.night(seed, fault="inside")
        assert night.exit_code == 1
        assert "Regressed: bound\n" in night.output
        assert project.regressions == {("bound", "drift")}
    assert {claim["standing"] for claim in project.results["claims"]} == {"supported"}
    assert "Regressed: bound" in (project.folder / "out/comparison.md").read_text()
    assert project.command("compare", project.history / "baseline.json", "out").exit_code == 1

    assert project.command("accept", "bond", "--history", project.history).exit_code == 4
    assert project.command("accept", "bound", "--history", project.history).exit_code == 0
    assert project.night(3, fault="inside").exit_code == 0


def test_a_counterexample_is_tried_first_until_it_is_forgotten(project):
    def first_point():
        return project.results["claims"][0]["checks"][0]["points"][0]

    assert project.night(0, "coin", fault="bent").exit_code == 1
    found = project.results["claims"][0]["checks"][0]["counterexample"]["parameters"]
    assert read_results(project.history / "baseline.json").claims == []
    assert project.night(1, "coin").exit_code == 0
    assert (first_point()["origin"], first_point()["parameters"]) == ("remembered", found)

    assert project.command("forget", "coin", "--history", project.history).exit_code == 0
    project.night(2, "coin")
    assert first_point()["origin"] == "drawn"


def test_a_claim_that_has_gone_is_a_regression_and_one_not_selected_is_not(project):
    project.night(0)
    assert project.night(1, "coin").exit_code == 0
    project.claims.write_text(project.claims.read_text().replace('"average"', '"renamed"'))
    assert project.night(2).exit_code == 1
    assert project.regressions == {("average", "gone")}
    project.command("accept", "--history", project.history)
    kept = read_results(project.history / "baseline.json").claims
    assert [claim.id for claim in kept] == ["coin", "bound", "renamed"]


def test_an_unreadable_file_is_named_and_nothing_is_written(project):
    def files():
        return {f: f.read_bytes() for f in project.history.rglob("*") if f.is_file()}

    project.night(0, "coin")
    for file in project.history.rglob("*.json"):
        sound = file.read_text()
        newer = json.dumps(json.loads(sound) | {"format": 2})
        for text, cause in ((sound[:-9], "cannot read"), ("[]", "is not"), (newer, "upgrade")):
            file.write_text(text)
            before, night = files(), project.night(1)
            assert (night.exit_code, files()) == (4, before)
            assert str(file) in night.output
            assert cause in night.output
        file.write_text(sound)
    assert len(list(project.history.rglob("*.json"))) == 5


def test_a_second_run_is_turned_away(project):
    with opened(project.history):
        night = project.night(0)
    assert night.exit_code == 4
    assert "another run is using" in night.output


@pytest.mark.parametrize("words", [("accept",), ("forget", "coin"), ("compare", "a", "b")])
def test_there_is_nothing_to_work_on(project, words):
    assert project.command(*words).exit_code == 4
    assert not (project.folder / "reports").exists()


def test_a_file_that_does_not_import_adds_no_night(project):
    project.claims.write_text("1 / 0")
    assert project.night(0).exit_code == 2
    assert not (project.history / "nights").exists()
