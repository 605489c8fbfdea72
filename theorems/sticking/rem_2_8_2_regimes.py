"""Remark 2.8(2), the regimes."""

from verify import Claim

claim = Claim(
    "rem-2.8-2-regimes",
    "On an inverted parabola SGD sticks, balances or escapes, by the number of steps.",
    title="Remark 2.8(2), the regimes",
    section="sticking",
)
