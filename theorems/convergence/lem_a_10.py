"""Lemma A.10: small partial sums put a floor under the path."""

from verify import Claim

claim = Claim(
    "lem-A.10",
    "From a start x at or left of the minimum, the path stays above x - delta while eps"
    " times the noise's partial sums stay within delta/5, if eps < delta/(10 C_max).",
    title="Lemma A.10",
    section="convergence",
    formula=r"\max_{k \le n} \varepsilon |S_k| < \delta/5 \implies \min_{k \le n} x_k > x - "
    r"\delta",
    reading="C_max is the supremum of |f'| over the whole line, since the path may leave the "
    "basin on the other side.",
    rests_on=["lem-A.9"],
)
