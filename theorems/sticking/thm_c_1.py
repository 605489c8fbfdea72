"""Theorem C.1."""

from verify import Claim

claim = Claim(
    "thm-C.1",
    "Theorem 2.6, with its slowly varying factors written out.",
    title="Theorem C.1",
    section="sticking",
)
