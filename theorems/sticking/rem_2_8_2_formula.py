"""Remark 2.8(2), the formula."""

from verify import Claim

claim = Claim(
    "rem-2.8-2-formula",
    "On an inverted parabola the path is an explicit sum.",
    title="Remark 2.8(2), the formula",
    section="sticking",
)
