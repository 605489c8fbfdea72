"""Corollary A.3."""

from verify import Claim

claim = Claim(
    "cor-A.3",
    "Under H1, up to the almost sure horizon, the partial sums are almost surely negligible "
    "against 1/eps.",
    title="Corollary A.3",
    section="convergence",
    formula=r"n_\varepsilon\le\hat n_\varepsilon \implies \varepsilon\max_{k\le "
    r"n_\varepsilon}|S_k|\to 0 \text{ a.s.}",
    reading="One noise sequence drives every step size, and eps tends to 0 through all real "
    "values.",
    rests_on=["lem-A.2"],
)
