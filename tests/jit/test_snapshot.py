import collections
import math
import pickle
import random
import types

import numba
import numpy as np
import pytest
from numba.experimental import jitclass
from numba.extending import overload, register_jitable

from verify import landscapes, noises, simulate
from verify.common.errors import Mistake
from verify.jit.snapshot import snapshot

Settings = collections.namedtuple("Settings", "slope")
SLOPE, TABLE, SETTINGS, CONFIG = 1.0, np.ones(2), Settings(1.0), types.ModuleType("config")
CONFIG.inner = types.ModuleType("inner")
GENERATOR = np.random.default_rng(0)


def plain(x):
    return SLOPE * x


def power(x, n):
    return SLOPE if n == 0 else x * power(x, n - 1)


jitted, elementwise = numba.njit(plain), numba.vectorize(plain)
jitable = register_jitable(lambda x: SLOPE * x)


def one_step(landscape):
    return simulate(landscape, noises.given([0.0]), eps=1, x0=1, steps=1).final[0]


@pytest.mark.parametrize(
    "gradient",
    [
        plain,
        lambda x: (plain(x) + jitted(x) + jitable(x) + elementwise(x) + power(x, 2)) / 5,
        lambda x: TABLE[1] * x,
        lambda x: SETTINGS.slope * x,
        lambda x: CONFIG.inner.slope * x,
    ],
    ids=["global", "helpers", "array changed in place", "named tuple", "module"],
)
def test_a_gradient_reads_present_values(gradient):
    global SLOPE, SETTINGS
    landscape = landscapes.from_gradient(gradient)
    for slope in (2.0, 3.0):
        SLOPE = TABLE[1] = CONFIG.inner.slope = slope
        SETTINGS = Settings(slope)
        assert landscape.gradient(1.0) == slope


def test_a_simulation_reads_the_present_value_of_a_closure_variable():
    landscape = landscapes.from_gradient(lambda x: slope * x)
    for slope in (2.0, 3.0):
        assert one_step(landscape) == 1 - slope


def test_snapshots_are_equal_when_code_and_values_are_even_after_pickling():
    def scaled(slope):
        return snapshot(lambda x: slope * math.tanh(x))

    assert scaled(2.0) == scaled(2.0) == pickle.loads(pickle.dumps(scaled(2.0)))
    assert len({scaled(2.0), scaled(2), scaled(0.0), scaled(-0.0)}) == 4


def stub(x):
    raise NotImplementedError


overload(stub)(lambda x: lambda x: TABLE[0] * x)


@jitclass([])
class Line:
    def __init__(self):
        pass

    def at(self, x):
        return TABLE[0] * x


@pytest.mark.parametrize("gradient", [lambda x: stub(x), lambda x: Line().at(x)])
def test_a_change_that_an_overload_or_a_jitclass_would_miss_is_refused(gradient):
    TABLE[:] = 2
    assert landscapes.from_gradient(gradient).gradient(3.0) == 6
    TABLE[:] = 4
    with pytest.raises(Mistake, match="reads a value that has changed"):
        landscapes.from_gradient(gradient).gradient(3.0)


def test_a_gradient_may_use_imports_that_are_still_lazy():
    names = {"__name__": "own"}
    exec("lazy import math\nlazy from math import tanh\nf = lambda x: math.sin(x) + tanh(x)", names)
    assert isinstance(names["math"], types.LazyImportType)
    assert landscapes.from_gradient(names["f"]).gradient(1.0) == pytest.approx(1.6030651407636614)


@numba.njit
def shaken(x):
    return x + random.gauss(0, 1)


@pytest.mark.parametrize(
    ("gradient", "source"),
    [
        (lambda x: x * np.random.standard_normal(), "np.random.standard_normal"),  # noqa: NPY002
        (lambda x: shaken(x), "random.gauss"),
        (lambda x: x + GENERATOR.normal(), "GENERATOR"),
        (lambda x: x + np.random.default_rng().normal(), "np.random.default_rng"),
    ],
)
def test_a_gradient_that_draws_random_numbers_is_refused(gradient, source):
    with pytest.raises(Mistake, match=f"draws its own random numbers .from {source}.*as noise"):
        one_step(landscapes.from_gradient(gradient))
