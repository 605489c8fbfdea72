"""Theorem 2.7: how close, and for how long, SGD sticks under finite variance."""

from verify import Claim

claim = Claim(
    "thm-2.7",
    "Under H2, SGD started near a K-critical point stays within delta of it for t h steps, where "
    "delta and h are powers of eps up to slowly varying factors.",
    title="Theorem 2.7",
    section="sticking",
)
