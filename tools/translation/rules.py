"""What a translation must keep of the English, and how its Chinese is set."""

import calendar
import functools
import re
from collections import Counter
from collections.abc import Iterator

from babel.messages.catalog import Message

from ..book.site.terms import glossary, used_in
from .prose import MARKDOWN
from .words import FIXED, HAN, NUMBER

_SCALES = {"million": 1e6, "billion": 1e9, "万": 1e4, "亿": 1e8}
_MONTHS = [name[:3] for name in calendar.month_name]
# In a date, Chinese writes the month in digits.
_DATED = re.compile(
    r"(?<=[\d}][ -])(M)\b|\b(M)(?= \d)|^(M)$".replace(
        "M", "|".join([*calendar.month_name[1:], *_MONTHS[1:]])
    )
)
#: Other books' names for what the glossary calls something else.
OTHER_NAMES = (
    "隐藏状态|单元状态|忘记门|复位门|递归神经网络|梯度弥散|梯度剪切|梯度截断"
)
_MARKS = "，。；：？！、"
_MISSET = {
    rf"{HAN}([,;:?!(]|\.(?!\w))|[,;?!]{HAN}": "wants full-width punctuation",
    rf"{HAN}[A-Za-z\d]|[A-Za-z\d%]{HAN}": "wants a space",
    rf"{HAN} +{HAN}|[{_MARKS}（“] [^|]| [{_MARKS}）”]": "wants no space",
    OTHER_NAMES: "is not the glossary's term",
}
_AMOUNT = re.compile(
    rf"((?:(?<![\w)])[−-])?{NUMBER.pattern})(%?)(?: ({'|'.join(_SCALES)}))?"
)


def _kept(text: str) -> Counter[str]:
    """Formulas, code, links, placeholders, numbers, bold, columns, lines."""
    prose = FIXED.sub(" ", text)
    parts = FIXED.findall(text) + re.findall(r"\{\d+\}|[|\n]", prose)
    prose = re.sub(r"\{\d+\}", "", prose)
    for digits, percent, scale in _AMOUNT.findall(prose):
        if scale:
            digits = f"{float(digits.replace(',', '')) * _SCALES[scale]:,.0f}"
        parts.append(digits + percent)
    # Beside Chinese punctuation, CommonMark may leave asterisks as they are.
    markup = MARKDOWN.renderInline(text)
    return Counter(parts + re.findall(r"<strong>|<a href|\*", markup))


def faults(english: str, chinese: str) -> list[str]:
    if chinese == english:  # data, which is quoted as it is
        return []
    dated = _DATED.sub(
        lambda month: f" {_MONTHS.index(month[0][:3])}", english
    )
    ours, theirs = _kept(dated), _kept(chinese)
    found = [f"lacks {part}" for part in ours - theirs]
    found += [f"adds {part}" for part in theirs - ours]
    prose = FIXED.sub(lambda p: "x" if p[0][0] in "$`" else "\0", chinese)
    for pattern, fault in _MISSET.items():
        if misset := re.search(pattern, prose):
            found.append(f"“{misset[0]}” {fault}")
    # A term of one word often has other senses, and is checked by the page.
    for phrase, names in _phrases():
        used = phrase.search(FIXED.sub("", english))
        if used and not any(n in chinese for n in [*names, used[0]]):
            found.append(f"“{used[0]}” is {names[0]} in the glossary")
    return found


@functools.cache
def _phrases() -> list[tuple[re.Pattern[str], list[str]]]:
    return [
        (
            re.compile(rf"(?<![\w-])(?<!\d ){term.names[0]}s?\b", re.I),
            term.chinese,
        )
        for term in glossary()
        if " " in term.names[0]
    ]


def page_faults(page: str, entries: list[Message]) -> Iterator[str]:
    """A page uses the glossary's terms, and gives the English for those that
    it teaches."""
    prose = [entry for entry in entries if not entry.auto_comments]
    english = FIXED.sub("", " ".join(str(entry.id) for entry in prose))
    chinese = re.sub(
        r"[*\[\]]", "", FIXED.sub("", " ".join(str(e.string) for e in prose))
    )
    for term in glossary():
        name, own = term.names[0], term.chinese[0]
        # In capitals, it would be part of a paper's title.
        uses = re.findall(rf"(?<![\w-])(?i:{name[0]}){name[1:]}s?\b", english)
        if not (uses and re.search(HAN, own)):
            continue
        if term.page == page and not re.search(
            rf"(?i){own}（[^）]*{name}", chinese
        ):
            yield f"this section teaches {own}, so write {own}（{name}） once"
        elif (
            len(uses) > 2
            and used_in(name, page)
            and not any(n in chinese for n in term.chinese)
        ):
            yield f"“{name}” is {own} in the glossary"
