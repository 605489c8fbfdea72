"""Equations (51) and (52)."""

from verify import Claim

claim = Claim(
    "eq-51",
    "A path whose noise sums are small stays near the critical point.",
    title="Equations (51) and (52)",
    section="sticking",
)
