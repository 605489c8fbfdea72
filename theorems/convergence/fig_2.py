"""Figure 2."""

from verify import Claim, Erratum

claim = Claim(
    "fig-2",
    "On f = x^2/2 with standard Gaussian noise, the variance of the last iterate vanishes at "
    "eps^-1.5 steps and at eps^-3 steps, but at eps^-3 steps it does not converge almost "
    "surely.",
    title="Figure 2",
    section="convergence",
    formula=r"n_\varepsilon=\varepsilon^{-3} \implies x^\varepsilon_{n_\varepsilon}\not\to 0 "
    r"\text{ a.s.}",
    reading="The caption gives no start, so paths start at the minimum. One noise sequence "
    "drives every step size, and eps tends to 0 through all real values.",
    erratum=Erratum(
        kind="wrong",
        summary="Panel (b) does converge almost surely, though slowly",
        printed=r"n_\varepsilon=\varepsilon^{-3} \implies x^\varepsilon_{n_\varepsilon}\not\to "
        r"0 \text{ a.s.}",
        corrected=r"n_\varepsilon=\varepsilon^{-\gamma},\ \gamma>1 \implies "
        r"x^\varepsilon_{n_\varepsilon}\to 0 \text{ a.s.}",
        reach="The plots and the variances stand. Only the caption's inference changes, and "
        "with it the evidence for Remark 2.4(2). The oscillations shrink like n^(-1/6) "
        "sqrt(ln n), too slowly for a plot to show.",
    ),
)
