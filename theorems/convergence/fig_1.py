"""Figure 1: paths on Himmelblau's function."""

from verify import Claim

claim = Claim(
    "fig-1",
    "From beside the maximum of Himmelblau's function, 100,000 steps under isotropic "
    "Pareto noise stay near the start, settle in a well or hop between wells, according"
    " to the step size.",
    title="Figure 1",
    section="convergence",
    reading="The noise's length has P(length > u) = u^-1.2 from u = 1 on; the caption gives no "
    "scale.",
)
