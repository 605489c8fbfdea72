"""Section C.1, after (49)."""

from verify import Claim

claim = Claim(
    "sec-C-fallback",
    "Without (49), any smaller power of eps serves as the radius.",
    title="Section C.1, after (49)",
    section="sticking",
)
