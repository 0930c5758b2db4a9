"""Read one column of a CSV file as a series in time."""

import csv
import io
import re
from pathlib import Path
from typing import Any

import pandas as pd

from ..validation import require_one_of
from .columns import CLOCK, DATE, first, to_numbers, to_times
from .text_file import load_text

LONGEST = 200_000
_TIME_WORDS = (
    r"(?i)(date|time|year|month|day|hour|period|step)(\W?(time|stamp))?|t"
)


def load_series(
    path: str | Path,
    column: str,
    *,
    time: str | bool = True,
    gaps: str = "error",
    decimal: str | None = None,
    dayfirst: bool | None = None,
    date_format: str | None = None,
    encoding: str = "utf-8",
) -> pd.Series:
    """One column as floats, oldest first, indexed by time if there is one.

    Whatever is ambiguous raises a ValueError that names the argument to set.
    `time` names the column of times; True finds it, and False takes the rows
    in the file's order. `gaps` is "error", "keep" to mark missing steps NaN,
    or "ignore" to treat the values that exist as consecutive.
    """
    require_one_of("gaps", gaps, ("error", "keep", "ignore"))
    require_one_of("decimal", decimal, (None, ".", ","))
    require_one_of("dayfirst", dayfirst, (None, True, False))
    if not isinstance(column, str) or not column.strip():
        raise ValueError(f"column must be a column's name, got {column!r}")
    text = load_text(path, encoding)
    try:
        table, separator = _table(text, column)
        cells = table.pop(_named(table, column))
        if (
            not decimal
            and separator == ","
            and not cells.str.contains(",").any()
        ):
            decimal = "."
        values = to_numbers(cells, decimal).rename(column)
        if values.count() < 3:
            raise ValueError(
                f"it is too short: {column!r} has {values.count()} values."
            )
        if values.nunique() == 1:
            raise ValueError(f"{column!r} is constant, at {values.max():g}.")
        times = _times(table, time, dayfirst, date_format)
        return _in_order(values, times, gaps)
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{Path(path).name}: {error}") from None


def _fold(name: str) -> str:
    return " ".join(name.split()).casefold()


