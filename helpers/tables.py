"""Results as tables."""

from collections.abc import Callable, Iterable

import pandas as pd


class Table(str):
    _repr_html_: Callable[[], str]
    __repr__ = str.__str__


def table(headings: list, rows: Iterable[Iterable]) -> Table:
    """A real table when displayed, and aligned text when printed."""
    entries = pd.DataFrame([[*map(str, row)] for row in rows], None, headings)
    made = Table(entries.to_string(index=False))
    made._repr_html_ = lambda: entries.to_html(index=False, border=0)
    return made
