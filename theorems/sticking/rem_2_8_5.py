"""Remark 2.8(5)."""

from verify import Claim

claim = Claim(
    "rem-2.8-5",
    "The sticking theorems hold in any dimension.",
    title="Remark 2.8(5)",
    section="sticking",
)
