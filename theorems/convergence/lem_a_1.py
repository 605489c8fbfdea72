"""Lemma A.1."""

from verify import Claim

claim = Claim(
    "lem-A.1",
    "Under H1 and the moment condition on L, the largest of the first n partial sums is "
    "almost surely negligible against b_n.",
    title="Lemma A.1",
    section="convergence",
    formula=r"\max_{k\le n}|S_k|/b_n\to 0 \text{ a.s.},\quad b_n=n^{1/\alpha}\widetilde "
    r"L(n^{1/\alpha})",
)
