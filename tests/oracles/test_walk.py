"""Every reference here is computed another way than by cells, and must lie within the error."""

import math
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from verify import noises
from verify.oracles import ExponentialWalk, RunawayWalk, p_down

COIN = noises.discrete([-2, 2], [0.5, 0.5])


def covers(approx, truth, within):
    return abs(approx.value - truth) <= approx.error <= within


def log_uniform(seed, low, high, count):
    return np.exp(np.random.default_rng(seed).uniform(np.log(low), np.log(high), count)).tolist()


def nystrom(law, c_left, c_right, width, start):
    """The integral equation on Gauss nodes, from the density: spectral when that is smooth."""
    points, weights = np.polynomial.legendre.leggauss(100)
    x = np.r_[points - 1, points + 1] * width / 2
    origins = np.r_[start, x]
    centres = origins + np.where(origins < 0, -c_left, c_right)
    kernel = law.pdf(x - centres[:, None]) * np.tile(weights, 2) * width / 2
    return np.c_[np.zeros(len(origins)), kernel], law.cdf(-width - centres)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("noise", "law"),
    [(noises.gaussian(0.8), stats.norm(scale=0.8)), (noises.student_t(1.4), stats.t(1.4))],
    ids=["light", "heavy"],
)
def test_smooth_noise_in_a_window(noise, law, seed):
    c_left, c_right, width = log_uniform(seed, [0.1, 0.1, 1], [3, 3, 15], 3)
    start = (seed - 1) / 3
    kernel, leaves_left = nystrom(law, c_left, c_right, width, start)
    visits = np.linalg.inv(np.eye(len(kernel)) - kernel)[0]
    walk = RunawayWalk(noise, c_left, c_right, width=width, start=start)
    assert covers(walk.exits_left(), visits @ leaves_left, 2e-3)
    assert covers(walk.mean_exit_time(), visits.sum(), 2e-3 * visits.sum())
    assert covers(walk.stays(6), np.linalg.matrix_power(kernel, 6)[0].sum(), 2e-3)


@pytest.mark.parametrize("seed", range(25))
def test_kinked_noise_in_the_limit(seed):
    alpha, beta, c_left, c_right = log_uniform(seed, 0.25, 4, 4)
    exact, start = ExponentialWalk(alpha, beta, c_left, c_right), seed % 3 / 2
    walk = RunawayWalk(noises.double_exponential(alpha, beta), c_left, c_right, start=start)
    assert covers(walk.exits_left(), exact.exits_left(start).value, 0.02)
    for times in range(5):
        assert covers(walk.crosses(times), exact.crosses(times, start).value, 0.02)


@pytest.mark.parametrize(
    ("alpha", "skew", "slope"),
    [(1.2, 0, 4), (1.3, -0.8, 2), (1.5, 0, 0.5), (1.7, 1, 0.3), (2, 0, 1)],
)
def test_heavy_tails_in_the_limit_meet_spitzer(alpha, skew, slope):
    noise = noises.stable(alpha, skew)
    walk = RunawayWalk(noise, slope, slope)
    assert covers(walk.crosses(1), p_down(noise, slope).value, 0.03)


@pytest.mark.parametrize("noise", [noises.pareto(1.4, skew=0.7), noises.pareto(3.0)], ids=repr)
def test_noise_with_a_gap_against_rounding_both_ways(noise):
    """A step keeps two walks in order, so rounding it down or up brackets the left exit."""
    c_left, c_right, width, h = 0.7, 0.45, 3.0, 1 / 200
    edges = np.arange(-600, 601) * h
    bounds = []
    for x in (edges[1:], edges[:-1]):
        below = noise.cdf(edges - (x + np.where(edges[:-1] < 0, -c_left, c_right))[:, None])
        u = np.linalg.solve(np.eye(len(x)) - np.diff(below), below[:, 0])
        first = noise.cdf(edges - c_right)
        bounds.append(first[0] + np.diff(first) @ u)
    answer = RunawayWalk(noise, c_left, c_right, width=width).exits_left()
    assert bounds[0] < answer.value < bounds[1] < bounds[0] + 0.005
    assert covers(answer, np.mean(bounds), 1e-3)


