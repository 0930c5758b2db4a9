"""Which files each test depends on. Standard library only.

A test need not run if it has passed on the same files. That is how a run goes
on after an interruption, and `--changed` takes a commit to have passed.
"""

import hashlib
import os
import re
import subprocess
from collections.abc import Iterable
from functools import cache
from pathlib import Path, PurePosixPath

from ..book.notebooks import ROOT

#: Each file's path, and the name that git gives to its contents.
Snapshot = dict[str, str]

TESTED = re.compile(
    r"(?!(.*/)?(__pycache__|\.ipynb_checkpoints)/)"
    r"(book/.*\.(ipynb|md|svg|css|js)|(helpers|locales|tools|tests|\.github)/.*"
    r"|(README|CHANGELOG)\.md|[^/]*\.(py|yml|toml|txt|json))"
)
SETTINGS = ("BOOK_SEED", "BOOK_DEVICE", "BOOK_HTML", "BOOK_OTHER_BROWSER")


def snapshot() -> Snapshot:
    folders = ("book", "helpers", "locales", "tools", "tests", ".github")
    files = {}
    for pattern in ("*", *(f"{folder}/**/*" for folder in folders)):
        for path in filter(Path.is_file, ROOT.glob(pattern)):
            if TESTED.fullmatch(name := path.relative_to(ROOT).as_posix()):
                contents = path.read_bytes()
                blob = b"blob %d\0%b" % (len(contents), contents)
                files[name] = hashlib.sha1(blob).hexdigest()
    return files


def snapshot_at(commit: str) -> Snapshot:
    command = ["git", "ls-tree", "-rz", "--end-of-options", commit]
    done = subprocess.run(
        command, cwd=ROOT, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        reason = done.stderr.partition("\n")[0]
        raise SystemExit(f"Cannot compare with {commit!r}. Git says: {reason}")
    entries = re.findall(r"blob (\w+)\t([^\0]*)", done.stdout)
    return {name: blob for blob, name in entries if TESTED.fullmatch(name)}


@cache
def explorers_by_page() -> dict[str, set[str]]:
    """Every page of the book, with the names of the explorers on it."""
    paths = [*ROOT.glob("book/**/*.ipynb"), *ROOT.glob("book/**/*.md")]
    return {
        path.relative_to(ROOT / "book").with_suffix("").as_posix(): set(
            re.findall(r'data-explorer=\\"([\w-]+)', path.read_text("utf-8"))
        )
        for path in paths
    }


@cache
def subjects() -> set[str]:
    """The pages and the explorers."""
    return set(explorers_by_page()).union(*explorers_by_page().values())


@cache
def owner(name: str) -> str:
    """The page, explorer or test module that alone this file belongs to, or
    else "", for a file on which anything may depend."""
    path = PurePosixPath(name)
    if path.parts[0] == "book" and path.suffix in (".ipynb", ".md"):
        return name.removeprefix("book/").removesuffix(path.suffix)
    if path.suffix == ".po" and path.stem != "shared":
        return name.removeprefix("locales/zh/").removesuffix(".po")
    if name in ("README.md", "CHANGELOG.md"):
        return name
    if path.match("helpers/explorers/*/*"):
        explorer = path.stem.replace("_", "-")
        return explorer if explorer in subjects() else ""
    if path.name.startswith("test_") and path.parent.name != "chapters":
        return name  # those in chapters/ are also the explorers' references
    return ""


def named_in(source: str) -> set[str]:
    """The pages and explorers that a test module may read: those whose names
    it holds, or all of them if it goes through the book."""
    named = set(re.findall(r"(?:README|CHANGELOG)\.md", source))
    if re.search(r"all_notebooks\(|\b(SPECS|PAGES)\b", source):
        return named | subjects()
    text = source.replace("_", "-")
    if "workbook" in text.lower():
        named |= {each for each in subjects() if "workbook" in each}
    return named | {s for s in subjects() if s.rpartition("/")[2] in text}


def with_related(about: Iterable[str]) -> frozenset[str]:
    """A page goes with its explorers, and an explorer with its pages."""
    about = set(about)
    for page, shown in explorers_by_page().items():
        if about & {page, *shown}:
            about |= {page, *shown}
    return frozenset(about)


def fingerprint(files: Snapshot, owners: frozenset[str], test: bool) -> str:
    """A digest of the shared files and those of `owners`. A notebook, which
    is not a `test`, reads nothing from tools/ or tests/."""
    inputs = [
        (name, blob)
        for name, blob in sorted(files.items())
        if owner(name) in {"", *owners}
        and (
            test
            or not re.match(
                r"locales/|(tools|tests|\.github)/.*\.(py|yml)", name
            )
        )
    ]
    settings = [os.environ.get(name) for name in SETTINGS]
    return hashlib.sha1(repr((inputs, settings)).encode()).hexdigest()
