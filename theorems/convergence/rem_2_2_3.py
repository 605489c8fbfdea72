"""Remark 2.2(3)."""

from verify import Claim, Erratum

claim = Claim(
    "rem-2.2-3",
    "Conjecture: from eps^-2 steps on, SGD does not converge almost surely, even if the tail "
    "index is above 2.",
    title="Remark 2.2(3)",
    section="convergence",
    formula=r"\alpha>2,\ n_\varepsilon\ge\varepsilon^{-2} \implies x^\varepsilon_{\lfloor "
    r"n_\varepsilon\rfloor}\not\to m \text{ a.s.}",
    reading="One noise sequence drives every step size, and eps tends to 0 through all real "
    "values.",
    erratum=Erratum(
        kind="conjecture",
        summary="Almost sure convergence lasts up to eps^-alpha steps, not eps^-2",
        printed=r"\alpha>2,\ n_\varepsilon\ge\varepsilon^{-2} \implies x^\varepsilon_{\lfloor "
        r"n_\varepsilon\rfloor}\not\to m \text{ a.s.}",
        corrected=r"n_\varepsilon=\varepsilon^{-\gamma}:\quad x^\varepsilon_{\lfloor "
        r"n_\varepsilon\rfloor}\to m \text{ a.s.} \iff \mathbb{E}|\xi|^\gamma<\infty",
        reach="No theorem uses the conjecture. The truth is stronger than the authors "
        "expected: Theorem 2.1(2) extends to every tail index.",
    ),
)
