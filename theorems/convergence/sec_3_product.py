"""Section 3: a product that vanishes while its mean grows."""

from verify import Claim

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
