"""Remark 2.5: strongly convex losses in d dimensions."""

import functools
import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

import numpy as np
from hypothesis import strategies as st

import verify
from theorems.shared.laws import (
    DOUBLE_EXPONENTIAL,
    GAUSSIAN,
    H1,
    H1_INDEX,
    H2,
    SKEW,
    Law,
    family,
    noise_of,
)
from theorems.shared.minimum import exact
from theorems.shared.minimum.almost_sure import HALVINGS, RESOLUTION, PartialSums
from theorems.shared.minimum.comparisons import PARABOLA_TERMS, waves
from theorems.shared.minimum.descent import (
    DESCENT_TERMS,
    LADDER,
    MEDIAN,
    MISS,
    STEEP_LADDER,
    Schedule,
    beyond,
    final_distance,
    pareto,
    schedules,
    steps,
)
from theorems.shared.minimum.formulas import width
from theorems.shared.minimum.himmelblau import MINIMA, MU, L
from theorems.shared.minimum.horizons import Growth
from theorems.shared.minimum.pathwise import EDGE, path_under
from theorems.shared.paper import PAPER
from theorems.shared.sampler import sgd
from verify import Claim, Quantity, Statement, quantile, sequence, value
from verify.claims.observables import Sampler
from verify.common.arrays import Floats
from verify.regions import log_uniform, uniform

if TYPE_CHECKING:
    from verify.noises import Isotropic, Noise
    from verify.noises.noise import Continuous

claim = Claim(
    "rem-2.5",
    "Theorems 2.1 and 2.3 also hold in $`d`$ dimensions, from a start inside a ball on which $`f`$ "
    "is strongly convex.",
    title="Remark 2.5",
    section="convergence",
    paper=PAPER,
    formula=r"\boldsymbol{x}_k = \boldsymbol{x}_{k-1} - \varepsilon \nabla "
    r"f(\boldsymbol{x}_{k-1}) + \varepsilon \boldsymbol{\xi}_k,\quad "
    r"\boldsymbol{x}_{\lfloor n_\varepsilon \rfloor} \to \boldsymbol{m}",
    reading="The ball's centre $`m`$ is the minimiser, the gradient is Lipschitz on the ball, and "
    "$`H`$ is the tail of the noise's norm.",
    rests_on=["thm-2.1-1", "thm-2.1-2", "thm-2.3-1", "thm-2.3-2"],
    terms={
        **DESCENT_TERMS,
        **PARABOLA_TERMS,
        "isotropic": "whether the law is of the length, and not of each coordinate",
        "noise": "a law, and whether it is of the length or of each coordinate",
        "d": "the dimension $`d`$",
        "curvature": "the diagonal of the Hessian $`A`$",
        "coupling": "the factor by which $`A`$ falls off its diagonal",
        "distance": "the start's distance from $`m`$",
        "minimum": "which minimum of Himmelblau's function",
        "angle": "the direction of the start from $`m`$",
        "gradient": "whether the gradient acts",
        "h": "the bound $`h`$ on the norm of $`ε S_k`$",
        "barrier": "$`h`$, in units of the noise's scale",
        "mu": "the constant $`μ`$ of strong convexity",
        "horizon": "the number of steps $`n`$, as a function of $`ε`$",
        "halvings": "$`j`$, for all step sizes below $`2^{-j}`$",
        "turns": "the directions that $`ε S_k`$ takes in turn",
    },
)

STABLE = {"family": "stable", "alpha": 1.5, "skew": 0.5}
GAMMA, LOG_POWER = uniform(1.13, 1.18), uniform(0.55, 0.75)  # as in Theorems 2.1 and 2.3


def h1_or_h2(alpha: st.SearchStrategy[float]) -> st.SearchStrategy[Law]:
    """H2, or H1 with an index at which a run can see the chance of a miss vanish."""
    return st.one_of(
        family("pareto", alpha=alpha, skew=SKEW),
        family("student_t", df=alpha | uniform(2.5, 6)),
        GAUSSIAN,
    )


def noise_in_space(law: Law, isotropic: bool) -> Noise | Isotropic:
    """A uniform direction with this law's size, or a draw of the law for each coordinate."""
    noise = noise_of(law)
    return verify.noises.isotropic(cast("Continuous", noise)) if isotropic else noise


def hessian(d: int, curvature: float, coupling: float) -> Floats:
    """A_ij = curvature * coupling^|i - j|, which is positive definite for a coupling below 1."""
    return np.asarray(curvature * coupling ** np.abs(np.subtract.outer(range(d), range(d))))


