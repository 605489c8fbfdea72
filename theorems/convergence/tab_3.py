"""Table 3: the stable rows of Table 2, at ten times the steps."""

from verify import Claim

claim = Claim(
    "tab-3",
    "At ten times the steps of Table 2, the share of stable runs that end near the "
    "minimum at 1 stays near one half at the smaller step sizes.",
    title="Table 3",
    section="convergence",
    reading="The paper does not give its spline. We take f(x) = 2 - 6x^2 + 4|x|^3, a fit to the"
    " tables, and count a run that overflows as a miss.",
    rests_on=["tab-2", "rem-2.2-2"],
)
