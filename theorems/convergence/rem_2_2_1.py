"""Remark 2.2(1): the conjectured horizon for power tails of finite variance."""

from verify import Claim

claim = Claim(
    "rem-2.2-1",
    "Conjecture: for a tail index above 2, convergence in probability outlasts 1/eps^2 "
    "steps, and holds up to 1/H(1/eps).",
    title="Remark 2.2(1)",
    section="convergence",
    formula=r"\alpha > 2,\ \varepsilon n_\varepsilon \to \infty,\ H(1/\varepsilon)\, "
    r"n_\varepsilon \to 0 \implies x^\varepsilon_{\lfloor n_\varepsilon \rfloor} "
    r"\xrightarrow{p} m",
    reading="H^-1(1/eps) is the reciprocal 1/H(1/eps). The remark's guess about almost sure "
    "convergence is checked under rem-2.2-3.",
)
