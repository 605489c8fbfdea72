"""Theorem 2.6: how close, and for how long, SGD sticks under heavy tails."""

from verify import Claim

claim = Claim(
    "thm-2.6",
    "Under H1, SGD started near a K-critical point stays within delta of it for t h steps, where "
    "delta and h are powers of eps up to slowly varying factors.",
    title="Theorem 2.6",
    section="sticking",
)
