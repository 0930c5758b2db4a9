"""Markdown in translation. A message is a heading, a paragraph, an item of a
list or a row of a table, so that sentences can be ordered afresh."""

import re

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from .words import in_english, say

#: It begins the paragraph that is to take the place of the heading above it.
TITLE = "⁋"
MARKDOWN = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin)


def say_markdown(markdown: str, keep_headings: bool = False) -> str:
    """With `keep_headings`, each translated heading follows the English one,
    from which Sphinx makes the anchor."""
    if in_english():
        return markdown
    lines, changes = markdown.split("\n"), []
    tokens = MARKDOWN.parse(markdown)
    for token, inline in zip(tokens, [*tokens[1:], *tokens[:1]]):
        start, stop = token.map or (0, 0)
        first = lines[start]
        if token.type == "heading_open":
            title = say(inline.content, "heading")
            said = f"{token.markup} {title}"
            if keep_headings:
                said = f"{first}\n\n{TITLE}{title}\n"
        elif token.type == "paragraph_open":
            opening = inline.content.partition("\n")[0]
            bullet = first[: first.index(opening)]
            said = bullet + say(re.sub(r"\s*\n\s*", " ", inline.content))
        elif token.type == "tr_open":
            said = say(first, "row of a table")
        elif token.info.startswith("{figure}"):
            said = f"{first}\n{_figure(token.content)}\n{token.markup}"
        else:
            continue
        changes.append((start, stop, said))
    for start, stop, said in reversed(changes):
        lines[start:stop] = [said]
    return "\n".join(lines)


def _figure(content: str) -> str:
    options, _, caption = content.strip().partition("\n\n")
    options = re.sub(
        "(?<=:alt: ).*", lambda alt: say(alt[0], "alternative text"), options
    )
    return f"{options}\n\n{say_markdown(caption)}"
