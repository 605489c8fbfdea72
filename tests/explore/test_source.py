import numpy as np
import pytest
from scipy import stats

from theorems.explore import empirical
from theorems.explore.source import CENTRED, H1, H2, read_noise
from verify import noises


def statuses(noise):
    found = {each.name: each.status for each in read_noise(noise).hypotheses}
    return found[CENTRED], found[H1], found[H2]


@pytest.mark.parametrize(
    ("noise", "expected"),
    [
        ("stable(3/2, skew=-0.5)", ("holds", "holds", "fails")),
        ("Gaussian", ("holds", "fails", "holds")),
        ("student_t(2)", ("holds", "fails", "fails")),
        ("pareto(1.5, 1)", ("holds", "fails", "fails")),
        ("gamma(3, scale=2)", ("fails", "fails", "holds")),
        (stats.t(1.5), ("holds", "holds", "fails")),
    ],
)
def test_hypotheses_of_a_law(noise, expected):
    assert statuses(noise) == expected


@pytest.mark.parametrize(
    ("law", "shift", "expected"),
    [
        (noises.pareto(1.5), 0, ("holds", "holds", "fails")),
        (noises.student_t(2), 0, ("holds", "in doubt", "in doubt")),
        (noises.gaussian(), 0.05, ("fails", "fails", "holds")),
        (noises.discrete([-1, 1], [0.5, 0.5]), 0, ("holds", "fails", "holds")),
    ],
)
def test_hypotheses_of_samples(law, shift, expected):
    assert statuses(law.sample(200_000, rng=0) + shift) == expected


def test_correlated_samples_are_noticed():
    moving_average = np.convolve(noises.gaussian().sample(5000, rng=0), [1, 1])
    assert read_noise(moving_average).hypotheses[1].status == "fails"


@pytest.mark.parametrize("law", [noises.pareto(1.3), noises.stable(1.7), noises.student_t(3)])
def test_the_interval_of_the_tail_index_covers(law):
    fits = [empirical.tail_index(row, 0.01)[0] for row in np.sort(law.sample((100, 5000), rng=0))]
    assert sum(fit.low < law.tail_index < fit.high for fit in fits) >= 94


def test_a_large_set_keeps_its_law_and_its_extremes():
    ordered = np.sort(noises.stable(1.5).sample(300_000, rng=0))
    law, centred = empirical.resampling_law(ordered), ordered - ordered.mean()
    assert law.values[-1000:] == pytest.approx(centred[-1000:])
    assert law.cdf(centred) == pytest.approx(np.arange(1, 300_001) / 300_000, abs=4e-5)


def test_samples_recover_the_scale_of_their_sums():
    sums = read_noise(3 * noises.stable(1.5).sample(10**6, rng=0)).sums
    assert (sums.alpha, sums.skew) == pytest.approx((1.5, 0), abs=0.15)
    assert sums.scale == pytest.approx(3, rel=0.5)  # an error in the index is extrapolated


@pytest.mark.parametrize(
    ("noise", "says"),
    [
        ("stabel(1.5)", "did you mean stable"),
        ("stable", r"stable\(alpha, skew=0.0\)"),
        ("stable(x)", "finite number"),
        ("stable(0.5)", "from 1.05 to 2"),
        ("cauchy", "no mean"),
        ("missing.csv", "No such file"),
        ([1.0, 2.0], "2 samples"),
        (np.ones(100), "noise that varies"),
        (np.random.default_rng(0).pareto(0.4, 10_000), "no mean"),
    ],
)
def test_refusals(noise, says):
    with pytest.raises(ValueError, match=says):
        read_noise(noise)
