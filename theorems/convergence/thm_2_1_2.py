"""Theorem 2.1(2)."""

from verify import Claim

claim = Claim(
    "thm-2.1-2",
    "Under H1, SGD converges to the minimum almost surely if it takes no more steps than a "
    "horizon g(1/eps) = (L(1/eps)/eps)^alpha for which g(|xi|) has a finite mean.",
    title="Theorem 2.1(2)",
    section="convergence",
    formula=r"\varepsilon n_\varepsilon\to\infty,\ "
    r"n_\varepsilon\le\varepsilon^{-\alpha}L^\alpha(1/\varepsilon),\ "
    r"\mathbb{E}\,|\xi|^\alpha L^\alpha(|\xi|)<\infty \implies x^\varepsilon_{\lfloor "
    r"n_\varepsilon\rfloor}\to m \text{ a.s.}",
    reading="One noise sequence drives every step size, and eps tends to 0 through all real "
    "values. The gradient is continuous away from m.",
    rests_on=["lem-A.2", "cor-A.3", "lem-A.11"],
)