def _table(text: str, column: str) -> tuple[pd.DataFrame, str]:
    """The cells under the header, by line number, and their separator."""
    lines = text.rstrip().split("\n")
    if len(lines) > LONGEST:
        raise ValueError(
            f"it has {len(lines):,} lines, and the limit is {LONGEST:,}."
        )
    headers = [
        (sum(map(bool, names)) < 2, number, -len(names), separator)
        for number, line in enumerate(lines[:30])
        for separator in "\x1f,;\t|"  # the first is for a lone column
        for row in csv.reader(
            [line], delimiter=separator, skipinitialspace=True
        )
        if _fold(column) in (names := [_fold(name) for name in row])
    ]
    if not headers:
        widest = max(
            lines[:30],
            key=lambda line: len(re.findall(r"[,;\t|] ?\"?[^\W\d]", line)),
        )
        raise ValueError(
            f"no header in its first 30 lines has column={column!r}. The "
            f"likeliest header is {widest[:200]!r}."
        )
    _, start, _, separator = min(headers)
    try:
        table = pd.read_csv(
            io.StringIO("\n" * start + "\n".join(lines[start:])),
            sep=separator,
            skiprows=start,
            header=None,
            dtype=str,
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        raise ValueError(
            f"a row does not fit the header ({str(error).strip()}). Put "
            "quotes round any value that holds the separator."
        ) from None
    table = table.fillna("").apply(lambda cells: cells.str.strip())
    table.columns, table.index = (
        pd.Index(table.iloc[0]),
        table.index + start + 1,
    )
    table = table.iloc[1:]
    if table.shape[1] > 1:  # in a lone column, a blank row is a missing value
        table = table[(table != "").any(axis=1)]
    return table, separator


def _named(table: pd.DataFrame, name: str) -> str:
    alike = [each for each in table.columns if _fold(each) == _fold(name)]
    found = [each for each in alike if each == name] or alike
    if len(found) != 1:
        raise ValueError(
            f"expected one column named {name!r}, found {len(found)} among "
            f"{list(table.columns)}."
        )
    return found[0]


def _times(
    table: pd.DataFrame,
    time: str | bool,
    dayfirst: bool | None,
    form: str | None,
) -> pd.Series | None:
    """The table's timestamps or step numbers, if it has any."""
    if time is False:
        return None
    columns = [table.iloc[:, k] for k in range(table.shape[1])]

    def mostly(pattern: str) -> list[pd.Series]:
        return [
            c for c in columns if c.iloc[:50].str.match(pattern).mean() > 0.5
        ]

    if time is True:
        titled = [c for c in columns if re.fullmatch(_TIME_WORDS, str(c.name))]
        found = mostly(DATE) or titled
    else:
        found = [table[_named(table, time)]]
    if len(found) > 1:
        raise ValueError(
            f"the time could be any of {[c.name for c in found]}. Name one "
            "with time=, or pass time=False to keep the rows' order."
        )
    if not found:
        return None
    cells, clocks = found[0], mostly(f"{CLOCK}$")
    if len(clocks) == 1 and not cells.str.contains(":").any():
        cells = cells + " " + clocks[0]
    dates = cells.str.fullmatch(r"(19|20)\d\d([01]\d[0-3]\d)?").all()
    steps = pd.to_numeric(cells, errors="coerce")
    if steps.notna().all() and not (form or dates):
        return steps
    try:
        return to_times(cells, dayfirst, form)
    except ValueError as error:
        raise ValueError(
            f"{error} To read no times, pass time=False."
        ) from None


def _in_order(
    values: pd.Series, times: pd.Series | None, gaps: str
) -> pd.Series:
    settle = (
        'Pass gaps="keep" to mark gaps NaN, or gaps="ignore" to close them up.'
    )
    if gaps == "error" and values.hasnans:
        blank = values.index[values.isna()]
        raise ValueError(
            f"line {blank[0]} has a missing value ({len(blank)} in all). "
            f"{settle}"
        )
    if times is None:
        return (values.dropna() if gaps == "ignore" else values).reset_index(
            drop=True
        )
    if times.duplicated().any():
        raise ValueError(
            f"{first(times[times.duplicated()].astype(str))}, a repeated "
            "time. Keep one row for each time, name another column with "
            "time=, or pass time=False to keep the rows' order."
        )
    series = values.set_axis(pd.Index(times, name="time")).sort_index()
    if gaps == "ignore":
        return series.dropna()
    grid = _even_grid(series.index)
    if grid is None or not series.index.isin(grid).all():
        raise ValueError(
            'its times are unevenly spaced. Pass gaps="ignore" to treat the '
            "rows as consecutive."
        )
    missing = grid.difference(series.index)
    if gaps == "error" and len(missing):
        raise ValueError(
            f"there is a gap at {missing[0]} (missing steps: {len(missing)}). "
            f"{settle}"
        )
    return series.reindex(grid).rename_axis("time")


def _even_grid(times: Any) -> pd.Index | None:
    """Every step from the first time to the last, at the commonest spacing."""
    step = pd.Series(times).diff().mode().min()
    if not isinstance(times, pd.DatetimeIndex):
        steps = pd.Index((times - times[0]) / step).to_series()
        whole = steps.round().astype(int)
        if (steps - whole).abs().max() > 1e-3 or whole.max() > LONGEST:
            return None
        absent = pd.RangeIndex(whole.max()).difference(pd.Index(whole))
        return times.union(times[0] + absent * step) if len(absent) else times
    if pd.DatetimeIndex(times, freq="infer").freq:
        return times
    if step >= pd.Timedelta(days=28):
        months = round(step.days / 30.4)
        ends = times.is_month_end.all()
        step = (
            pd.offsets.MonthEnd(months)
            if ends
            else pd.DateOffset(months=months)
        )
    elif (times[-1] - times[0]) / step > LONGEST:
        return None
    return pd.date_range(times[0], times[-1], freq=step)
