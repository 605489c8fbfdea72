"""Compiled maps from 64 random bits to one value of a law, a block at a time.

The public functions have the signature `compiling.DRAW`, and may overwrite their words.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from verify.jit import carray
from verify.jit.annotations import FloatPointer, IntPointer
from verify.jit.compiling import inlined
from verify.jit.cubics import eight_cubics
from verify.jit.vectors import WIDTH, float_bits, if_below, load, store

OCTAVES = 65  # a word as a float is from 2^0 to 2^64, both included
TABLE_HEADER = 8  # the numbers before a table's cubics; see `quantiles`
COEFFICIENTS = 4  # of a cubic
MANTISSA_BITS, EXPONENT_BIAS = 52, 1023  # of a float
# Finding cubics keeps the arithmetic busy and evaluating them the memory, so one loop does both.
# The second runs this far behind, where what the first stored can be read without waiting.
LAG = 64


@dataclass(frozen=True)
class Draw:
    """What the kernel needs in order to sample a law."""

    function: Callable[..., None]
    table: NDArray[np.float64]
    extra_words: int = 0  # random words per step, beyond one per coordinate


def continuous(
    words: IntPointer, table: FloatPointer, dimension: int, count: int, out: FloatPointer
) -> None:
    """Invert the CDF. The table is that of `quantiles.tabulate`."""
    _invert_cdf(words, table, 0, 0, dimension * count, out)


def few_atoms(
    words: IntPointer, table: FloatPointer, dimension: int, count: int, out: FloatPointer
) -> None:
    """A vectorised pass for each atom. The table: a count, then (mass below it, value) for each."""
    for atom in range(int(table[0])):
        mass_below, value = table[2 * atom + 1], table[2 * atom + 2]
        least_word = np.uint64(mass_below * 2.0**64)
        for i in range(dimension * count):
            out[i] = value if words[i] >= least_word else out[i]


def many_atoms(
    words: IntPointer, table: FloatPointer, dimension: int, count: int, out: FloatPointer
) -> None:
    """Walker's alias method. The table: a count, then (threshold, value, alias) for each atom."""
    atoms = table[0]
    for i in range(dimension * count):
        out[i] = _uniform(words[i]) * atoms
    for i in range(dimension * count):
        atom = np.int64(out[i])
        fraction, threshold = out[i] - atom, table[3 * atom + 1]
        takes_alias = fraction >= threshold
        out[i] = table[3 * atom + 2 + takes_alias]


def indices(
    words: IntPointer, table: FloatPointer, dimension: int, count: int, out: FloatPointer
) -> None:
    """Whole numbers below the table's one entry."""
    size = table[0]
    for i in range(dimension * count):
        out[i] = np.floor(_uniform(words[i]) * size)


def isotropic(
    words: IntPointer, table: FloatPointer, dimension: int, count: int, out: FloatPointer
) -> None:
    """A Gaussian vector rescaled to a drawn length. The table holds those two laws in turn."""
    length = dimension * count
    _invert_cdf(words, table, 0, 0, length, out)
    _invert_cdf(words, table, table_size(table), length, count, out)
    squares = carray(words, count).view(np.float64)
    squares[:] = 0.0
    for j in range(dimension):
        for i in range(count):
            squares[i] += out[j * count + i] ** 2
    for i in range(count):
        squares[i] = out[length + i] / np.sqrt(squares[i])
    for j in range(dimension):
        for i in range(count):
            out[j * count + i] *= squares[i]


@inlined
def table_size(table: FloatPointer) -> int:
    """How many numbers there are in a continuous law's table."""
    cells_per_side = OCTAVES << int(table[1])
    return TABLE_HEADER + 2 * cells_per_side * COEFFICIENTS


@inlined
def _uniform(word: int) -> float:
    """A number in [0, 1). The word's top bits become the mantissa of a float in [1, 2)."""
    mantissa = np.uint64(word) >> np.uint64(64 - MANTISSA_BITS)
    bits = np.uint64(mantissa | np.uint64(EXPONENT_BIAS << MANTISSA_BITS))
    return float(bits.view(np.float64)) - 1.0


@inlined
def _invert_cdf(
    words: IntPointer,
    table: FloatPointer,
    origin: int,
    first: int,
    count: int,
    out: FloatPointer,
) -> None:
    """Find each word's cubic from the float bits of its tail probability; see `quantiles`."""
    split, depth = np.uint64(table[origin] * 2.0**64), np.int64(table[origin + 1])
    first_cell = EXPONENT_BIAS << depth  # the leading bits of the float 1
    left_side = origin + TABLE_HEADER - COEFFICIENTS * first_cell
    side_size = COEFFICIENTS * (OCTAVES << depth)
    for i in range(first, first + count + LAG, WIDTH):
        if i < first + count:
            word = load(words, i)
            from_its_end = if_below(word, split, word, word ^ -1)
            tail = float_bits(from_its_end | 1)  # never 0
            cell = tail >> (MANTISSA_BITS - depth)
            row = cell << 2  # times COEFFICIENTS
            store(out, i, tail)
            store(words, i, if_below(word, split, row, row + side_size))
        if i >= first + LAG:
            for part in range(0, WIDTH, 8):
                eight_cubics(table, left_side, words, out, i - LAG + part)
