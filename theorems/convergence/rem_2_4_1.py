"""Remark 2.4(1)."""

from verify import Claim

claim = Claim(
    "rem-2.4-1",
    "Theorem 2.3 allows slightly fewer steps for almost sure convergence than for convergence "
    "in probability.",
    title="Remark 2.4(1)",
    section="convergence",
    formula=r"\overline "
    r"n_\varepsilon=\varepsilon^{-2}/\ln\ln(1/\varepsilon)=o(\varepsilon^{-2})",
    reading="The remark describes the theorem and its proof, which bounds the partial sums of "
    "the noise. They do need the lower horizon. It does not say that SGD itself needs "
    "it: for that, see rem-2.4-3-converse.",
    rests_on=["thm-2.3-1", "thm-2.3-2"],
)
