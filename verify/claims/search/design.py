"""The order in which a region's points are tried: ends and corners, then an even spread."""

import itertools
import math
from collections.abc import Iterator, Mapping

import numpy as np
from hypothesis.strategies import SearchStrategy

from verify.claims.findings import Parameters
from verify.claims.search.backend import DECK
from verify.claims.search.pools import Pool, draw_pool
from verify.common.arrays import Floats

Row = tuple[int, ...]  # a point, as an index into each parameter's pool
EDGE_SHARE = 0.45  # of 20 points, leaves the 11 that it takes to miss no tenth of a range
END_WEIGHT = 8.0  # an end comes before a corner
ATTEMPTS = 3  # at an end or a corner that the check rejects
INWARD_STEPS = 64  # from a rejected end or corner to the points that count
TRIES_PER_POINT = 100  # enough if one point in fifty counts


class Design:
    """The distinct points of a check's strategies. `count` those that the check accepts."""

    def __init__(
        self, region: Mapping[str, SearchStrategy[object]], wanted: int, seed: int, shuffle: int
    ) -> None:
        """`seed` draws the pools, which a run's checks share, and `shuffle` chooses from them."""
        self.region, self.wanted, self._seed = region, wanted, seed
        self.pools = [draw_pool(strategy, seed, 1 + wanted // 64) for strategy in region.values()]
        self.rng = np.random.default_rng(shuffle)
        self.tried: set[Row] = set()
        self.counted: list[Row] = []
        self.rejected: list[Row] = []  # by an `assume`

    @property
    def exhausted(self) -> bool:
        """Whether every point that there is has been tried."""
        return len(self.tried) == self.size and all(pool.is_complete for pool in self.pools)

    @property
    def size(self) -> int:
        return math.prod(map(len, self.pools))

    def parameters(self, row: Row) -> Parameters:
        values = (pool.values[index] for pool, index in zip(self.pools, row, strict=True))
        return dict(zip(self.region, values, strict=True))

    def positions(self, rows: list[Row]) -> Floats:
        """Rows by coordinates, in the unit cube."""
        columns = np.asarray(rows).T
        parts = [pool.centred[column] for pool, column in zip(self.pools, columns, strict=True)]
        return np.hstack(parts)

    def __iter__(self) -> Iterator[Row]:
        if not all(self.pools):
            return
        for row in itertools.chain(self._edges(), self._borders(), self._spread(), self._rest()):
            if len(self.counted) >= self.wanted or self.exhausted:
                return
            if row not in self.tried:
                self.tried.add(row)
                yield row

    @property
    def _most_edges(self) -> int:
        return max(2, int(EDGE_SHARE * self.wanted))

    def _edges(self) -> Iterator[Row]:
        """A greedy covering array: each end of each coordinate, and each pair of two such ends."""
        ends = _block_diagonal([pool.ends for pool in self.pools])
        owner = np.repeat(range(len(ends)), [pool.ends.shape[1] for pool in self.pools])
        together = sum((each.T @ each for each in ends), np.not_equal.outer(owner, owner) * 1.0)
        missing = np.where(together > 0, 1 + (END_WEIGHT - 1) * np.eye(len(owner)), 0.0)
        rejections = np.zeros_like(missing)
        for _ in range(ATTEMPTS * self._most_edges):
            if len(self.counted) >= self._most_edges or not missing.any():
                return
            corners = [own @ missing for own in ends]
            prospects = [(c, np.vecdot(c, own)) for c, own in zip(corners, ends, strict=True)]
            candidates = [self._edge(ends, prospects) for _ in range(4)]
            row, met = max(candidates, key=lambda each: missing[each[1]].sum())
            yield row
            rejections[met] += ATTEMPTS if row in self.counted else 1
            missing[met] /= 2
            missing[rejections >= ATTEMPTS] = 0

    def _edge(
        self, ends: list[Floats], prospects: list[tuple[Floats, Floats]]
    ) -> tuple[Row, np.ndarray]:
        """A row that meets many of the missing ends and corners, and which those are.

        `prospects` has, for each value, the worth of its missing corners with each end, and that of
        the ends and corners that it meets by itself.
        """
        row, reached = [0] * len(ends), np.zeros(ends[0].shape[1])
        for place in self.rng.permutation(len(ends)):
            own, (worth, alone) = ends[place], prospects[place]
            gains = alone + worth @ (2 * reached + 1e-3)
            row[place] = int((gains + 1e-6 * self.rng.random(len(own))).argmax())
            reached += own[row[place]]
        return tuple(row), np.outer(reached, reached) > 0

    def _borders(self) -> Iterator[Row]:
        """From each rejected end or corner inwards, up to the first point that is not rejected."""
        if not self.rejected or not self.pools:
            return
        starts = self.positions(self.rejected)
        inner = self.positions(self.counted).mean(axis=0) if self.counted else 0.5
        for start in starts[: self._most_edges]:
            if len(self.counted) >= self._most_edges:
                return
            for share in np.linspace(0, 1, INWARD_STEPS + 1)[1:]:
                row = self._nearest_row(start + share * (inner - start), insist=False)
                yield row
                if row not in self.rejected:
                    break

    def _spread(self) -> Iterator[Row]:
        """The values nearest to a Latin hypercube, among those with a case not yet seen."""
        dimensions = sum(pool.positions.shape[1] for pool in self.pools)
        insist = True
        while len(self.tried) < TRIES_PER_POINT * self.wanted:
            before = len(self.tried)
            count = max(self.wanted - len(self.counted), 1) if insist else self.wanted
            for target in _latin_hypercube(self.rng, count, dimensions):
                yield self._nearest_row(target, insist)
            if len(self.tried) == self.size or (len(self.tried) == before and not insist):
                return
            insist = False

    def _nearest_row(self, target: Floats, insist: bool) -> Row:
        parts = np.split(target, np.cumsum([pool.positions.shape[1] for pool in self.pools])[:-1])
        return tuple(self._nearest(place, parts[place], insist) for place in range(len(self.pools)))

    def _nearest(self, place: int, target: Floats, insist: bool) -> int:
        pool: Pool = self.pools[place]
        if len(pool) == 1:
            return 0
        squares = (pool.positions - target) ** 2
        # Two uniform numbers are 1/6 apart in mean square, so a missing part is no advantage.
        distances = np.where(np.isnan(squares), 1 / 6, squares).sum(axis=1)
        if insist:
            unseen = ~pool.marks[[row[place] for row in self.counted]].any(axis=0)
            distances -= (len(target) + 1) * pool.marks[:, unseen].any(axis=1)
        return int(np.argmin(distances))

    def _rest(self) -> Iterator[Row]:
        """What small pools have left, and more draws if the check rejected most of them."""
        most = TRIES_PER_POINT * self.wanted
        if self.size <= most:
            decks = 1 + most // DECK
            self.pools = [draw_pool(each, self._seed, decks) for each in self.region.values()]
            rows = list(itertools.product(*(range(len(pool)) for pool in self.pools)))
            yield from (rows[index] for index in self.rng.permutation(len(rows))[: 2 * most])


def _block_diagonal(blocks: list[np.ndarray]) -> list[Floats]:
    """Each block, padded with zeros to the columns of them all."""
    stops = np.cumsum([block.shape[1] for block in blocks], dtype=int)
    return [
        np.pad(block * 1.0, ((0, 0), (stop - block.shape[1], stops[-1] - stop)))
        for block, stop in zip(blocks, stops, strict=True)
    ]


def _latin_hypercube(rng: np.random.Generator, count: int, dimensions: int) -> Floats:
    """Evenly spaced in each coordinate. Of several, the one whose points lie furthest apart."""
    ranks = rng.random((16, count, dimensions)).argsort(axis=1)
    cubes: Floats = (ranks + rng.random(dimensions)) / count
    best = 0
    if 1 < count <= 100:
        distances = ((cubes[:, :, None] - cubes[:, None]) ** 2).sum(axis=3)
        best = int(np.argmax((distances + dimensions * np.eye(count)).min(axis=(1, 2))))
    return np.asarray(cubes[best])
