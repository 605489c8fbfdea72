"""Equation 25."""

from verify import Claim, Erratum

claim = Claim(
    "eq-25",
    "The second moment from -u to 0 is equivalent to 2/(2 - alpha) times u^2 times the left "
    "tail's mass.",
    title="Equation 25",
    section="convergence",
    formula=r"\int_{-u}^0 x^2\,dF(x)\sim\frac{2}{2-\alpha}u^2F(-u)",
    erratum=Erratum(
        kind="misprint",
        summary="An upper bound is printed as an asymptotic equality",
        printed=r"\int_{-u}^0 x^2\,dF(x)\sim\frac{2}{2-\alpha}u^2F(-u)",
        corrected=r"\int_{-u}^0 x^2\,dF(x)\sim\frac{\alpha}{2-\alpha}u^2F(-u)",
        reach="None: equation 26 uses it only as an upper bound, which it is.",
    ),
)
