"""Equations 24 and 26."""

from verify import Claim

claim = Claim(
    "eq-24",
    "The second moment up to u is asymptotically at most 2/(2 - alpha) times u^2 times the "
    "tail's mass.",
    title="Equations 24 and 26",
    section="convergence",
    formula=r"\int_0^u x^2\,dF(x)\le\int_0^u 2v\overline "
    r"F(v)\,dv\sim\frac{2}{2-\alpha}u^2\overline F(u)",
    reading="Equation 26 adds this bound for xi to the same bound for -xi.",
)
