"""Remark 2.4(3)."""

from verify import Claim, Erratum

claim = Claim(
    "rem-2.4-3",
    "If the step size falls from epoch to epoch, and each epoch is shorter than eps^-2 / ln "
    "ln(1/eps) steps, the iterates converge.",
    title="Remark 2.4(3)",
    section="convergence",
    formula=r"n_j<\varepsilon_j^{-2}/\ln\ln(1/\varepsilon_j) \implies x_k\to m \text{ a.s.}",
    reading="Each epoch has new noise and starts where the last one ended. There is one well, "
    "the epochs meet both conditions of Theorem 2.3(2), and only the iterates at "
    "their ends need converge.",
    rests_on=["thm-2.3-2"],
    erratum=Erratum(
        kind="gap",
        summary="Short epochs are not enough: the schedule must also be summable",
        printed=r"n_j<\varepsilon_j^{-2}/\ln\ln(1/\varepsilon_j) \implies x_k\to m \text{ "
        r"a.s.}",
        corrected=r"\sum_j n_j\varepsilon_j=\infty,\ \sum_j n_j\varepsilon_j^2<\infty \implies "
        r"x_k\to m \text{ a.s.}",
        reach="Theorem 2.3 is unaffected: it reuses one noise sequence, and training does "
        "not. Geometric decay with epochs of eps^-gamma steps, 1 < gamma < 2, meets the "
        "added condition.",
    ),
)
