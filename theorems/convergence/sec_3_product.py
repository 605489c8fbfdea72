"""Section 3: a product that vanishes while its mean grows."""

import math
from typing import Any

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st

import verify
from verify import Claim, Statement, probability
from verify.regions import uniform

claim = Claim(
    "sec-3-product",
    "A product of independent factors with mean above 1 still tends to 0 if their "
    "logarithm has a negative mean, so SGD with multiplicative noise can converge to a "
    "maximum.",
    title="Section 3, the product example",
    section="convergence",
    formula=r"\mathbb{E} \ln |1 - \lambda \xi| < 0 \implies x_t = x_0 \prod_{k=1}^t (1 - \lambda"
    r" \xi_k) \to 0",
    reading="The logarithm is that of the factor's absolute value.",
)


@claim.check(
    large=uniform(2.1, 4),
    product=uniform(0.2, 0.8),
    sign=st.sampled_from([1, -1]),
    t=st.integers(1, 60),
    examples=[{"large": 2.5, "product": 0.5, "sign": 1, "t": 3}],
)
def test_product_vanishes(large: float, product: float, sign: int, t: int) -> Statement:
    """Each factor is `large` or `small` with equal chance, and large * |small| = product < 1.

    Their mean is above 1, and their mean logarithm is negative. With k large factors among t,
    |x_t / x_0| = large^k |small|^(t - k), so the chance that it is above 1/e is a binomial tail.
    It needs k / t to stay a fixed distance above 1/2, and so tends to 0 while E x_t grows.
    """
    small = sign * product / large
    mean, spread = (large + small) / 2, (large - small) / 2
    assume(mean > 1)
    noise = verify.noises.discrete([-spread, spread], [0.5, 0.5])

    def stays_large(rng: np.random.Generator, size: int) -> Any:
        return np.abs(np.prod(mean + noise.sample((size, t), rng), axis=1)) > 1 / math.e

    def chance(t: int) -> float:
        needed = (-1 - t * math.log(abs(small))) / math.log(large / abs(small))
        return sum(math.comb(t, k) for k in range(t + 1) if k > needed) / 2.0**t

    assume(chance(t) > 0.005)  # a rarer event would take too many trials to resolve
    return probability(stays_large).equals(
        chance(t), decoys={"the product follows its mean": 1.0, "one factor more": chance(t + 1)}
    )
