"""Figure 4: hopping on the double-well spline."""

from verify import Claim

claim = Claim(
    "fig-4",
    "On a double well at eps = 0.0001, stable noise of index 1.5 carries SGD back and "
    "forth between the wells, and Gaussian noise does not.",
    title="Figure 4",
    section="convergence",
    reading="The paper does not give its spline. We take f(x) = 2 - 6x^2 + 4|x|^3, a fit to the"
    " tables, and count a run that overflows as a miss.",
    rests_on=["rem-2.2-2"],
)
