"""The walk under lattice noise is a finite chain as it stands: only rounding is left as error."""

import math
from fractions import Fraction

import numpy as np
from scipy.sparse import csr_array

from verify.common.arrays import Integers
from verify.common.errors import require
from verify.noises import Discrete
from verify.oracles.cells import Array
from verify.oracles.chain import Chain

ROUNDING = 1e-10
_NEGLIGIBLE = 1e-8
_MOST_STATES = 4000  # a dense solve of this size takes about a second
_NARROW = 400  # jumps within so many points leave a band that a sparse solve is faster on


def span_of(jumps: Array) -> float:
    """The largest number of which every jump is a whole multiple."""
    rule = f"a lattice law may have at most {_MOST_STATES:,} values"
    require(len(jumps) <= 2 * _MOST_STATES, "jumps", jumps, rule, "merge neighbouring values")
    fractions = [Fraction(jump).limit_denominator(4096) for jump in jumps.tolist()]
    on_grid = np.allclose(jumps, np.array(fractions, dtype=float), rtol=0, atol=1e-12)
    rule = "under discrete noise the values plus the slopes must lie on one lattice"
    require(on_grid, "jumps", jumps, rule, "round them to multiples of a number such as 1/4")
    numerator = math.gcd(*(fraction.numerator for fraction in fractions))
    return numerator / math.lcm(*(fraction.denominator for fraction in fractions))


def decay_rates(jumps: Array, probabilities: Array) -> tuple[Array, Array]:
    """A wide range of rates r > 0, and E exp(-r jump) at each: Chernoff's bounds hold at any."""
    rates = np.geomspace(1e-6, 200, 400) / np.abs(jumps).max()
    return rates, np.exp(-np.outer(rates, jumps)) @ probabilities


def window_chain(
    noise: Discrete, c_left: float, c_right: float, window: tuple[float, float], start: float
) -> Chain:
    """The states are start + k span; `k` is what is stored, so that a tie at 0 is a true tie."""
    jumps = np.array([noise.values - c_left, noise.values + c_right])
    span = span_of(jumps.ravel())
    low, high = _ceiling((window[0] - start) / span), -_ceiling((start - window[1]) / span)
    rule = f"the lattice may have at most {_MOST_STATES:,} points in the window"
    remedy = "use a coarser lattice, a narrower window or steeper slopes"
    require(high - low < _MOST_STATES, "span", span, rule, remedy)
    zero = _ceiling(-start / span)
    moves = _moves(np.rint(jumps / span).astype(np.int64), noise.probabilities, low, zero, high)
    first, narrow = moves[[1 - low]].toarray()[0], np.ptp(jumps) / span < _NARROW
    return Chain(
        moves if narrow else moves.toarray(), first, negative=zero - low + 1, starts_left=start < 0
    )


def limit_chain(
    noise: Discrete, c_left: float, c_right: float, start: float
) -> tuple[Chain, float]:
    """The walk in a window so wide that leaving it is final, and the chance that it is not."""
    left = _no_return(c_left - noise.values, noise.probabilities)
    right = _no_return(c_right + noise.values, noise.probabilities)
    window = min(start, -left), max(start, right)
    return window_chain(noise, c_left, c_right, window, start), _NEGLIGIBLE


def _no_return(jumps: Array, probabilities: Array) -> float:
    """Lundberg: if E exp(-r jump) <= 1, the walk ever falls by x with chance at most exp(-r x)."""
    rates, moments = decay_rates(jumps, probabilities)
    return -math.log(_NEGLIGIBLE) / float(rates[moments <= 1].max(initial=rates[0]))


def _moves(jumps: Integers, probabilities: Array, low: int, zero: int, high: int) -> csr_array:
    states = np.arange(low, high + 1)[:, None]
    targets = np.clip(states + np.where(states < zero, jumps[0], jumps[1]), low - 1, high + 1)
    entries = np.broadcast_arrays(probabilities, states - low + 1, targets - low + 1)
    chances, rows, columns = map(np.ravel, entries)
    return csr_array((chances, (rows, columns)), shape=(len(states) + 2,) * 2)


def _ceiling(x: float) -> int:
    """The ceiling, for an x that is whole but for rounding too."""
    return round(x) if math.isclose(x, round(x), rel_tol=1e-14) else math.ceil(x)
