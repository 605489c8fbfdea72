"""Which anchors have moved between two runs, by exact tests under one false-alarm rate."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

lazy from statsmodels.stats.multitest import multipletests  # slow to import

from verify.claims.findings import ANCHOR_LEVEL, AnchorRecord, PointRecord
from verify.claims.parameters import key
from verify.statistics.shifts import Count, fisher

FALSE_ALARM = 1e-6  # per comparison, over all its anchors


def by_place[Measured: AnchorRecord | PointRecord](
    records: Iterable[Measured],
) -> dict[tuple[object, ...], Measured]:
    """Index records by what was measured and where. Those that share a label go by order."""
    seen: Counter[tuple[str, ...]] = Counter()
    placed: dict[tuple[object, ...], Measured] = {}
    for record in records:
        place = key(record.parameters), record.label, record.quantity
        placed[*place, seen[place]] = record
        seen[place] += 1
    return placed


def paired[Measured: AnchorRecord | PointRecord](
    old: Iterable[Measured], new: Iterable[Measured]
) -> Iterator[tuple[Measured, Measured]]:
    """Pair the records that measure the same thing at the same point."""
    before = by_place(old)
    return ((before[place], now) for place, now in by_place(new).items() if place in before)


@dataclass(frozen=True)
class Pair:
    """One anchor in two runs."""

    check: str
    old: AnchorRecord
    new: AnchorRecord

    @property
    def p_value(self) -> float:
        """The p-value of the hypothesis that the anchor has not moved."""
        if self.new.quantity == "probability":
            return fisher(_count(self.old), _count(self.new))
        # Two intervals for one number are disjoint only if one of them misses it.
        lows, highs = zip(self.old.interval, self.new.interval, strict=True)
        rounding = 1e-9 * min(abs(max(lows)), abs(min(highs)))  # machines round an atom differently
        return 2 * ANCHOR_LEVEL if max(lows) - min(highs) > rounding else 1.0

    @property
    def detects(self) -> float:
        """The smallest shift that this pair finds nine times in ten."""
        return max(self.old.detects, self.new.detects)


def drifted(pairs: Sequence[Pair]) -> list[Pair]:
    """Select the anchors that moved, by Holm's method, which allows any dependence."""
    if not pairs:
        return []
    rejected = multipletests([pair.p_value for pair in pairs], FALSE_ALARM, method="holm")[0]
    return [pair for pair, moved in zip(pairs, rejected, strict=True) if moved]


def _count(anchor: AnchorRecord) -> Count:
    return Count(round(anchor.estimate * anchor.samples), anchor.samples)
