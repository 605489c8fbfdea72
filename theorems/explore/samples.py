"""Samples from a .npy file, or from a table of text as people and spreadsheets save it.

The first lines decide the layout, and pandas reads the rest. Nothing ambiguous is guessed.
"""

import csv
import itertools
import json
import os
import re
import warnings
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from verify.noises.noise import Floats

HEAD_LINES = 500
_NUMBER = re.compile(r"[-+]?(?:[.,]?\d[\d.,]*(?:e[-+]?\d+)?|nan|inf|infinity)", re.IGNORECASE)
_FAULT = r"#(?:N/A|[A-Z/0]+[!?])|NA$|[Nn]/[Aa]$|null$"  # a spreadsheet's word for a bad value
_REMARK = rf"\s*(?!{_FAULT})#"
# Such as 1.2x, O.5 or (3): it starts like a number, has no word in it, and is not a date.
_MISTYPED = re.compile(r"(?!.*[^\W\d]{2}|\d+([-/.])\d+\1\d)\W*(?:\d|[OolI][.,]\d)")
_MAY_BE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_SUMMARY = re.compile(r"\b(?:total|subtotal|sum|mean|average|count)\b", re.IGNORECASE)
_TYPESETTING = str.maketrans("−–", "--", " \t\u00a0\u202f\u2009\u200b\ufeff'’\x1a")


def load_samples(path: str | Path, column: str | int | None = None, decimal: str = "") -> Floats:
    """The numbers in one column, given by its name or by its position from 1.

    `decimal` is "." or ",", for a file that leaves it open.
    """
    path = Path(os.path.expanduser(path))  # noqa: PTH111  (Path's raises for "~$noise.csv")
    wanted = None if column is None else str(column)
    try:
        if decimal not in ("", ".", ","):
            _refuse(f"the decimal mark {decimal!r} must be '.' or ','")
        with path.open("rb") as file:
            start = file.read(64)
        if start.startswith(b"\x93NUMPY"):
            return _from_array(np.load(path, allow_pickle=False), wanted)
        if path.suffix == ".npz":
            _refuse("it is an archive of arrays; save the one with the samples by numpy.save")
        return _from_text(path, json.detect_encoding(start), wanted, decimal)
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror}; give the path of a file of samples") from None
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{path}: {str(error).strip()}") from None


def _refuse(problem: str) -> NoReturn:
    raise ValueError(problem)


def _from_array(array: Any, column: str | None) -> Floats:
    if array.dtype.names:
        names = list(array.dtype.names)
        array = array[names[_pick(names, list(range(len(names))), column)]]
    elif array.ndim == 2 and (column or min(array.shape) > 1):
        array = array[:, _pick([""] * array.shape[1], list(range(array.shape[1])), column)]
    if array.dtype.kind not in "iuf" or array.squeeze().ndim > 1:
        _refuse(f"it holds {array.dtype} of shape {array.shape}; save one list of real numbers")
    values: Floats = array.astype(float, copy=False).ravel()
    if (bad := np.flatnonzero(~np.isfinite(values))).size:
        _refuse(f"entry {bad[0]} is {values[bad[0]]}; remove what is not a finite number")
    return values


def _pick(names: list[str], numeric: list[int], column: str | None) -> int:
    """The index of the column that was asked for, or of the only one with numbers."""
    if column is None and len(numeric) == 1:
        return numeric[0]
    listed = ", ".join(f"{k + 1} ({names[k]!r})" if names[k] else str(k + 1) for k in numeric[:12])
    remedy = f"choose among {listed}{', ...' * (len(numeric) > 12)} with --column"
    if column is None:
        _refuse(f"it has {len(numeric)} columns of numbers; {remedy}")
    named = [k for k, name in enumerate(names) if _plain(name) == _plain(column)]
    if len(named) == 1:
        return named[0]
    if not named and column.isdecimal() and 1 <= int(column) <= len(names):
        return int(column) - 1
    _refuse(f"it has {len(named) or 'no'} columns called {column!r}; {remedy}")


def _plain(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())


def _is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell.translate(_TYPESETTING)))


