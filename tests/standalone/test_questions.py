import time
from typing import TYPE_CHECKING

import nbclient
import nbformat
import pytest
from hypothesis import strategies as st

from tests.claims.helpers import coin, normal
from verify import Claim, decide, distribution, estimate, mean, probability, quantile, sequence
from verify.common.errors import Mistake
from verify.results import read_results

if TYPE_CHECKING:
    from fractions import Fraction

CLAIMS = """
from hypothesis import strategies as st
from verify import Claim, probability

claim = Claim("coins", "A coin shows heads as often as it should.")

@claim.check(p=st.floats(0.2, 0.8), points=3)
def test_true(p):
    return probability(lambda rng, size: rng.random(size) < p).equals(p, decoys={"more": p + 0.1})

@claim.check(p=st.floats(0.2, 0.8), points=3)
def test_false(p):
    return probability(lambda rng, size: rng.random(size) < p).equals(p + 0.1)

@claim.check()
def test_broken():
    return 1 / 0
"""


def test_a_statement_is_decided_in_an_ordinary_test():
    heads = probability(coin(0.5))
    true, false = (
        decide(heads.equals(0.5, decoys={"x": heads.at_most(0.4)}), seed=1),
        decide(heads.equals(0.6)),
    )
    assert (true.verdict, false.verdict) == ("supported", "refuted")
    assert true.interval[0] < true.estimate < true.interval[1] < 0.52
    assert repr(true) == repr(decide(heads.equals(0.5, decoys={"x": 0.4}), seed=1))
    assert repr(true).startswith("supported (seed 1)\n  probability: claimed 0.5, measured 0.")


def test_a_claim_ends_as_under_pytest(pytester):
    pytester.runpytest(pytester.makepyfile(CLAIMS), "--verify-seed=5", "--verify-report=out")
    namespace = {}
    exec(CLAIMS, namespace)
    theirs, ours = read_results(pytester.path / "out").claims[0], decide(namespace["claim"], seed=5)
    assert ours.standing == theirs.standing == "refuted"
    for mine, other in zip(ours.record.checks, theirs.checks, strict=True):
        assert (mine.verdict, mine.points, mine.message) == (
            other.verdict,
            other.points,
            other.message,
        )
    assert decide(namespace["test_true"], seed=5).record.points == theirs.checks[0].points


@pytest.mark.parametrize(
    ("quantity", "truth", "radius"),
    [
        (probability(coin(0.3)), 0.3, 0.02),
        (probability(coin(0.001)), 0.001, 0.0006),
        (probability(coin(0)), 0, 0.001),
        (mean(normal(), kurtosis=3), 0, 0.11),
        (quantile(normal(), q=0.5), 0, 0.15),
    ],
)
def test_an_estimate_reaches_the_default_resolution(quantity, truth, radius):
    found = estimate(quantity, seed=1)
    assert truth - 2 * radius < found.interval[0] <= truth <= found.interval[1] < truth + 2 * radius
    assert found.is_resolved


def test_an_estimate_of_a_sequence_and_one_that_is_cut_short():
    found = estimate(sequence(lambda p: probability(coin(p)), [0.5, 0.2]), seed=1, resolution=0.01)
    assert [at.estimate for at in found.scales] == pytest.approx([0.5, 0.2], abs=0.01)
    short = estimate(probability(coin(0.5)), budget=200)
    assert (short.trials, short.is_resolved, "ran out" in repr(short)) == (200, False, True)


def test_a_time_limit():
    def slow(rng, size):
        time.sleep(1e-4 * size)
        return rng.random(size) < 0.5

    assert "time limit" in repr(decide(probability(slow).equals(0.5), seconds=0.2))


def test_an_interruption_while_shrinking_keeps_the_counterexample():
    claim, seen = Claim("claim", "A claim."), []

    @claim.check(n=st.integers(0, 10**6), points=3)
    def false(n):
        seen.append(n)
        if len(set(seen)) > 3:
            raise KeyboardInterrupt
        return probability(coin(0.5)).equals(0.5 + 0.1 * (n > 5))

    with pytest.raises(KeyboardInterrupt) as stop:
        decide(claim, seed=1)
    assert "claim::false: refuted" in stop.value.__notes__[0]


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: decide(probability(coin(0.5))), "state something"),
        (lambda: decide(coin), "state something"),
        (lambda: estimate(distribution(normal())), "takes a quantity"),
        (lambda: bool(decide(probability(coin(1)).equals(1))), "three outcomes"),
        (lambda: decide(Claim("a", "A."), budget=10), "its own budget"),
    ],
)
def test_mistakes(ask, cause):
    with pytest.raises(Mistake, match=cause):
        ask()


def test_results_show_their_plots_in_a_real_kernel():
    cells = [
        CLAIMS + "from verify import decide, estimate",
        "heads = probability(lambda rng, size: rng.random(size) < 0.5)",
        "decide(heads.equals(0.5, label='<b>heads</b>'), seed=1)",
        "estimate(heads, seed=1)",
        "decide(claim, seed=1)",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbclient.execute(notebook, kernel_name="python3")
    shown = [output.data for cell in notebook.cells for output in cell.outputs]
    starts = ["supported (seed 1)", "probability: 0.", "coins: refuted"]
    for data, start in zip(shown, starts, strict=True):
        assert data["text/plain"].startswith(start)
        assert "<svg" in data["text/html"]
        assert "<b>heads" not in data["text/html"]


def test_annotations_may_name_what_only_a_type_checker_imports():
    claim = Claim("typed", "1/n tends to 0.")

    @claim.check(start=st.just(100))
    def test_limit(start: Fraction):
        def inverse(n: Fraction):
            return 1 / n

        return sequence(inverse, [start, 10 * start, 100 * start]).tends_to(0)

    assert decide(test_limit).verdict == "supported"
