"""Remark 2.4(2)."""

from verify import Claim, Erratum

claim = Claim(
    "rem-2.4-2",
    "Conjecture: with finite variance, SGD does not converge almost surely beyond eps^-2 steps.",
    title="Remark 2.4(2)",
    section="convergence",
    formula=r"n_\varepsilon>\varepsilon^{-2} \implies x^\varepsilon_{\lfloor "
    r"n_\varepsilon\rfloor}\not\to m \text{ a.s.}",
    reading="The conjecture is about every noise with finite variance, since its evidence is "
    "Gaussian. Read as being about some such noise, it is true, and that is checked "
    "too.",
    erratum=Erratum(
        kind="conjecture",
        summary="Beyond eps^-2 steps only some noises fail: those that lack a moment",
        printed=r"\mathbb{E}\,\xi^2<\infty,\ n_\varepsilon>\varepsilon^{-2} \implies "
        r"x^\varepsilon_{\lfloor n_\varepsilon\rfloor}\not\to m \text{ a.s.}",
        corrected=r"n_\varepsilon=\varepsilon^{-\gamma}:\quad x^\varepsilon_{\lfloor "
        r"n_\varepsilon\rfloor}\to m \text{ a.s.} \iff \mathbb{E}|\xi|^\gamma<\infty",
        reach="No theorem uses the conjecture. The exponent 2 remains the best that holds for "
        "all noises with finite variance.",
    ),
)
