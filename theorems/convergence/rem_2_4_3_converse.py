"""Remark 2.4(3), converse."""

from verify import Claim, Erratum

claim = Claim(
    "rem-2.4-3-converse",
    "Conjecture: taking more than eps^-2 / ln ln(1/eps) steps breaks almost sure convergence.",
    title="Remark 2.4(3), converse",
    section="convergence",
    formula=r"n_\varepsilon>\varepsilon^{-2}/\ln\ln(1/\varepsilon) \implies "
    r"x^\varepsilon_{\lfloor n_\varepsilon\rfloor}\not\to m \text{ a.s.}",
    reading="The setting is that of Theorem 2.3(2), whose threshold this is. One noise "
    "sequence drives every step size, and eps tends to 0 through all real values.",
    erratum=Erratum(
        kind="conjecture",
        summary="The ln ln factor can go: finite variance suffices up to eps^-2 steps",
        printed=r"n_\varepsilon>\varepsilon^{-2}/\ln\ln(1/\varepsilon) \implies "
        r"x^\varepsilon_{\lfloor n_\varepsilon\rfloor}\not\to m \text{ a.s.}",
        corrected=r"\varepsilon n_\varepsilon\to\infty,\ n_\varepsilon=O(\varepsilon^{-2}) "
        r"\implies x^\varepsilon_{\lfloor n_\varepsilon\rfloor}\to m \text{ a.s.}",
        reach="No theorem uses the conjecture. Theorem 2.3(2) holds under a weaker condition "
        "than it states.",
    ),
)
