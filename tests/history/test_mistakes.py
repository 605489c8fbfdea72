"""Slips on the command line: each is named, and none passes for a clean run."""

import sys

import pytest


@pytest.fixture
def other_file(project):
    def write(source):
        (project.folder / "other.py").write_text(source)
        return "other.py"

    yield write
    sys.modules.pop("other", None)


def run(project, *words):
    return project.command("run", *words, "--out", "out", "--workers", 1, "--seed", 0)


@pytest.mark.parametrize("verb", ["run", "nightly"])
def test_a_file_without_claims_does_not_pass(project, other_file, verb):
    outcome = project.command(verb, other_file("def test_plain(): pass"), "--workers", 1)
    assert (outcome.exit_code, "No claim was collected" in outcome.output) == (5, True)
    assert "resumes" not in outcome.output


def test_a_misspelt_id_or_path_leaves_the_last_report(project):
    assert run(project, f"{project.claims}::test_at_most").exit_code == 0
    before = project.results
    for typo, said in [("bond", "there are: coin, bound"), ("own_claim.py", "does not exist")]:
        outcome = run(project, project.claims, typo)
        assert (outcome.exit_code, said in outcome.output) == (4, True)
    assert project.results == before


def test_a_file_that_cannot_be_imported_is_a_problem_also_without_workers(project, other_file):
    night = project.night(0, other_file("import no_such_module"), "bound")
    assert (night.exit_code, project.regressions) == (1, {("", "problem")})
    assert "accept it" not in night.output


def test_a_night_goes_on_after_a_failure_whatever_the_project_says(project):
    (project.folder / "pytest.ini").write_text("[pytest]\naddopts = -x")
    project.night(0, fault="bent")
    standings = [claim["standing"] for claim in project.results["claims"]]
    assert standings == ["refuted", "supported", "supported"]


def test_a_baseline_that_is_missing_or_not_used_is_named(project):
    assert "old.json does not exist" in project.night(0, "--baseline", "old.json").output
    project.night(0, "bound")
    assert "old.json is not used" in project.night(1, "bound", "--baseline", "old.json").output
    assert "holds no results.json" in project.command("compare", project.history, "out").output


def test_replaying_an_own_check_asks_for_its_file(project):
    assert "with --path" in project.command("replay", "coin::test_heads", "--seed", 0).output
