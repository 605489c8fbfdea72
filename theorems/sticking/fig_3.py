"""Figure 3."""

from verify import Claim

claim = Claim(
    "fig-3",
    "The histograms of the rescaled iterate settle as eps falls.",
    title="Figure 3",
    section="sticking",
)
