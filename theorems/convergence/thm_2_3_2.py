"""Theorem 2.3(2)."""

from verify import Claim

claim = Claim(
    "thm-2.3-2",
    "With finite variance, SGD converges to the minimum almost surely if it takes many more "
    "than 1/eps steps and many fewer than eps^-2 / ln ln(1/eps).",
    title="Theorem 2.3(2)",
    section="convergence",
    formula=r"\varepsilon n_\varepsilon\to\infty,\ \varepsilon^2 "
    r"n_\varepsilon\ln\ln(1/\varepsilon)\to 0 \implies x^\varepsilon_{\lfloor "
    r"n_\varepsilon\rfloor}\to m \text{ a.s.}",
    reading="One noise sequence drives every step size, and eps tends to 0 through all real "
    "values. The gradient is continuous away from m.",
    rests_on=["lem-A.6", "lem-A.11"],
)
