"""Lemma A.2."""

from verify import Claim

claim = Claim(
    "lem-A.2",
    "The almost sure horizon is negligible against 1/H(1/eps), Lemma A.1 applies at it, and "
    "there b_n is equivalent to 1/eps.",
    title="Lemma A.2",
    section="convergence",
    formula=r"\hat n_\varepsilon H(1/\varepsilon)\to 0,\quad \max_{k\le\hat "
    r"n_\varepsilon}|S_k|/b_{\hat n_\varepsilon}\to 0 \text{ a.s.},\quad "
    r"\varepsilon\,b_{\hat n_\varepsilon}\to 1",
    reading="The printed proof of part (i) uses Lemma A.5, which needs one more hypothesis. "
    "Part (i) does not: Markov's inequality gives it.",
    rests_on=["lem-A.1", "lem-A.5"],
)
