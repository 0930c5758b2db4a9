"""Turn a column of a spreadsheet's cells into numbers, or into times.

A column is a Series of stripped strings, indexed by line number.
"""

import pandas as pd

MISSING = ["", "-", "na", "n/a", "#n/a", "nan", "null", "none"]
CLOCK = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm])?"
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_YEAR_FIRST = r"\d{4}[-/.]\d\d?[-/.]\d|\d{4}[-/]\d\d?$|\d{4}-?Q\d$"
_YEAR_LAST = r"^(\d\d?)[-/.](\d\d?)[-/.]\d\d"
_NAMED = rf"(?=.*\d).*\b{_MONTH}\b"
DATE = rf"{_YEAR_FIRST}|\d\d?[-/.]\d\d?[-/.]\d\d|\d\d?/\d{{4}}$|{_NAMED}"


def first(cells: pd.Series) -> str:
    return f"line {cells.index[0]} has {cells.iloc[0][:40]!r}"


def to_numbers(cells: pd.Series, decimal: str | None) -> pd.Series:
    """Floats, with NaN for missing cells. Thousands may be grouped."""
    present = cells[~cells.str.lower().isin(MISSING)].str.replace("−", "-")
    readings, misfits = [], []
    for point in decimal or ".,":
        group = rf"[{'.' if point == ',' else ','}\s\xa0\u202f'’]"
        whole = rf"[1-9]\d{{0,2}}(?:{group}\d{{3}})+|\d*"
        number = rf"[-+]?(?=.?\d)(?:{whole})(?:[{point}]\d*)?(?:[eE][-+]?\d+)?"
        misfits.append(present[~present.str.fullmatch(number)])
        if misfits[-1].empty:
            bare = present.str.replace(group, "", regex=True)
            readings.append(bare.str.replace(point, ".").astype(float))
    if not readings:
        raise ValueError(
            f"{first(min(misfits, key=len))}, which is not a number like the "
            'others. Remove any units or notes, or set decimal= to "." or '
            '",".'
        )
    differ = present[readings[0] != readings[-1]]
    if not differ.empty:
        raise ValueError(
            f"{first(differ)}, which could be a decimal or thousands. Pass "
            'decimal="." or decimal=",".'
        )
    if (huge := readings[0].abs() == float("inf")).any():
        raise ValueError(f"{first(present[huge])}, which is too large.")
    return readings[0].reindex(cells.index)


def to_times(
    cells: pd.Series, dayfirst: bool | None, date_format: str | None
) -> pd.Series:
    """Timestamps. Those that carry a time zone are converted to UTC."""
    zoned = cells.str.contains(rf"{CLOCK} ?(?:Z|UTC|[-+]\d\d:?(?:\d\d)?)$")
    advice = (
        'Fix or remove that line, or pass date_format=, such as "%d.%m.%Y".'
    )
    if zoned.any() and not zoned.all():
        raise ValueError(
            f"{first(cells[~zoned])}, with no time zone. {advice}"
        )
    if date_format is None and cells.str.match(_YEAR_LAST).any():
        dayfirst = _day_comes_first(cells, dayfirst, advice)
    else:
        dayfirst = False
    times = pd.to_datetime(
        cells,
        format=date_format or "mixed",
        dayfirst=dayfirst,
        utc=bool(zoned.any()),
        errors="coerce",
    )
    # Without a year, pandas would supply one.
    whole = cells.str.contains(
        rf"\d{{4}}|{_YEAR_LAST.replace('(', '(?:')}|\d\W{_MONTH}\W\d"
    )
    wrong = times.isna() if date_format else times.isna() | ~whole
    if wrong.any():
        raise ValueError(
            f"{first(cells[wrong])}, which is not a whole date. {advice}"
        )
    return times


def _day_comes_first(cells: pd.Series, told: bool | None, advice: str) -> bool:
    parts = cells.str.extract(_YEAR_LAST).astype(float)
    if (unlike := parts[0].isna()).any():
        raise ValueError(
            f"{first(cells[unlike])}, unlike the other dates. {advice}"
        )
    orders = [True, False] if told is None else [told]
    possible = [order for order in orders if parts[int(order)].max() <= 12]
    if not possible:
        raise ValueError(
            f"{first(cells[parts[int(orders[0])] > 12])}, which does not fit "
            "the order of day and month. Check dayfirst=, and that all the "
            "dates are written alike."
        )
    either = cells[parts[0] != parts[1]]
    if len(possible) == 2 and not either.empty:
        raise ValueError(
            f"{first(either)}, which is ambiguous: the day or the month could "
            "come first. Pass dayfirst=True or dayfirst=False."
        )
    return possible[0]
