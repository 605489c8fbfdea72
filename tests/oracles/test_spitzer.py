import mpmath
import numpy as np
import pytest

from verify import noises
from verify.oracles import ExponentialWalk, RunawayWalk, p_down, p_up


def agree(one, other):
    return abs(one.value - other.value) <= one.error + other.error


@pytest.mark.parametrize("ratio", [0.02, 0.3, 2.5])
def test_gaussian_series_meets_the_zeta_expansion(ratio):
    """The chance of never crossing, as a power series in the drift."""
    terms = (
        mpmath.zeta(0.5 - r) * (-(ratio**2) / 2) ** r / mpmath.factorial(r) / (2 * r + 1)
        for r in range(80)
    )
    never = mpmath.sqrt(2) * ratio * mpmath.exp(ratio / mpmath.sqrt(2 * mpmath.pi) * sum(terms))
    answer = p_down(noises.gaussian(3.0), 3 * ratio)
    assert abs(answer.value - (1 - never)) <= answer.error < 2e-6


@pytest.mark.parametrize(("alpha", "slope"), [(1.05, 30.0), (1.3, 1.0), (1.9, 0.2)])
def test_mirroring_stable_noise_swaps_down_and_up(alpha, slope):
    down, up = p_down(noises.stable(alpha, -1), slope), p_up(noises.stable(alpha, 1), slope)
    assert agree(down, up)
    assert down.error < 1e-5


def test_landing_on_zero_counts_upwards_only():
    coin, s = noises.discrete([-2, 2], [0.5, 0.5]), max(np.roots([1, 1, 1, -1]).real)
    assert p_down(coin, 1).value == pytest.approx(s, abs=1e-9)
    assert p_up(coin, 1).value == pytest.approx((1 + s**3) / 2, abs=1e-9)
    assert (p_down(coin, 2).value, p_up(coin, 2).value) == pytest.approx((0, 0.5), abs=1e-9)


@pytest.mark.parametrize("slope", [0.5, 1, 1.5])
def test_lattice_series_meets_the_chain(slope):
    noise = noises.discrete([-3, 0, 1], [0.2, 0.2, 0.6])
    assert agree(p_down(noise, slope), RunawayWalk(noise, slope, slope).crosses(1))


def test_other_noises_go_through_the_integral_equation():
    noise, exact = noises.double_exponential(2, 0.5), ExponentialWalk(2, 0.5, 0.6, 1.3)
    assert agree(p_down(noise, 1.3), exact.p_down)
    assert agree(p_up(noise, 0.6), exact.p_up)


def test_refusals():
    with pytest.raises(ValueError, match="c_right=0: "):
        p_down(noises.gaussian(1.0), 0)
    with pytest.raises(ValueError, match=r"converges too slowly.*; use a steeper"):
        p_up(noises.discrete([-1, 1], [0.5, 0.5]), 1 / 1024)
