"""Powers of ln(1 / eps), read in 50 digits at step sizes far below any float.

They decide the almost sure statements. The step sizes from 2^-(j + 1) to 2^-j make the octave j,
so a chance that falls faster than 1 / ln(1 / eps) is summable over the octaves.
"""

from collections.abc import Callable

import mpmath

from verify import Quantity, value

type Real = float | mpmath.mpf

mp = mpmath.MPContext()
mp.dps = 50

DEPTHS = (1e6, 1e7)  # values of ln(1 / eps)
# A power is read to within 0.002, so these two are strictly below 0 and -1.
VANISHING, SUMMABLE = -0.01, -1.01


def power_of_log(term: Callable[[Real], Real], log: Callable[[float], float] = float) -> Quantity:
    """The p for which term(eps) is of the order of ln(1 / eps)^p.

    With `log=math.log`, it is the power of ln ln(1 / eps).
    """
    near, far = (term(mp.exp(-depth)) for depth in DEPTHS)
    return value(float(mp.log(far / near) / mp.log(log(DEPTHS[1]) / log(DEPTHS[0]))))


def power_of_eps(term: Callable[[Real], Real]) -> Quantity:
    """The p for which term(eps) is eps^p, up to a slowly varying factor."""
    near, far = (term(mp.exp(-depth)) for depth in DEPTHS)
    return value(float(mp.log(near / far) / (DEPTHS[1] - DEPTHS[0])))


def slowly(u: Real, p: float) -> Real:
    """L(u) = ln(e + u)^-p, which is monotone and meets (49)."""
    return mp.log(mp.e + u) ** -p


def iterated_logarithm(n: Real) -> Real:
    """The almost sure order of the largest of n partial sums, under H2."""
    return mp.sqrt(n * mp.log(mp.log(mp.e**mp.e + n)))
