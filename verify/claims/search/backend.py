"""A Hypothesis backend that deals each range evenly, its ends first.

Hypothesis's own crowds a range's simplest values, may miss an end in a thousand draws, and mixes in
literals from whichever modules are imported.
"""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from contextvars import ContextVar
from typing import Any

import hypothesis
from hypothesis.errors import NoSuchExample, Unsatisfiable
from hypothesis.internal.conjecture.providers import AVAILABLE_PROVIDERS, PrimitiveProvider
from hypothesis.internal.intervalsets import IntervalSet
from hypothesis.strategies import SearchStrategy

Choice = bool | int | float | str | bytes  # what strategies build their values from
DECK = 256
OPEN_RANGE = 1000  # how far the draws go on a side with no bound, at the least
FAR = 1e30  # a bound beyond this only keeps floats finite


class Dealer:
    """The choices of one run of Hypothesis: first those of `script`, then from shuffled decks."""

    def __init__(self, seed: int, script: Iterable[Choice] = ()) -> None:
        self.random = random.Random(seed)
        self.dealt: list[Choice] = []
        self._script = iter(script)
        self._decks: dict[tuple[float, float, bool], list[float]] = {}

    @property
    def has_dealt_a_whole_range(self) -> bool:
        """Whether its only deck held every whole number of a range, and is used up."""
        if len(self._decks) != 1:
            return False
        (((low, high, whole), deck),) = self._decks.items()
        return whole and high - low < DECK and not deck

    def choose(self, fresh: Callable[[], Choice]) -> Any:
        scripted = next(self._script, None)
        self.dealt.append(fresh() if scripted is None else scripted)
        return self.dealt[-1]

    def number(self, low: float, high: float, *, whole: bool) -> float:
        deck = self._decks.setdefault((low, high, whole), [])
        if not deck:
            deck.extend(self._deck(*_bounded(low, high), whole))
        return deck.pop()

    def _deck(self, low: float, high: float, whole: bool) -> list[float]:
        if whole and high - low < DECK:
            inner: list[float] = list(range(int(low) + 1, int(high)))
        else:
            shares = ((k + self.random.random()) / DECK for k in range(DECK))
            digits = 0 if whole or low == high else 4 - math.floor(math.log10(high - low))
            spaced = (_along(low, high, share, whole) for share in shares)
            inner = [min(max(round(x, digits) if digits else round(x), low), high) for x in spaced]
        self.random.shuffle(inner)
        # Twice over, since two parameters with one range share its deck.
        ends = [low, high, high, low] if len(inner) > 16 else self.random.sample([low, high], 2)
        deck = [*inner, *([0] if low < 0 < high and 0 not in inner else []), *ends]
        return deck if len(inner) > 16 else self.random.sample(deck, len(deck))


def _bounded(low: float, high: float) -> tuple[float, float]:
    if low < -FAR < high:
        low = min(0, 2 * high) - OPEN_RANGE
    return low, max(0, 2 * low) + OPEN_RANGE if high > FAR > low else high


def _along(low: float, high: float, share: float, whole: bool) -> float:
    """Evenly spaced, except that a quarter of a range of many decades is so in the logarithm."""
    least = max(low, 1) if whole and low >= 0 else low
    if not 0 < 1e2 * least < high < 1e20 * least:
        return low + share * (high - low)
    if share < 1 / 4:
        return least * math.exp(4 * share * math.log(high / least))
    return low + (4 * share - 1) / 3 * (high - low)


_dealer: ContextVar[Dealer] = ContextVar("dealer")


class _Provider(PrimitiveProvider):
    def draw_boolean(self, p: float = 0.5) -> bool:
        dealer = _dealer.get()
        return bool(dealer.choose(lambda: dealer.random.random() < p))

    def draw_integer(
        self, min_value: int | None = None, max_value: int | None = None, **_: object
    ) -> int:
        low = -math.inf if min_value is None else min_value
        high = math.inf if max_value is None else max_value
        dealer = _dealer.get()
        return int(dealer.choose(lambda: int(dealer.number(low, high, whole=True))))

    def draw_float(
        self,
        *,
        min_value: float = -math.inf,
        max_value: float = math.inf,
        allow_nan: bool = True,
        smallest_nonzero_magnitude: float,
    ) -> float:
        def fresh() -> float:
            x = float(dealer.number(min_value, max_value, whole=False))
            return x if abs(x) >= smallest_nonzero_magnitude else math.copysign(0.0, x)

        dealer = _dealer.get()
        return float(dealer.choose(fresh))

    def draw_string(
        self, intervals: IntervalSet, *, min_size: int = 0, max_size: int = 2**31
    ) -> str:
        def fresh() -> str:
            return "".join(map(chr, _some(intervals, min_size, max_size)))

        return str(_dealer.get().choose(fresh))

    def draw_bytes(self, min_size: int = 0, max_size: int = 2**31) -> bytes:
        return bytes(_dealer.get().choose(lambda: bytes(_some(range(256), min_size, max_size))))


def _some(codes: Sequence[int] | IntervalSet, fewest: int, most: int) -> list[int]:
    generator = _dealer.get().random
    size = generator.randint(fewest, min(most, fewest + 8)) if len(codes) else 0
    return [codes[generator.randrange(len(codes))] for _ in range(size)]


AVAILABLE_PROVIDERS["sgd-verify"] = _Provider


def find[T](
    strategy: SearchStrategy[T], condition: Callable[[T], bool], dealer: Dealer, examples: int
) -> T | None:
    """`hypothesis.find` on the dealer's choices, whichever of Hypothesis's profiles is loaded."""
    settings = hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        backend="sgd-verify",
        max_examples=examples,
        database=None,
        deadline=None,
        derandomize=False,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        verbosity=hypothesis.Verbosity.quiet,
    )
    token = _dealer.set(dealer)
    try:
        with suppress(NoSuchExample, Unsatisfiable):
            return hypothesis.find(strategy, condition, settings=settings, random=dealer.random)
    finally:
        _dealer.reset(token)
    return None
