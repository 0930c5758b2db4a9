"""Push the built book's notebooks to a branch from which Colab opens them.

    python3 -m tools.book.colab_branch BRANCH

The branch also keeps the wheel of every version that has been published, and
they are copied into the built book, where older notebooks look for them.
Standard library only.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from . import notebooks
from .notebooks import ROOT, Json, source_of

SITE = ROOT / "_build/html"
AUTHOR = ["-c", "user.name=Publish", "-c", "user.email=noreply@github.com"]


def for_colab(notebook: Json) -> Json:
    """Colab follows a link to a cell's id, and not to an anchor."""
    homes = {}
    for cell in notebook["cells"]:
        cell["metadata"]["id"] = cell["id"]
        for anchor in re.findall(r'<a id="([^"]+)"', source_of(cell)):
            homes[anchor] = cell["id"]
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = re.sub(
                r'<a href="#([^"]+)">([^<]*)</a>',
                lambda link: f"[{link[2]}](#scrollTo={homes[link[1]]})",
                source_of(cell),
            ).splitlines(keepends=True)
    return notebook


def git(*arguments: str, **variables: str) -> bytes:
    env = os.environ | variables
    return subprocess.check_output(["git", *arguments], cwd=ROOT, env=env)


def restore_wheels(commit: str) -> None:
    for name in git("ls-tree", "--name-only", commit).decode().splitlines():
        wheel = SITE / "_static" / name
        if name.endswith(".whl") and not wheel.exists():
            wheel.write_bytes(git("cat-file", "blob", f"{commit}:{name}"))


def write_tree(scratch: Path) -> str:
    """Store the notebooks and the wheels in git, and leave its index alone."""
    files = scratch / "files"
    for edition in ("", "zh"):
        sources = SITE / edition / "_sources"
        for path in sources.rglob("*.ipynb"):
            copy = files / edition / path.relative_to(sources)
            copy.parent.mkdir(parents=True, exist_ok=True)
            notebooks.write(copy, for_colab(notebooks.read(path)))
    for wheel in SITE.glob("_static/*.whl"):
        shutil.copy(wheel, files)
    index = str(scratch / "index")
    git(f"--work-tree={files}", "add", "--all", GIT_INDEX_FILE=index)
    return git("write-tree", GIT_INDEX_FILE=index).decode().strip()


def main(branch: str) -> None:
    if not any(SITE.glob("_static/*.whl")):
        sys.exit("Build the book first: python3 run.py book")
    reference, parent = f"refs/heads/{branch}", []
    if git("ls-remote", "origin", reference):
        git("fetch", "--quiet", "origin", reference)
        if git("ls-tree", "FETCH_HEAD", "run.py"):
            sys.exit(f"{branch} holds the book's source. Name another branch.")
        restore_wheels("FETCH_HEAD")
        parent = ["-p", "FETCH_HEAD"]
    with tempfile.TemporaryDirectory() as scratch:
        tree = write_tree(Path(scratch))
    message = f"Publish {git('rev-parse', '--short', 'HEAD').decode()}"
    commit = git(*AUTHOR, "commit-tree", tree, *parent, "-m", message)
    git("push", "--quiet", "origin", f"{commit.decode().strip()}:{reference}")


if __name__ == "__main__":
    main(*sys.argv[1:])
