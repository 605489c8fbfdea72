"""Equations 21 to 23."""

from verify import Claim, Erratum

claim = Claim(
    "eq-21",
    "The first moment of a tail beyond u is equivalent to u times the tail's mass, times 1 + "
    "1/(1 - alpha).",
    title="Equations 21 to 23",
    section="convergence",
    formula=r"\int_u^\infty x\,dF(x)\sim \left(1+\frac{1}{1-\alpha}\right)u\overline F(u)",
    reading="Equation 22 is the same statement about -xi, and equation 23 adds the two.",
    erratum=Erratum(
        kind="misprint",
        summary="Karamata's constant has alpha - 1 where 1 - alpha is printed",
        printed=r"\int_u^\infty x\,dF(x)\sim \left(1+\frac{1}{1-\alpha}\right)u\overline F(u)",
        corrected=r"\int_u^\infty x\,dF(x)\sim \left(1+\frac{1}{\alpha-1}\right)u\overline "
        r"F(u)",
        reach="None: the proof of Lemma A.4 needs only that the constant is finite.",
    ),
)
