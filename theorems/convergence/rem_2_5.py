"""Remark 2.5: strongly convex losses in d dimensions."""

from verify import Claim

claim = Claim(
    "rem-2.5",
    "Theorems 2.1 and 2.3 also hold in d dimensions, from a start inside a ball on "
    "which f is strongly convex.",
    title="Remark 2.5",
    section="convergence",
    formula=r"\boldsymbol{x}_k = \boldsymbol{x}_{k-1} - \varepsilon \nabla "
    r"f(\boldsymbol{x}_{k-1}) + \varepsilon \boldsymbol{\xi}_k,\quad "
    r"\boldsymbol{x}_{\lfloor n_\varepsilon \rfloor} \to \boldsymbol{m}",
    reading="The ball's centre m is the minimiser, the gradient is bounded on the ball, and H "
    "is the tail of the noise's norm.",
    rests_on=["thm-2.1-1", "thm-2.1-2", "thm-2.3-1", "thm-2.3-2"],
)
