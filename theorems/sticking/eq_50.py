"""Equation (50)."""

from verify import Claim

claim = Claim(
    "eq-50",
    "Condition (49) extends from the first power of L to every power.",
    title="Equation (50)",
    section="sticking",
)
