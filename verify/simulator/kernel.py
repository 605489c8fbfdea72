"""The compiled loop: all lanes make a few steps a round, and those that finish are refilled."""

from typing import Any

from numba import types

from verify.compiling import DRAW, address_of, inlined
from verify.landscapes.form import GRADIENT_FAILED
from verify.simulator.job import ACTIVE, ARGUMENTS, PACE, TILE, Inputs, Lanes, Outputs
from verify.simulator.stepping import WALK
from verify.simulator.streams import draw_noise
from verify.simulator.turnover import attend, fill

ADVANCE = types.boolean(address_of(DRAW), address_of(WALK), *ARGUMENTS, types.intp)


def advance(
    draw: Any, walk: Any, job: Inputs, families: Any, out: Outputs, lanes: Lanes, rounds: int
) -> bool:
    """Make so many rounds, and say whether all paths are done."""
    for _ in range(rounds):
        fill(job, families, lanes)
        width, longest = lanes.counters[ACTIVE], 0
        if width == 0:
            return True
        for most in lanes.longest:
            longest = max(longest, most)
        pace = min(lanes.counters[PACE], max(TILE // (job.x0.shape[1] * width), 1))
        steps = min(pace, longest)
        _walk_layers(walk, job, lanes, steps, width, draw_noise(draw, job, lanes, steps, width))
        attend(job, out, lanes)
        # A path that ends within a round idles for the rest of it, so short paths get short rounds.
        many_ended = steps < longest and 3 * lanes.counters[ACTIVE] < 2 * width
        lanes.counters[PACE] = max(pace // 2, 2) if many_ended else pace + 1 + pace // 8
    return False


@inlined
def _walk_layers(walk: Any, job: Inputs, lanes: Lanes, steps: int, width: int, count: int) -> None:
    for layer in range(len(lanes.x)):
        paths = lanes.x[layer].ctypes, lanes.left[layer].ctypes, lanes.eps[layer].ctypes
        tile = lanes.xi.ctypes, lanes.spare.ctypes, min(steps, lanes.longest[layer]), width, count
        if not walk(job.parameters.ctypes, *paths, *tile, job.low, job.high):
            raise ValueError(GRADIENT_FAILED)
