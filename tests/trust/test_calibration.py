import pytest

from tests.trust.calibration import CASES, EXACT_CASES, count_errors, exact_errors
from verify.statistics import intervals


@pytest.mark.parametrize(("p", "profile"), EXACT_CASES)
def test_exact_error_rates_at_the_real_levels(p, profile):
    refuted, supported = exact_errors(p, profile)
    assert 0 < refuted <= 1e-9
    assert 0 < supported <= 1e-4


@pytest.mark.nightly
@pytest.mark.parametrize("case", CASES)
def test_counted_error_rates_at_raised_levels(case):
    assert count_errors(case, runs=100).within_the_promise


def test_the_count_notices_intervals_that_are_too_narrow(monkeypatch):
    assert count_errors("probability 0.5, at_most", runs=30).within_the_promise
    honest = intervals.proportion
    monkeypatch.setattr(
        intervals, "proportion", lambda k, n, level: honest(400 * k, 400 * n, level)
    )
    assert not count_errors("probability 0.5, at_most", runs=100).within_the_promise
