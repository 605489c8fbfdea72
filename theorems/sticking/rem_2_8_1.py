"""Remark 2.8(1)."""

from verify import Claim

claim = Claim(
    "rem-2.8-1",
    "Sticking lasts for at least 1/eps steps.",
    title="Remark 2.8(1)",
    section="sticking",
)
