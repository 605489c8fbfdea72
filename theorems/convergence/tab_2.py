"""Table 2: step counts, and the share of runs that end near the minimum."""

from verify import Claim

claim = Claim(
    "tab-2",
    "The step counts of Table 2, and its shares of 1,000 runs on a double well that end"
    " within 0.25 of the minimum at 1.",
    title="Table 2",
    section="convergence",
    reading="The paper does not give its spline. We take f(x) = 2 - 6x^2 + 4|x|^3, a fit to the"
    " tables, and count a run that overflows as a miss.",
    rests_on=["thm-2.1-1", "thm-2.3-1"],
)
