"""Remark 2.8(3)."""

from verify import Claim

claim = Claim(
    "rem-2.8-3",
    "The flatter the critical point, the longer SGD sticks to it.",
    title="Remark 2.8(3)",
    section="sticking",
)
