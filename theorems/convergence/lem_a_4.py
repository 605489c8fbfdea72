"""Lemma A.4."""

from verify import Claim

claim = Claim(
    "lem-A.4",
    "Under H1, over many fewer than 1/H(1/eps) steps, the partial sums are negligible against "
    "1/eps in probability.",
    title="Lemma A.4",
    section="convergence",
    formula=r"n_\varepsilon H(1/\varepsilon)\to 0 \implies \mathbb{P}(\varepsilon\max_{k\le "
    r"n_\varepsilon}|S_k|>\delta)\to 0",
    rests_on=["eq-21", "eq-24", "eq-25"],
)
