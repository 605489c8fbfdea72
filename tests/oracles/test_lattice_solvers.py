import pytest

from verify import noises, oracles
from verify.oracles import lattice


def answers():
    walk = oracles.RunawayWalk(noises.discrete([-1, 2], [2 / 3, 1 / 3]), 0.25, 0.5, width=12)
    asked = walk.exits_left(), walk.crosses(3), walk.stays(20), walk.stays(300)
    return [answer.value for answer in (*asked, walk.mean_exit_time())]


def test_sparse_and_dense_chains_agree(monkeypatch):
    sparse = answers()
    monkeypatch.setattr(lattice, "_NARROW", 0)
    assert answers() == pytest.approx(sparse, rel=1e-10)
