"""Bring locales/zh up to date with the English, and list what is left."""

import difflib
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import generate_po

from ..book import notebooks
from ..book.notebooks import ROOT, page_name
from ..book.site.language import markdown_page
from ..book.site.pages import as_page
from ..book.slides import decks, plans
from .explorers import EXPLORERS, messages_in
from .rules import faults, page_faults
from .words import LOCALES, SHARED, read_catalogue, say_labels, speaking

FOLDER = LOCALES / "zh"
SHARED_FROM = 5  # pages
#: Each message, in the order of its page, with a word on what kind it is.
Messages = dict[str, str]
_HEADER = """\
# Model-translated from the English. docs/writing.md says how to update it.
msgid ""
msgstr ""
"Language: zh_CN\\n"
"Content-Type: text/plain; charset=utf-8\\n"

"""


def heard_on(path: Path) -> Messages:
    """What the build asks for as it makes this page and its slides."""
    heard: Messages = {}
    with speaking(language="zh", heard=heard):
        if path.suffix == ".md":
            text = markdown_page(path)
            plans.plans_in(text, [])
            for name in re.findall(r"\{figure\} (.*\.svg)", text):
                say_labels(path.with_name(name).read_text("utf-8"), "label")
            return heard
        as_page(notebooks.read(path), "")
        if any(
            "slides" in c["metadata"] for c in notebooks.read(path)["cells"]
        ):
            section = decks.read_section(path, "")
            for slide in section.slides:
                decks.set_slide(slide, section)
    return heard


def sources() -> list[Path]:
    """The files that may call `tr`."""
    scripts = [p for p in EXPLORERS.rglob("*.js") if p.parent.name != "built"]
    tools = [*ROOT.glob("tools/**/*.py"), *ROOT.glob("tools/**/*.html")]
    return sorted(scripts + tools)


def wanted() -> dict[str, Messages]:
    """What each catalogue should hold."""
    paths = sorted([*notebooks.all_notebooks(), *ROOT.glob("book/**/*.md")])
    pages = {page_name(path): heard_on(path) for path in paths}
    uses = Counter(text for page in pages.values() for text in page)
    shared: Messages = {}
    for page in pages.values():
        for text in [text for text in page if uses[text] >= SHARED_FROM]:
            # What a lone word in a figure means depends on the figure.
            if " " in text or page[text] == "heading":
                shared.setdefault(text, page.pop(text))
    contents = (ROOT / "_toc.yml").read_text(encoding="utf-8")
    shared |= dict.fromkeys(re.findall("caption: (.*)", contents), "contents")
    for path in sources():
        shared |= dict.fromkeys(messages_in(path), path.name)
    return pages | {SHARED: shared}


def stored(folder: Path = FOLDER) -> dict[str, list[Message]]:
    return {
        path.relative_to(folder).with_suffix("").as_posix(): [
            entry for entry in read_catalogue(path) if entry.id
        ]
        for path in sorted(folder.rglob("*.po"))
    }


def save(path: Path, entries: list[Message]) -> None:
    """Without Babel's own header, whose dates would change at every update."""
    catalogue = Catalog()
    for entry in entries:
        entry.flags &= {"fuzzy"}  # Babel takes "5% of" for a format
        catalogue[entry.id] = entry
    lines = generate_po(catalogue, width=0, omit_header=True)
    path.parent.mkdir(parents=True, exist_ok=True)
    notebooks.replace_text(path, (_HEADER + "".join(lines)).rstrip() + "\n")


def update(pages: dict[str, Messages], folder: Path = FOLDER) -> None:
    """An entry follows its text to another page. One whose text has changed
    keeps its translation, marked fuzzy, for the translator to mend."""
    before = stored(folder)
    anywhere = {e.id: e for page in before.values() for e in page if e.string}
    for name, messages in pages.items():
        own = {str(e.id): e for e in before.get(name, []) if e.string}
        gone = [text for text in own if text not in messages]
        entries = []
        for text, kind in messages.items():
            entry = Message(text, auto_comments=[kind] if kind else [])
            if old := own.get(text) or anywhere.get(text):
                entry.string, entry.flags = old.string, old.flags
                entry.user_comments = old.user_comments
                if text not in own and " " not in text:  # another sense?
                    entry.flags = {"fuzzy"}
                if old.fuzzy:
                    entry.auto_comments = old.auto_comments
            elif like := difflib.get_close_matches(text, gone, 1, 0.5):
                entry.string, entry.flags = own[like[0]].string, {"fuzzy"}
                entry.auto_comments = [f"The English was: {like[0]}"]
            entries.append(entry)
        save(folder / f"{name}.po", entries)
    for name in before.keys() - pages.keys():
        (folder / f"{name}.po").unlink()


def problems(messages: Messages, entries: list[Message]) -> Iterator[str]:
    held = {str(entry.id): entry for entry in entries}
    for text in {**messages, **held}:
        entry = held.get(text)
        if text not in messages:
            found = ["orphaned: the English no longer has it"]
        elif entry is None or not entry.string:
            found = ["not translated"]
        elif entry.fuzzy:
            found = ["out of date: mend it, and remove its fuzzy mark"]
        else:
            found = faults(text, str(entry.string))
        yield from (f"{fault}\n    {text[:70]}" for fault in found)


def main() -> None:
    update(pages := wanted())
    left = [
        f"locales/zh/{name}.po: {problem}"
        for name, entries in stored().items()
        for problem in [
            *problems(pages[name], entries),
            *page_faults(name, entries),
        ]
    ]
    print(*left or ["The Chinese edition is up to date."], sep="\n")
    sys.exit(bool(left))


if __name__ == "__main__":
    main()
