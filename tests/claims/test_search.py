import warnings

import numpy as np
import pytest
from hypothesis import assume
from hypothesis import strategies as st
from hypothesis.internal.conjecture.providers import HypothesisProvider

from tests.claims.helpers import check, coin
from tests.trust.edges import CASES, run
from verify import probability, regions, value
from verify.claims.search.pools import draw_pool


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("case", CASES)
def test_a_small_false_part_of_a_region_is_found(case, seed):
    found = run(case, seed)
    assert (found.verdict, found.points_counted <= 30) == ("refuted", True)


def visited(**region):
    found = check(lambda x: value(1).equals(1), **region)
    return [point.parameters["x"] for point in found.points]


@pytest.mark.parametrize(
    ("strategy", "values"),
    [
        (st.just(3), {3}),
        (st.just(3).map(lambda x: 2 * x), {6}),
        (st.sampled_from(range(40)), set(range(40))),
        (st.integers(0, 39).filter(lambda x: x % 3), {x for x in range(40) if x % 3}),
        (st.just(7) | st.sampled_from([1, 2]), {1, 2, 7}),
    ],
)
@pytest.mark.parametrize("seed", range(4))
def test_a_pool_that_ends_early_has_every_value(strategy, values, seed):
    pool = draw_pool(strategy, seed)
    assert (set(pool.values), pool.is_complete) == (values, True)


def test_three_long_trials_go_to_both_ends_and_the_inside():
    low, inner, high = sorted(visited(x=st.floats(2, 3), long_trials=True))
    assert 2 == low < inner < high == 3


def test_zero_and_small_numbers_are_not_lost_in_a_wide_range():
    assert 0 in visited(x=st.floats(-3, 7))
    assert sum(x < 1000 for x in visited(x=st.integers(1, 10**6))) >= 3


@pytest.mark.parametrize(
    "strategy",
    [
        st.integers(),
        st.floats(min_value=1e6),
        st.floats(0, 1, exclude_min=True, exclude_max=True, width=32),
        st.text(),
        st.lists(st.floats(0, 1), min_size=30, max_size=40),
        st.integers(0, 1000).filter(lambda n: n % 7 == 0),
        st.integers(2, 30).flatmap(lambda n: st.tuples(st.just(n), st.integers(1, n))),
        st.one_of(st.none(), st.booleans(), st.sampled_from("ab"), st.floats(0, 1)),
    ],
)
def test_any_strategy_of_json_values_gives_twenty_points(strategy):
    assert len(set(map(repr, visited(x=strategy)))) == 20


def test_a_region_that_is_mostly_rejected_is_not_taken_for_a_small_one():
    def picky(x):
        assume(x == 1)
        return value(x).equals(1)

    assert "only 1 of the 20" in check(picky, x=st.floats(0, 1)).message


def test_no_more_points_are_spent_where_the_margin_is_level():
    assert (
        check(lambda p: probability(coin(p)).equals(p), p=st.floats(0.3, 0.7)).points_counted == 20
    )


def test_a_corner_is_shrunk_along_what_does_not_matter():
    def body(a, b, c):
        return value(a + b).at_most(1.999)

    unit = regions.uniform(0, 1)
    assert check(body, a=unit, b=unit, c=unit).counterexample.parameters == {"a": 1, "b": 1, "c": 0}


def test_a_renamed_hook_of_hypothesis_is_named_and_changes_no_verdict(monkeypatch):
    with warnings.catch_warnings(action="error"):
        check(lambda n: value(n).at_most(2), n=st.integers(2, 12))
    monkeypatch.delattr(HypothesisProvider, "_maybe_draw_constant")
    with pytest.warns(UserWarning, match="_maybe_draw_constant"):
        assert check(lambda n: value(n).at_most(2), n=st.integers(2, 12)).verdict == "refuted"


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("holds", "fails"),
    [
        (lambda a, b: a < 0.7, lambda a, b: a > 0.66),
        (lambda a, b: a < b, lambda a, b: a > 0.9),
        (lambda a, b: a * b < 0.25, lambda a, b: a * b > 0.23),
    ],
)
def test_the_border_that_an_assumption_draws_is_visited(holds, fails, seed):
    def statement(a, b):
        assume(holds(a, b))
        return value(float(fails(a, b))).equals(0)

    unit = regions.uniform(0, 1)
    assert check(statement, a=unit, b=unit, seed=seed).verdict == "refuted"


def test_numpy_numbers_are_parameters():
    assert sorted(visited(x=st.sampled_from(list(np.arange(3))))) == [0, 1, 2]
