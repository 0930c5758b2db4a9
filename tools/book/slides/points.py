"""Pick out the points that a section makes: one for each slide."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..notebooks import Json, is_setup, source_of
from ..site.stored_outputs import explorer_in

MOST_WORDS, MOST_LINES = 45, 22
_LEANS_BACK = re.compile(r"(It|Its|They|Their|This|That|These|So|But|And)\b")
_POINTS_AT_CODE = re.compile(r"Here is|Below|this (one|cell)|these lines")
LAST = ("## Exercises", "## Sources", "## Solutions")
_SENTENCE_END = re.compile(r"(?<=[.?!])(?:\*\*?)?\s+(?=[A-Z$`*\[(])")


@dataclass
class Point:
    """`kind` says what `body` is: "title", "text", "code" and "maths" are
    Markdown, "table" is HTML, and "image" and "explorer" are
    outputs."""

    heading: str
    kind: str
    body: str | Json
    before: str = ""
    after: str = ""


def sentences(paragraph: str) -> list[str]:
    text = " ".join(paragraph.split())
    ends = [0, *(m.end() for m in _SENTENCE_END.finditer(text)), len(text)]
    return [text[a:b].strip() for a, b in zip(ends, ends[1:])]


def brief(paragraph: str, from_end: bool = False) -> str:
    """As many whole sentences as suit a slide, and at least one. One that
    begins with a word such as "It" brings the one before it."""
    order = -1 if from_end else 1
    first, *rest = sentences(paragraph)[::order]
    kept = [first]
    for sentence in rest:
        full = len(" ".join([*kept, sentence]).split()) > MOST_WORDS
        if full and not (from_end and _LEANS_BACK.match(kept[-1])):
            break
        kept.append(sentence)
    return " ".join(kept[::order])


def blocks(cells: list[Json]) -> Iterator[tuple[str, str | Json]]:
    """What stands in a section before its exercises, each with its kind."""
    for cell in cells:
        if cell["cell_type"] == "markdown":
            for block in re.split(r"\n\s*\n", source_of(cell).strip()):
                if block.startswith(LAST):
                    return
                kinds = {"#": "heading", "$$": "maths", "|": "text"}
                kinds |= {"- ": "text", "1. ": "text", "`" * 3: "other"}
                starts = (kinds[k] for k in kinds if block.startswith(k))
                yield next(starts, "prose"), block
        elif not is_setup(cell):
            source, tags = source_of(cell), cell["metadata"].get("tags", [])
            folded = {"hide-input", "remove-input"} & {*tags}
            if not folded and "show_source" not in source:
                yield "code", f"```python\n{source}\n```"
            yield from filter(None, map(_shown, cell["outputs"]))


def _shown(output: Json) -> tuple[str, str | Json] | None:
    data = output.get("data", {})
    markdown = "".join(data.get("text/markdown", ""))
    table = re.search(
        "(?s)<table.*</table>", "".join(data.get("text/html", ""))
    )
    if explorer_in(output):
        return "explorer", output
    if "image/svg+xml" in data:
        return "image", output
    if markdown.startswith("**Figure.**"):
        return "caption", markdown.removeprefix("**Figure.** ")
    if markdown.startswith("```python"):
        return "code", markdown
    if table:
        return "table", table[0]
    return None


def opening_point(heading: str, opening: str, code: str) -> list[Point]:
    """A heading's first words, with their code if that fits."""
    words = brief(opening)
    if 0 < code.count("\n") <= MOST_LINES + 1:
        return [Point(heading, "code", code, words)]
    if _POINTS_AT_CODE.search(words):
        return []
    return [Point(heading, "text", words)]


def points_of(cells: list[Json]) -> list[Point]:
    """Each equation, table, figure and explorer, under its heading and with
    the words that lead to it. A heading with none gets its opening words."""
    found: list[Point] = []
    heading = opening = latest = previous = code = ""
    for kind, body in [*blocks(cells), ("heading", "## ")]:
        if not isinstance(body, str):
            found.append(Point(heading, kind, body))
        elif kind == "code":
            if latest == opening and not code:
                code = body
            continue
        elif kind == "heading":
            if opening:
                found += opening_point(heading, opening, code)
            heading, latest, code = body.lstrip("# "), "", ""
            if body.startswith("# "):
                found.append(Point(heading, "title", ""))
        elif kind == "caption":
            found[-1].after = body
        elif kind == "prose":
            closes = body[0].islower() and sentences(body)[0][-1] in ".?"
            if previous == "maths" and closes:
                found[-1].after, *rest = sentences(body)
                body = " ".join(rest)
            latest = body
            if previous == "heading" and found and found[-1].kind == "title":
                if found[-1].heading == heading:
                    found[-1].body, previous = brief(body), kind
                    continue
        elif kind == "maths" and latest.startswith("and "):
            found[-1].body = f"{found[-1].body}\n\n{latest}\n\n{body}"
        elif kind != "other":
            before = brief(latest, from_end=True) if latest else ""
            found.append(Point(heading, kind, body, before))
        if kind != "prose":
            opening, latest = "", "" if kind != "other" else latest
        elif previous == "heading":
            opening = latest
        previous = kind
    return found
