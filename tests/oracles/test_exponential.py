import mpmath
import pytest

from verify.oracles import ExponentialWalk


@pytest.mark.parametrize(
    ("alpha", "beta", "slope"), [(1, 1, 0.5), (1, 0.01, 1e-4), (0.2, 5, 8), (50, 0.1, 3)]
)
def test_roots_solve_the_moment_equation(alpha, beta, slope):
    walk = ExponentialWalk(alpha, beta, 1.0, slope)
    with mpmath.workdps(60):
        a, b = mpmath.mpf(alpha), mpmath.mpf(beta)

        def excess(p):  # E exp(-mu (xi + slope)) - 1, from the density
            mu = b * (1 - mpmath.mpf(p))
            return mpmath.exp(-mu * slope) * (b * b / (b - mu) + a * a / (a + mu)) / (a + b) - 1

        p = walk.p_down
        assert excess(p.value - p.error) > 0 > excess(p.value + p.error)
    assert walk.mu_down.value == pytest.approx(beta * (1 - p.value))
    assert ExponentialWalk(beta, alpha, slope, 1.0).p_up == p


def test_the_left_exit_is_an_odd_number_of_crossings():
    walk = ExponentialWalk(1, 0.25, 0.25, 0.4)
    series = sum(walk.crosses(k, 0.7).value * (-1) ** (k + 1) for k in range(1, 400))
    assert walk.exits_left(0.7).value == pytest.approx(series, abs=1e-12)


def test_weak_slopes_share_the_exits_as_a_diffusion_does():
    assert ExponentialWalk(1, 4, 3e-6, 1e-6).exits_left().value == pytest.approx(0.75, abs=1e-4)


def test_a_slope_too_steep_for_floats_is_never_crossed():
    assert ExponentialWalk(1, 50, 1, 50).exits_left().value < 1e-290


def test_refusals():
    with pytest.raises(ValueError, match="beta=-1: "):
        ExponentialWalk(1, -1, 1, 1)
    with pytest.raises(ValueError, match=r"start=-0\.5: .*; use RunawayWalk"):
        ExponentialWalk(1, 1, 1, 1).exits_left(-0.5)
