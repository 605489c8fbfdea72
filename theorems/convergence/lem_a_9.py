"""Lemma A.9: small partial sums put a ceiling on the path."""

from verify import Claim

claim = Claim(
    "lem-A.9",
    "From a start x at or right of the minimum, the path stays below x + delta while "
    "eps times the noise's partial sums stay within delta/5, if eps < delta/(10 C_max).",
    title="Lemma A.9",
    section="convergence",
    formula=r"\max_{k \le n} \varepsilon |S_k| < \delta/5 \implies \max_{k \le n} x_k < x + "
    r"\delta",
    reading="C_max is the supremum of |f'| over the whole line, since the path may leave the "
    "basin on the other side.",
)