@dataclass(frozen=True)
class _Table:
    """The first lines of a file, cut at `separator`; a space stands for any run of blanks."""

    separator: str
    skipped: int  # lines before the numbers: titles, comments and the header
    header: list[str]
    rows: list[list[str]]

    @classmethod
    def cut(cls, lines: list[str], separator: str) -> "_Table":
        rows = [[] if re.match(_REMARK, line) else _cells(line, separator) for line in lines]
        numeric = [k for k, row in enumerate(rows) if _is_data(row)]
        if not numeric:
            return cls(separator, 0, [], [])
        width = Counter(len(rows[k]) for k in numeric).most_common(1)[0][0]
        # A shorter row is a title if it has words, and otherwise samples with some left out.
        first = next(k for k in numeric if len(rows[k]) == width or all(map(_is_number, rows[k])))
        above = [_cells(line.lstrip("# "), separator) for line in lines[:first]]
        header = next((row for row in reversed(above) if _may_name(row, rows[first])), [])
        return cls(separator, first, header, [rows[k] for k in numeric if k >= first])

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    @property
    def names(self) -> list[str]:
        fits = self.separator != " " or len(self.header) == self.width
        return [*(self.header if fits else []), *[""] * self.width][: self.width]

    @property
    def numeric(self) -> list[int]:
        columns = itertools.zip_longest(*self.rows, fillvalue="")
        return [k for k, cells in enumerate(columns) if any(map(_is_number, cells))]


def _cells(line: str, separator: str) -> list[str]:
    line = " ".join(line.split()) if separator == " " else line
    return [c.strip() for c in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]


def _may_name(row: list[str], data: list[str]) -> bool:
    """Not a rule of dashes, nor a label whose samples are left out."""
    if len(row) == len(data):
        row = [name for name, cell in zip(row, data, strict=True) if _is_data([cell])]
    return any(map(str.isalnum, "".join(row)))


def _is_data(row: list[str]) -> bool:
    pandas_header = len(row) > 1 and row == ["", *map(str, range(len(row) - 1))]
    return any(_is_number(cell) or re.match(_FAULT, cell) for cell in row) and not pandas_header


def _from_text(path: Path, encoding: str, column: str | None, decimal: str) -> Floats:
    with path.open(encoding=encoding, errors="replace") as file:
        lines = [line.rstrip("\n") for line in itertools.islice(file, HEAD_LINES)]
    if any("\0" in line for line in lines):
        _refuse("it is not text or .npy; from a spreadsheet, save it as CSV")
    filled = [line for line in lines if re.match(r"[\s\[]*[-+−]?\.?\d", line)]
    last = [line for line in lines if line.strip()][-1:]
    if filled and filled == last and len(lines) < HEAD_LINES and column is None:
        return _from_one_line(filled[0], decimal)
    table = _layout(lines, column, decimal)
    index = _pick(table.names, table.numeric, column)
    if column is None or column.isdecimal():
        _require_true_header(table.names[index], lines[: table.skipped])
    decimal = decimal or _decimal_mark(table, index)
    cells = _read(path, encoding, table, index, decimal)
    return _numbers(cells, decimal, table.skipped + 1, "line")


def _require_true_header(name: str, above: list[str]) -> None:
    if name.isdecimal() or not _MISTYPED.match(name):  # pandas names its columns 0, 1, ...
        return
    for number, line in enumerate(above, 1):
        if name in line and not re.match(_REMARK, line):
            remedy = "mend it, or start the line with # if it is a header"
            _refuse(f"line {number} has {name[:40]!r}, which is not a number; {remedy}")


def _from_one_line(line: str, decimal: str) -> Floats:
    commas_separate = decimal != "," and ";" not in line and not ("\t" in line and "." not in line)
    cells = re.split(r"[\s;,]+" if commas_separate else r"[\s;]+", line.strip("[] \t"))
    if commas_separate and "." not in line and "," in line and re.search(r"\d\s+[-+\d]", line):
        _refuse("its commas may be decimal marks; say so with --decimal ,")
    if not commas_separate and not decimal:
        decimal = _decimal_mark(_Table(";", 0, [], [[cell] for cell in cells]), 0)
    return _numbers(pd.Series(cells), decimal or ".", 1, "entry")