@claim.check(
    law=h1_or_h2(uniform(1.75, 1.9)),
    isotropic=st.booleans(),
    d=st.sampled_from([2, 3, 5]),
    curvature=uniform(5, 8),
    coupling=uniform(0.1, 0.5),
    distance=uniform(0.5, 1),
    schedule=schedules(GAMMA, factor=0.5) | schedules(1, LOG_POWER, factor=0.5),
    controls={
        "no gradient": {"curvature": st.just(0.0)},
        "a loss that is convex, but not strongly": {"coupling": st.just(1.0), "d": st.just(2)},
        "$`n = 0.5/ε`$, at the lower end of the class": {
            "schedule": schedules(1, factor=0.5),
            "curvature": st.just(5.0),
            "coupling": st.just(0.5),
            "distance": st.just(1.0),
        },
    },
    long_trials=True,
    points=5,
)
def test_converges(
    law: Law,
    isotropic: bool,
    d: int,
    curvature: float,
    coupling: float,
    distance: float,
    schedule: Schedule,
) -> Iterator[Statement]:
    r"""On one quadratic $`f = x^T A x/2`$, the chance of ending over 0.3 from 0 tends to 0.

    The coordinates are coupled, and the start's signs alternate, which is the slow direction. As on
    the line, the median distance must also fall at least as fast as $`1/\ln(1/ε)`$.
    """
    landscape = verify.landscapes.quadratic_form(hessian(d, curvature, coupling))
    noise, x0 = noise_in_space(law, isotropic), distance * (-1) ** np.arange(d) / math.sqrt(d)

    @functools.cache
    def norm(eps: float) -> Sampler:
        return final_distance(sgd(landscape, noise, eps, x0=x0, steps=steps(schedule, eps)), 0)

    yield sequence(lambda eps: beyond(norm(eps), 0.3), LADDER).tends_to(0, label=MISS)
    yield sequence(lambda eps: quantile(norm(eps), q=0.5), LADDER).is_O(
        lambda eps: 1 / math.log(1 / eps), label=MEDIAN
    )


def direction(angle: float) -> Floats:
    """A unit vector in the plane."""
    return np.array([math.cos(angle), math.sin(angle)])


@claim.check(
    law=h1_or_h2(uniform(1.45, 1.9)),
    isotropic=st.booleans(),
    minimum=st.integers(0, 3),
    angle=uniform(0, 6.3),
    schedule=schedules(GAMMA, factor=0.03) | schedules(1, LOG_POWER, factor=0.03),
    controls={
        "$`n = 3/H(1/ε)`$, at the upper end of the class": {
            "law": st.just(pareto(1.45)),
            "schedule": schedules(1.45, factor=3),
        }
    },
    long_trials=True,
    points=4,
)
def test_converges_where_only_a_ball_is_convex(
    law: Law, isotropic: bool, minimum: int, angle: float, schedule: Schedule
) -> Statement:
    """From 0.25 beside a minimum of Himmelblau's function, the chance of ending over 0.1 from it
    tends to 0.

    Outside the ball there are three more wells, so here the upper end of the class matters.
    """
    landscape, m = verify.landscapes.himmelblau(), MINIMA[minimum]
    noise, x0 = noise_in_space(law, isotropic), m + 0.25 * direction(angle)

    def misses(eps: float) -> Quantity:
        run = sgd(landscape, noise, eps, x0=x0, steps=steps(schedule, eps))
        return beyond(final_distance(run, m), 0.1)

    return sequence(misses, STEEP_LADDER).tends_to(0, label=MISS)


@claim.check(
    minimum=st.integers(0, 3),
    angle=uniform(0, 6.3),
    eps=log_uniform(1e-4, 5e-3),
    h=log_uniform(1e-4, 5e-3),
    turns=st.lists(uniform(0, 6.3), min_size=1, max_size=8),
    gradient=st.just(True),
    examples=[
        {"minimum": 0, "angle": 2.0, "eps": 1e-3, "h": 1e-3, "turns": [2.0], "gradient": True},
        # Sums that swing from side to side need the term in h.
        {"minimum": 0, "angle": 0.0, "eps": 1e-4, "h": 5e-3, "turns": [3.1, 0.0], "gradient": True},
    ],
    controls={"no gradient": {"gradient": st.just(False)}},
)
def test_small_sums_bring_it_near(
    minimum: int, angle: float, eps: float, h: float, turns: list[float], gradient: bool
) -> Statement:
    r"""While $`\|ε S_k\| < h`$, and if $`μ ≤ f'' ≤ L ≤ 1/ε`$, every path obeys

        $`\|x_k - m\| < (1 - εμ)^k \|x_0 - m\| + (L/μ + 1) h`$

    Indeed $`x_k - ε S_k`$ is gradient descent with the gradient read at most $`h`$ away: each step
    contracts by $`1 - εμ`$ and errs by at most $`εLh`$. This takes the place of Lemma A.11. The
    loss is Himmelblau's, and the sums jump about on the edge of their ball for $`5/(εμ)`$ steps, by
    when the bound is under half of the start's distance.
    """
    m, start, n = np.array(MINIMA[minimum]), 0.2, math.ceil(5 / (eps * MU))
    flat = verify.landscapes.quadratic_form(np.zeros((2, 2)))
    landscape = verify.landscapes.himmelblau() if gradient else flat
    sums = EDGE * h * np.resize([direction(turn) for turn in turns], (n, 2))
    distances = np.hypot(*(path_under(landscape, eps, m + start * direction(angle), sums) - m).T)

    def share_of_bound(mu: float = MU, floor: float = (L / MU + 1) * h) -> Quantity:
        return value(np.max(distances / ((1 - eps * mu) ** np.arange(n + 1) * start + floor)))

    return share_of_bound().at_most(
        1,
        decoys={
            "no term in $`h`$": share_of_bound(floor=0),
            "a contraction three times as fast": share_of_bound(mu=3 * MU),
        },
        label="largest distance from $`m`$, as a share of its bound",
    )


