"""Lemma A.11: small partial sums bring the path to the minimum."""

from verify import Claim

claim = Claim(
    "lem-A.11",
    "For every delta and all small eps, the path ends within 2 delta of the minimum if "
    "eps times the noise's partial sums stay within delta/5.",
    title="Lemma A.11",
    section="convergence",
    formula=r"\max_{k \le n_\varepsilon} \varepsilon |S_k| < \delta/5 \implies |x_{\lfloor "
    r"n_\varepsilon \rfloor} - m| < 2\delta",
    reading="f' is continuous in the basin except at m, and bounded on the whole line; the "
    "start stays bounded as eps falls.",
    rests_on=["lem-A.9", "lem-A.10"],
)