def _layout(lines: list[str], column: str | None, decimal: str) -> _Table:
    """The first separator that cuts most rows of numbers; with none, there is one column."""
    single = _Table.cut(lines, ";")
    for separator in "\t;|, " if decimal != "," else "\t;| ":
        table = _Table.cut(lines, separator)
        cut = sum(len(row) > 1 for row in table.rows)
        if 2 * cut <= max(len(table.rows), len(single.rows)):
            continue
        if separator == "," and not decimal and _commas_may_be_decimal(table, lines):
            if len(table.header) == 1 or " " in lines[table.skipped].strip():
                continue
            if not table.header and column is None:
                line = f"line {table.skipped + 1}, {lines[table.skipped]!r},"
                _refuse(f"{line} may be one number or two; pass --decimal , or --column")
        return table
    if not single.rows:
        _refuse(f"there are no numbers in its first {HEAD_LINES} lines; save one sample a line")
    return single


def _commas_may_be_decimal(table: _Table, lines: list[str]) -> bool:
    words = [word for row in table.rows for word in ",".join(row).split()]
    spaced = ", " in lines[table.skipped]
    return not spaced and all(re.fullmatch(r"[-+−]?\d+(,\d+([eE][-+]?\d+)?)?", w) for w in words)


def _decimal_mark(table: _Table, index: int) -> str:
    """The last mark of a cell in which it cannot be a separator of thousands."""
    cells = [row[index].translate(_TYPESETTING) for row in table.rows if index < len(row)]
    marked = [cell for cell in cells if _is_number(cell) and re.search("[.,]", cell)]
    for cell in marked:
        mark = str(re.findall("[.,]", cell)[-1])
        if cell.count(mark) == 1 and not _MAY_BE_THOUSANDS.fullmatch(cell):
            return mark
    if marked and ("," in marked[0] or table.separator == ";"):
        _refuse(f"the mark in {marked[0]!r} may be for decimals or thousands; pass --decimal")
    return "."


def _read(path: Path, encoding: str, table: _Table, index: int, decimal: str) -> Any:
    """The column, with a row for every line, so that a bad cell can be placed."""
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            frame = pd.read_csv(
                path,
                sep=r"\s+" if table.separator == " " else table.separator,
                names=range(table.width),
                skiprows=table.skipped,
                encoding=encoding,
                encoding_errors="replace",
                compression=None,
                decimal=decimal,
                skipinitialspace=True,
                skip_blank_lines=False,
                keep_default_na=False,
                na_values=[""],
            )
    except pd.errors.ParserError as error:
        _refuse(f"{str(error).rpartition(': ')[2].strip()}; give every row the same columns")
    _require_no_totals(frame, table)
    if frame[0].dtype.kind == "O":
        return frame[index][~frame[0].astype(str).str.match(_REMARK)]
    return frame[index]


def _require_no_totals(frame: Any, table: _Table) -> None:
    if _SUMMARY.search(" ".join(table.rows[0])):
        return  # every row has such a label
    for row, cells in frame.tail(100).dropna(how="all").tail(5).iterrows():
        line = " ".join(map(str, cells))
        if (label := _SUMMARY.search(line)) and not re.match(_REMARK, line):
            _refuse(f"line {table.skipped + 1 + row} is a {label[0]!r}, not a sample; remove it")


def _numbers(cells: Any, decimal: str, first: int, unit: str) -> Floats:
    """Empty cells are skipped. Anything else must be a finite number."""
    cells = cells.dropna()
    values = cells if cells.dtype.kind in "iuf" else cells.map(lambda c: _number(c, decimal))
    if (bad := np.flatnonzero(np.isinf(values.to_numpy(float)))).size:
        place = f"{unit} {first + cells.index[bad[0]]} has {str(cells.iloc[bad[0]])[:40]!r}"
        _refuse(f"{place}, which is not a finite number with {decimal!r} for decimals; mend it")
    return np.asarray(values.dropna(), float)


def _number(cell: object, decimal: str) -> float:
    """A cell that pandas could not read: NaN if it is blank, and infinite if it is no number."""
    if isinstance(cell, int | float):
        return float(cell)
    if re.search(r"\d\s+\d{1,2}\b", str(cell)):
        return np.inf  # two numbers, for a space parts only groups of three digits
    text, grouping = str(cell).translate(_TYPESETTING), "," if decimal == "." else "."
    if re.fullmatch(rf"[-+]?[1-9]\d{{0,2}}(\{grouping}\d{{3}})+(\{decimal}\d*)?", text):
        text = text.replace(grouping, "")
    if re.fullmatch(rf"[-+]?(\d+\{decimal}?\d*|\{decimal}\d+)([eE][-+]?\d+)?", text):
        return float(text.replace(",", "."))
    return np.inf if text else np.nan
