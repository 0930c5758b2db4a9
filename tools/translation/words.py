"""Text in the language of the edition that is being built.

Whatever a page shows goes through `say`, and the build's own words through
`tr`. The catalogues are made by listening to `say` as each page is laid out,
so they hold exactly what the build will ask for.
"""

import contextlib
import functools
import itertools
import re
from collections.abc import Iterator
from html import escape, unescape
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.pofile import PoFileError, read_po

from ..book.notebooks import ROOT

LOCALES, SHARED = ROOT / "locales", "shared"
HAN = "[\u4e00-\u9fff]"
#: Formulas, code, tags and links' targets, which no translation may change.
FIXED = re.compile(
    r"\$[^$]+\$|(?:\{check\})?`[^`]+`|(?<=\])\([^)\s]+\)|<[a-z/!][^>]*>"
)
NUMBER = re.compile(r"(?<![A-Za-z\d])\d+(?:[.,]\d+)*(?:e[-+]?\d+)?")
_now: dict[str, Any] = {"language": "en", "page": SHARED, "heard": None}


@contextlib.contextmanager
def speaking(**changes: Any) -> Iterator[None]:
    """Set the `language`, the `page`, or a dictionary `heard` that collects
    each message with its kind."""
    before = dict(_now)
    _now.update(changes)
    try:
        yield
    finally:
        _now.update(before)


def set_language(code: str) -> None:
    _now["language"] = code


def in_english() -> bool:
    return _now["language"] == "en"


def read_catalogue(path: Path) -> Catalog:
    try:
        with path.open(encoding="utf-8-sig") as file:
            return read_po(file, abort_invalid=True)
    except (PoFileError, ValueError) as error:
        raise SystemExit(f"{path} is not a catalogue: {error}") from None


@functools.cache
def translations(language: str, page: str) -> dict[str, str]:
    """The entries that are translated and up to date."""
    path = LOCALES / language / f"{page}.po"
    entries = read_catalogue(path) if path.exists() else ()
    return {
        str(entry.id): str(entry.string)
        for entry in entries
        if entry.id and entry.string and not entry.fuzzy
    }


def say(text: str, kind: str = "") -> str:
    """The text's translation, or itself until it has one."""
    if in_english() or not re.search("[a-z]{2}", FIXED.sub("", text)):
        return text
    if _now["heard"] is not None:
        _now["heard"].setdefault(text, kind)
        return text
    own = translations(_now["language"], _now["page"])
    return own.get(text) or tr(text)


def tr(message: str, *values: object) -> str:
    """One of the build's own messages, which must be written in the call."""
    text = translations(_now["language"], SHARED).get(message, message)
    return text.format(*values) if values else text


def say_result(text: str, kind: str) -> str:
    """Numbers become placeholders, so that a new run needs no translator."""
    core, count = text.strip(), itertools.count()
    numbers = NUMBER.findall(core)
    said = say(NUMBER.sub(lambda _: f"{{{next(count)}}}", core), kind)
    filled = re.sub(r"\{(\d+)\}", lambda k: numbers[int(k[1])], said)
    return text if in_english() else text.replace(core, filled)


def say_labels(markup: str, kind: str) -> str:
    """The lettering of a drawing, or the cells of a table."""
    return re.sub(
        r"(?<=>)[^<>]*[a-z][^<>]*(?=</?(?:text|tspan|td|th)\b)",
        lambda text: escape(say_result(unescape(text[0]), kind), quote=False),
        markup,
    )
