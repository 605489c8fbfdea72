"""Remark A.7."""

from verify import Claim

claim = Claim(
    "rem-A.7",
    "The horizon of Lemma A.6 is negligible against eps^-2.",
    title="Remark A.7",
    section="convergence",
    formula=r"\check n_\varepsilon=o(\varepsilon^{-2})",
    reading="The square belongs inside the o.",
    rests_on=["lem-A.6"],
)
