"""Theorem C.2."""

from verify import Claim

claim = Claim(
    "thm-C.2",
    "Theorem 2.7, with its slowly varying factors written out.",
    title="Theorem C.2",
    section="sticking",
)