def test_a_start_left_of_zero_mirrors_one_right_of_it():
    left = RunawayWalk(noises.pareto(1.6, 0.5), 0.4, 1.1, width=6, start=-0.3)
    right = RunawayWalk(noises.pareto(1.6, -0.5), 1.1, 0.4, width=6, start=0.3)
    assert left.exits_left().value == pytest.approx(1 - right.exits_left().value, abs=1e-7)
    assert left.crosses(2).value == pytest.approx(right.crosses(2).value, abs=1e-7)


def test_long_horizons_square_the_kernel_to_the_same_answer():
    walk = RunawayWalk(noises.discrete([-1, 1], [0.5, 0.5]), 0.25, 0.25, width=3)
    mean = sum(walk.stays(n).value for n in range(300))  # 25 states: most of these are squared
    assert covers(walk.mean_exit_time(), mean, 1e-8)


def enumerate_paths(start, width, steps=120):
    """Exact masses of (position, crossings) for COIN with both slopes 1, step by step."""
    alive, ended = {(Fraction(start), 0): 1.0}, []
    for _ in range(steps):
        moved = {}
        for (x, crossings), mass in alive.items():
            for y in (x + xi + (1 if x >= 0 else -1) for xi in (-2, 2)):
                state = y, crossings + ((y < 0) != (x < 0))
                moved[state] = moved.get(state, 0) + mass / 2
        alive = {state: mass for state, mass in moved.items() if abs(state[0]) <= width}
        ended += [(*state, mass) for state, mass in moved.items() if state not in alive]
    return ended


@pytest.mark.parametrize(("start", "width"), [(0, 2), (0, 4), (1e-9, 4), (-1e-9, 4), (-1.5, 2.5)])
def test_lattice_noise_in_a_window(start, width):
    ended, walk = enumerate_paths(start, width), RunawayWalk(COIN, 1, 1, width=width, start=start)
    assert covers(walk.exits_left(), sum(mass for x, _, mass in ended if x < 0), 1e-9)
    for times in (1, 2, 3):
        assert covers(walk.crosses(times), sum(mass for _, k, mass in ended if k >= times), 1e-9)


def test_lattice_noise_in_the_limit():
    s = max(np.roots([1, 1, 1, -1]).real)  # the chance of ever moving one step towards 0
    assert covers(RunawayWalk(COIN, 1, 1).exits_left(), s / (1 + s), 1e-7)
    assert covers(RunawayWalk(COIN, 1, 1, start=-1e-9).exits_left(), 1 / (1 + s), 1e-7)
    assert RunawayWalk(COIN, 1, 2).exits_left().value == 0


def test_a_lattice_of_tenths_keeps_its_ties():
    tenths = RunawayWalk(noises.discrete([-0.2, 0.2], [0.5, 0.5]), 0.1, 0.1, width=0.7, start=0.3)
    whole = RunawayWalk(COIN, 1, 1, width=7, start=3)
    assert tenths.exits_left().value == pytest.approx(whole.exits_left().value, abs=1e-12)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: RunawayWalk("gaussian", 1, 1), "noise='gaussian': "),
        (lambda: RunawayWalk(COIN, -1, 1), "c_left=-1: "),
        (lambda: RunawayWalk(COIN, 1, math.nan), "c_right=nan: "),
        (lambda: RunawayWalk(COIN, 1, 1, width=0), "width=0: "),
        (lambda: RunawayWalk(COIN, 1, 1, width=1e12), "width=.*; leave it out"),
        (lambda: RunawayWalk(COIN, 1, 1, width=2, start=3), "start=3: "),
        (lambda: RunawayWalk(COIN, 1, 1).crosses(1.5), "times=1.5: "),
        (lambda: RunawayWalk(COIN, 1, 1).stays(3), "width=inf: .*; pass width"),
        (lambda: RunawayWalk(COIN, 1, math.pi).exits_left(), "one lattice; round"),
        (
            lambda: RunawayWalk(COIN, 1, 0.001, width=9).exits_left(),
            "span=0.001: .*; use a coarser",
        ),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
