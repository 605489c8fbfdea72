"""Theorem 2.3(1): convergence in probability under noise of finite variance."""

from verify import Claim

claim = Claim(
    "thm-2.3-1",
    "Under H2, SGD started inside a basin ends near its minimum with probability "
    "tending to 1, if it takes many more steps than 1/eps and many fewer than 1/eps^2.",
    title="Theorem 2.3(1)",
    section="convergence",
    formula=r"\varepsilon n_\varepsilon \to \infty,\ \varepsilon^2 n_\varepsilon \to 0 \implies "
    r"x^\varepsilon_{\lfloor n_\varepsilon \rfloor} \xrightarrow{p} m",
    reading="f' is continuous in the basin except at m, and bounded on the whole line; the "
    "start stays bounded as eps falls.",
    rests_on=["lem-A.8", "lem-A.11"],
)
