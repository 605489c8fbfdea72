"""Skipping a point at which a comparison could say nothing."""

from typing import SupportsFloat

from hypothesis import assume

RAREST = 0.02  # a smaller probability takes most of a run's time to resolve


def informative[Chance: SupportsFloat](
    chance: Chance, low: float = RAREST, high: float = 1.0
) -> Chance:
    """The predicted `chance` itself. The point is skipped unless it is from `low` to `high`.

    Pass a formula's or an oracle's value, never a simulated one: skipping must not depend on
    the outcome. Lower `high` for an upper bound, which says little when it is near 1.
    """
    assume(low <= float(chance) <= high)
    return chance