@claim.check(
    law=H1 | H2,
    d=st.sampled_from([2, 3, 5]),
    barrier=uniform(0.5, 2),  # a lower one takes more halvings under H2 than floating point holds
    mu=uniform(0.1, 1),
    horizon=st.just("the theorem's"),
    controls={
        "no gradient": {"mu": st.just(0.0)},
        "$`n = 1/ε`$": {"horizon": st.just("1/ε")},
        "no moment condition, $`n = ε^{-α}`$": {"horizon": st.just("ε^-α"), "law": H1},
    },
    grade="argued",
    points=10,
)
def test_converges_almost_surely(
    law: Law, d: int, barrier: float, mu: float, horizon: str
) -> Iterator[Statement]:
    r"""At the horizons of Theorems 2.1(2) and 2.3(2), both terms of that bound vanish.

    No path is simulated here. The first term, $`(1 - εμ)^n`$, is not random. The second needs
    $`\|ε S_k\| < h`$ at all small step sizes at once. That fails only if one of the $`d`$
    coordinates exceeds $`h/\sqrt{d}`$, whose chance is bounded as in Corollary A.3 and Lemma A.6.
    The horizon is $`ε^{-α}/\ln(1/ε)^{1.3}`$ under H1, and $`ε^{-2}/(\ln\ln(1/ε))^3`$ under H2.
    """
    noise = noise_of(law)
    alpha, scale = noise.tail_index, math.sqrt(noise.variance) if noise.meets_h2 else noise.scale
    n = {
        "the theorem's": Growth(2, log_log=-3) if noise.meets_h2 else Growth(alpha, log=-1.3),
        "1/ε": Growth(1),
        "ε^-α": Growth(min(alpha, 2)),
    }[horizon]
    yield sequence(
        lambda eps: math.exp(-mu * eps * n(1 / eps)), [1e-3, 1e-10, 1e-30, 1e-100]
    ).tends_to(
        0, resolution=RESOLUTION, label="bound on the share of the start's distance that is left"
    )
    coordinate = PartialSums(noise, n, barrier * scale / math.sqrt(d))
    yield sequence(lambda halvings: d * coordinate.ever_miss(halvings), HALVINGS).tends_to(
        0, resolution=RESOLUTION, label="bound on the chance that the sums ever exceed $`h`$ again"
    )


LENGTHS = GAUSSIAN | family("pareto", alpha=H1_INDEX | uniform(2.1, 3.9), skew=st.just(0.0))
COORDINATES = GAUSSIAN | DOUBLE_EXPONENTIAL | family("stable", alpha=H1_INDEX, skew=SKEW)


@claim.simulator_check(
    noise=st.tuples(COORDINATES, st.just(False)) | st.tuples(LENGTHS, st.just(True)),
    d=st.sampled_from([2, 3, 5]),
    coupling=uniform(0.1, 0.9),
    contraction=uniform(0.05, 0.3),
    n=st.integers(2, 30),
    examples=[
        {"noise": [STABLE, False], "d": 2, "coupling": 0.9, "contraction": 0.2, "n": 10},
        {"noise": [pareto(1.2), True], "d": 3, "coupling": 0.5, "contraction": 0.2, "n": 10},
    ],
)
def test_exact_law_on_a_quadratic(
    noise: tuple[Law, bool], d: int, coupling: float, contraction: float, n: int
) -> Iterator[Statement]:
    """With $`B = I - εA`$, $`u·x_n`$ is $`u·B^n x_0`$ plus the sum of $`ε (B^k u)·ξ_k`$.

    So its characteristic function is a product of the noise's.
    """
    (law, isotropic), eps, x0 = noise, 0.01, np.eye(d)[0] / 10
    matrix = hessian(d, contraction / eps, coupling)
    index, scale = min(noise_of(law).tail_index, 2), noise_of(law).scale
    u = np.cos(np.arange(d)) / width(eps, contraction / eps, index, scale, n) / d**0.5

    def predicted(matrix: Floats, spread: float = 1.0) -> complex:
        powers = [np.linalg.matrix_power(np.eye(d) - eps * matrix, k) @ u for k in range(n + 1)]
        weights = spread * eps * np.array(powers[:-1])
        sums = (
            exact.of_isotropic_sum(law, weights) if isotropic else exact.of_sum(law, weights.flat)
        )
        return complex(np.exp(1j * powers[-1] @ x0) * sums)

    landscape = verify.landscapes.quadratic_form(matrix)
    run = sgd(landscape, noise_in_space(law, isotropic), eps, x0=x0, steps=n)
    decoys = {
        "a noise 5% larger": predicted(matrix, 1.05),
        "no coupling": predicted(np.diag(np.diag(matrix))),
    }
    return waves(run, lambda paths: paths.final @ u, expected=predicted(matrix), decoys=decoys)
