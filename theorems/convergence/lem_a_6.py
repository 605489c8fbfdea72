"""Lemma A.6."""

from verify import Claim

claim = Claim(
    "lem-A.6",
    "With finite variance, over many fewer than eps^-2 / ln ln(1/eps) steps, the partial sums "
    "are almost surely negligible against 1/eps.",
    title="Lemma A.6",
    section="convergence",
    formula=r"L(u)=o((\ln\ln u)^{-1/2}),\ \check "
    r"n_\varepsilon=\varepsilon^{-2}L^2(1/\varepsilon) \implies "
    r"\varepsilon\max_{k\le\check n_\varepsilon}|S_k|\to 0 \text{ a.s.}",
    reading="One noise sequence drives every step size, and eps tends to 0 through all real "
    "values.",
)
