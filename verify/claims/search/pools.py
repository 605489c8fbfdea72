"""Many values of one parameter, drawn by Hypothesis, and where each lies in its range."""

import functools
import json
from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np
from hypothesis import strategies
from hypothesis.errors import UnsatisfiedAssumption
from numpy.typing import NDArray
from pydantic import JsonValue

from verify.claims.parameters import as_text
from verify.claims.search.backend import DECK, Choice, Dealer, find
from verify.common.arrays import Floats

Path = tuple[str | int, ...]
DRAWS_PER_EXAMPLE = 32  # Hypothesis's overhead is per example, and it caps an example's size
CHOICES, FEWEST = 2048, 64  # large values, such as long lists, get a smaller pool
SMALL_SET = 12
ENTRIES = 8  # of a list, that count as coordinates


class Pool:
    """A coordinate is a number, a word or a length inside the value: a law's `alpha`, say."""

    def __init__(self, drawn: dict[str, list[Choice]], is_complete: bool) -> None:
        self.is_complete = is_complete  # the strategy has no other values
        self.values: list[JsonValue] = [json.loads(text) for text in drawn]
        self.choices = list(drawn.values())  # from which Hypothesis builds each value again
        columns: dict[Path, dict[int, float | str]] = defaultdict(dict)
        for index, value in enumerate(self.values):
            for path, entry in _coordinates(value, ()):
                columns[path][index] = entry
        self._columns = [column for column in columns.values() if len(set(column.values())) > 1]

    def __len__(self) -> int:
        return len(self.values)

    @functools.cached_property
    def positions(self) -> Floats:
        """Values by coordinates: the rank from 0 to 1, or NaN where a value has no such part."""
        positions = np.full((len(self), len(self._columns)), np.nan)
        for place, column in enumerate(self._columns):
            levels = _levels(column)
            ranks = {level: rank / (len(levels) - 1) for rank, level in enumerate(levels)}
            positions[list(column), place] = [ranks[entry] for entry in column.values()]
        return positions

    @functools.cached_property
    def centred(self) -> Floats:
        """The positions, with a part that a value lacks in the middle."""
        return np.where(np.isnan(self.positions), 0.5, self.positions)

    @functools.cached_property
    def marks(self) -> NDArray[np.bool_]:
        """Values by all that is worth a point: the cases, and the ends."""
        return np.hstack([self.cases, self.ends])

    @functools.cached_property
    def ends(self) -> NDArray[np.bool_]:
        """Values by ends: which lie at the bottom or the top of each ordered coordinate."""
        ordered = [
            len(levels) == 2 or not isinstance(levels[-1], str)
            for levels in map(_levels, self._columns)
        ]
        positions = self.positions[:, np.array(ordered, bool)]
        return np.hstack([positions == 0, positions == 1])

    @functools.cached_property
    def cases(self) -> NDArray[np.bool_]:
        """Values by cases worth a point each: a word, a member of a small set, and a zero."""
        cases = [
            [column.get(index) == level for index in range(len(self))]
            for column in self._columns
            for levels in [_levels(column)]
            for level in levels
            if len(levels) <= SMALL_SET or isinstance(level, str) or level == 0
        ]
        return np.array(cases, bool).reshape(len(cases), len(self)).T


@functools.lru_cache(maxsize=256)
def draw_pool(strategy: strategies.SearchStrategy[object], seed: int, decks: int = 1) -> Pool:
    """Enough draws to deal `decks` decks, or fewer once nothing new has come for a while.

    A larger pool begins with the values of a smaller one.
    """
    if hasattr(strategy, "value") and repr(strategy) == repr(strategies.just(strategy.value)):
        return Pool({as_text(strategy.value): []}, is_complete=True)  # spares a run of Hypothesis
    dealer, drawn = Dealer(seed), dict[str, list[Choice]]()
    draws = repeats = 0

    def is_complete() -> bool:
        if draws == len(dealer.dealt) and dealer.has_dealt_a_whole_range:
            return True  # each value is one choice, and each choice was made
        return repeats > (16 + 2 * len(drawn) if dealer.dealt else 0)

    def keep(draw: strategies.DrawFn) -> None:
        nonlocal draws, repeats
        start, draws = len(dealer.dealt), draws + 1
        text = as_text(draw(strategy))
        repeats = repeats + 1 if text in drawn else 0
        drawn.setdefault(text, dealer.dealt[start:])
        is_bulky = len(dealer.dealt) > decks * CHOICES and len(drawn) >= decks * FEWEST
        if is_complete() or is_bulky:
            raise _Stop

    try:
        find(_several(keep, dealer), lambda _: False, dealer, 2 + decks * DECK // DRAWS_PER_EXAMPLE)
    except _Stop as stop:
        if stop.__cause__:
            raise stop.__cause__ from None
    return Pool(drawn, is_complete())


@strategies.composite
def _several(
    draw: strategies.DrawFn, keep: Callable[[strategies.DrawFn], None], dealer: Dealer
) -> None:
    dealt = len(dealer.dealt)
    draw(strategies.booleans())
    if len(dealer.dealt) == dealt:  # Hypothesis makes its simplest example by itself
        return
    dealer.dealt.pop()
    try:
        for _ in range(DRAWS_PER_EXAMPLE):
            keep(draw)
    except UnsatisfiedAssumption:
        raise
    except Exception as error:
        raise _Stop from error


class _Stop(BaseException):
    """Ends Hypothesis's run, which would take an Exception for a failing example."""


def _levels(column: dict[int, float | str]) -> list[float | str]:
    return sorted(set(column.values()), key=lambda entry: (isinstance(entry, str), entry))


def _coordinates(value: JsonValue, path: Path) -> Iterator[tuple[Path, float | str]]:
    if isinstance(value, dict):
        # A word such as a law's family says what the numbers beside it mean.
        words = tuple(entry for entry in value.values() if isinstance(entry, str))
        for name, entry in value.items():
            yield from _coordinates(entry, (*path, name, *words * (not isinstance(entry, str))))
    elif isinstance(value, list):
        yield (*path, "length"), len(value)
        for index, entry in enumerate(value[:ENTRIES]):
            yield from _coordinates(entry, (*path, index))
    else:
        yield path, "None" if value is None else value
