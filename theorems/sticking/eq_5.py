"""Equation (5)."""

from verify import Claim

claim = Claim(
    "eq-5",
    "The rescaled path follows a recursion with steps of length one.",
    title="Equation (5)",
    section="sticking",
)
