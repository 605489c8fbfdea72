"""Lemma A.8."""

from verify import Claim

claim = Claim(
    "lem-A.8",
    "With finite variance, over many fewer than eps^-2 steps, the partial sums are negligible "
    "against 1/eps in probability.",
    title="Lemma A.8",
    section="convergence",
    formula=r"\varepsilon^2n_\varepsilon\to 0 \implies \mathbb{P}(\varepsilon\max_{k\le "
    r"n_\varepsilon}|S_k|>\delta)\to 0",
)
