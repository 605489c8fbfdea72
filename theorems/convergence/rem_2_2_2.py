"""Remark 2.2(2): the limit chain on the minima."""

from verify import Claim

claim = Claim(
    "rem-2.2-2",
    "Over 1/H(1/eps) steps SGD no longer converges to one minimum: it hops among the "
    "minima as a Markov chain in continuous time.",
    title="Remark 2.2(2)",
    section="convergence",
    formula=r"x^\varepsilon_{\lfloor t / H(1/\varepsilon) \rfloor} \Rightarrow Y_t \in \{m_1, "
    r"\dots, m_d\}",
    reading="There are two wells or more; a single well has nowhere to hop to. The remark gives"
    " no rates, so they are derived here, from one big jump.",
)
