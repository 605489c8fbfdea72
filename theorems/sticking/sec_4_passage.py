"""Section 4, the passage time."""

from verify import Claim

claim = Claim(
    "sec-4-passage",
    "Passing an inflection takes of order eps^(-2K/(K+1)) steps.",
    title="Section 4, the passage time",
    section="sticking",
)
