"""Equations (3) and (4)."""

from verify import Claim

claim = Claim(
    "eq-3",
    "Measured in delta and h, the path has a limit law that is free of eps.",
    title="Equations (3) and (4)",
    section="sticking",
)
