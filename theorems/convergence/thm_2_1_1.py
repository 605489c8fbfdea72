"""Theorem 2.1(1): convergence in probability under noise of infinite variance."""

from verify import Claim

claim = Claim(
    "thm-2.1-1",
    "Under H1, SGD started inside a basin ends near its minimum with probability "
    "tending to 1, if it takes many more steps than 1/eps and many fewer than "
    "1/H(1/eps).",
    title="Theorem 2.1(1)",
    section="convergence",
    formula=r"\varepsilon n_\varepsilon \to \infty,\ H(1/\varepsilon)\, n_\varepsilon \to 0 "
    r"\implies x^\varepsilon_{\lfloor n_\varepsilon \rfloor} \xrightarrow{p} m",
    reading="f' is continuous in the basin except at m, and bounded on the whole line; the "
    "start stays bounded as eps falls.",
    rests_on=["lem-A.4", "lem-A.11"],
)
