"""Build, test and run Gated Memory. Needs only Python 3.11 to 3.14."""

import argparse
import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.book.configure import configure
from tools.checks.inputs import snapshot_at

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
BOOK_ONLY, EVERYTHING = "tools/requirements-book.txt", "requirements.txt"
ONE_THREAD = {"OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
PYTEST = [
    *["-m", "pytest", "-q", "-rfEs", "--nbval", "-p", "tools.checks.plugin"],
    *["-n3", "--dist=loadgroup", "--no-loadscope-reorder"],
]
NO_TESTS = 5  # pytest's exit status
PASSED = VENV / "passed"  # the tests of a run that has not ended cleanly
CPU_INDEX = "https://download.pytorch.org/whl/cpu"
CUDA_NOTICE = """\
This downloads JupyterLab, the test tools and torch. On Linux, PyPI's torch
brings about 2.5 GB of CUDA libraries, which only an NVIDIA GPU can use.
For the CPU build (about 200 MB), press Ctrl+C, run
    python3 run.py cpu
and then give this command again."""


def python(*arguments: str, idle: int = 0, one_thread: bool = False) -> None:
    """Run the environment's Python, and stop if it fails. `idle` is an exit
    status which means only that it had nothing to do."""
    path = f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}"
    env = {**os.environ, "PATH": path, "PYTHONUTF8": "1"}
    env |= ONE_THREAD if one_thread else {}
    command = [str(BIN / "python"), *arguments]
    code = subprocess.run(command, cwd=ROOT, env=env).returncode
    if code not in (0, idle):
        sys.exit(code)


def create_environment() -> None:
    if sys.version_info[:2] < (3, 11):  # noqa: UP036
        sys.exit("The tested versions need Python 3.11 or newer.")
    if not (VENV / "created").exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        (VENV / "created").touch()


def require_torch() -> None:
    """The pinned torch has no build for some systems. Say so before pip."""
    lacking = ""
    if sys.version_info[:2] > (3, 14):
        lacking = f"Python {platform.python_version()}. Use 3.11 to 3.14"
    elif sys.platform == "darwin":
        release = int(platform.mac_ver()[0].partition(".")[0])
        if platform.machine() != "arm64" or release < 14:
            lacking = "this Mac. It needs Apple silicon, and macOS 14 or later"
    if lacking:
        sys.exit(
            f"torch {torch_version()} has no build for {lacking}. You can "
            "still build the pages, or run the notebooks in Colab."
        )


def torch_version() -> str:
    pins = (ROOT / EVERYTHING).read_text(encoding="utf-8")
    return re.findall(r"^torch==([\d.]+)", pins, re.MULTILINE)[0]


def install(requirements: str) -> None:
    """Bring .venv up to date. A stamp records each install that finished."""
    if requirements == EVERYTHING:
        require_torch()
    create_environment()
    pins = b"".join((ROOT / n).read_bytes() for n in (BOOK_ONLY, requirements))
    stamp = VENV / f"{Path(requirements).stem}.stamp"
    digest = hashlib.sha256(pins).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        print(f"Installing {requirements} into .venv ...", flush=True)
        if requirements == EVERYTHING and sys.platform == "linux":
            record = f"lib/*/site-packages/torch-{torch_version()}[+.]*"
            if not any(VENV.glob(record)):
                print(CUDA_NOTICE, flush=True)
        python("-m", "pip", "install", "--quiet", "-r", requirements)
        stamp.write_text(digest)


def cpu() -> None:
    """install the small CPU build of torch, for Linux with no NVIDIA GPU"""
    if sys.platform != "linux":
        print("Only Linux needs this. Here the usual torch brings no CUDA.")
        return
    require_torch()
    create_environment()
    # It satisfies the pin, so `install` keeps it and adds what it depends on.
    source = ["--no-deps", "--index-url", CPU_INDEX]
    python("-m", "pip", "install", *source, f"torch=={torch_version()}+cpu")
    print("The other commands will now use the CPU build of torch.")


def build(builder: str = "html", *options: str) -> None:
    """The English edition, unless `options` say otherwise."""
    for stale in () if options else (builder, ".doctrees"):
        shutil.rmtree(ROOT / "_build" / stale, ignore_errors=True)
    # Its closing words name a folder that may then be moved. Errors remain.
    jupyter_book = "import os, sys; sys.stdout = open(os.devnull, 'w')\n"
    jupyter_book += "from jupyter_book.cli.main import main; main()"
    strictly = ["--builder", builder, "-W", "--keep-going", "-q"]
    python("-c", jupyter_book, "build", ".", *strictly, *options)


def build_both() -> None:
    """The same sources are built twice, side by side."""
    scratch = ROOT / "_build/zh"
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    english = (ROOT / "_config.yml").read_text(encoding="utf-8")
    config = scratch / "_config.yml"
    config.write_text(
        english.replace("language: en", "language: zh_CN"), "utf-8"
    )
    with ThreadPoolExecutor(1) as beside:
        options = [f"--config={config}", f"--path-output={scratch}"]
        chinese = beside.submit(build, "html", *options)
        build()
        chinese.result()
    (scratch / "_build/html").rename(ROOT / "_build/html/zh")


def book() -> None:
    """build the HTML book, in English and in Chinese"""
    install(BOOK_ONLY)
    print("Building the pages, which takes about a minute ...", flush=True)
    build_both()
    print(f"Open {(ROOT / '_build/html/index.html').as_uri()}")
    print(f"In Chinese: {(ROOT / '_build/html/zh/index.html').as_uri()}")


def translate() -> None:
    """update the Chinese catalogues, and list what needs translating"""
    install(BOOK_ONLY)
    python("-m", "tools.translation.catalogues")


def pdf() -> None:
    """print the whole book, with its solutions, to _build/gated-memory.pdf"""
    install(EVERYTHING)
    build("singlehtml")
    python("-m", "tools.book.pdf")


def check_source() -> None:
    python("-m", "ruff", "check", ".")
    python("-m", "ruff", "format", "--check", ".")
    python("-m", "tools.checks.scripts")
    python("-m", "mypy")


def test(changed: str | None = None, notebooks: str = "all") -> None:
    """run every check: lint, types, build, unit tests, notebooks, browser"""
    share = re.fullmatch(r"([1-9]\d*)/([1-9]\d*)", notebooks)
    if notebooks not in ("all", "none") and not (
        share and int(share[1]) <= int(share[2])
    ):
        sys.exit(f"--notebooks takes all, none or K/N, got {notebooks!r}")
    options = {"all": ["book", "tests"], "none": ["tests"]}.get(
        notebooks, ["book", f"--share={notebooks}"]
    )
    if changed is not None:
        snapshot_at(changed)  # an unknown commit is refused before the build
        options.append(f"--since={changed}")
    install(EVERYTHING)
    if not share:
        with ThreadPoolExecutor(1) as beside:
            checked = beside.submit(check_source)
            build_both()
            checked.result()
    if not os.environ.get("CI"):
        if PASSED.exists():
            print("The last run did not finish cleanly. Going on from there.")
        PASSED.touch()
        options.append(f"--passed={PASSED}")
    skipping = changed is not None or not os.environ.get("CI")
    python(
        *PYTEST, *options, idle=NO_TESTS if skipping else 0, one_thread=True
    )
    PASSED.unlink(missing_ok=True)


def scripts() -> None:
    """format the explorers' JavaScript, check it, and bundle it"""
    install(EVERYTHING)
    python("-m", "tools.checks.scripts", "--format")
    python("-m", "tools.book.bundles")


def pictures() -> None:
    """photograph the explorers, for the notebooks, the README and the front"""
    install(EVERYTHING)
    build_both()
    python("-m", "tools.book.pictures")


def credit(exports: list[str]) -> None:
    """credit each Tatoeba sentence to its author, from Tatoeba's export"""
    install(EVERYTHING)
    paths = [str(Path(name).resolve()) for name in exports]
    python("-m", "tools.data.credits", *paths)


def lab() -> None:
    """open the notebooks in JupyterLab"""
    install(EVERYTHING)
    python("-m", "jupyterlab", "book")


def refresh(notebooks: list[str]) -> None:
    """execute notebooks (default: all) and store their outputs"""
    install(EVERYTHING)
    paths = [str(Path(name).resolve()) for name in notebooks]
    python("-m", "tools.book.refresh", *paths, one_thread=True)


def remake(notebooks: list[str], everything: bool) -> None:
    """make the notebooks' stored results again, where they are out of date"""
    install(EVERYTHING)
    paths = [str(Path(name).resolve()) for name in notebooks]
    options = ["--all"] if everything else []
    python("-m", "tools.remake", *paths, *options, one_thread=True)


def homework(
    notebooks: list[str], out: str, nbgrader: bool, language: str
) -> None:
    """write students' copies of the notebooks' exercises"""
    install(BOOK_ONLY)
    paths = [str(Path(name).resolve()) for name in notebooks]
    options = [f"--out={Path(out).resolve()}", *["--nbgrader"] * nbgrader]
    python(
        "-m",
        "tools.teaching.homework",
        *paths,
        *options,
        f"--language={language}",
    )


def mark(folder: str, out: str, seconds: float) -> None:
    """mark returned workbooks into a CSV file; this runs the students' code"""
    install(EVERYTHING)
    where = [str(Path(folder).resolve()), f"--out={Path(out).resolve()}"]
    limit = f"--seconds={seconds}"
    python("-m", "tools.teaching.marks", *where, limit, one_thread=True)


def set_address(url: str, pages: str, branch: str) -> None:
    """set the book's address, for Colab buttons and set-up cells"""
    print(f"The book now points at {configure(url, pages, branch)}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(name: str, action: object) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=action.__doc__)
        command.set_defaults(action=action)
        return command

    add("book", book)
    add("pdf", pdf)
    add("translate", translate)
    tests = add("test", test)
    tests.add_argument(
        "--changed",
        nargs="?",
        const="HEAD",
        metavar="COMMIT",
        help="run only what the difference from COMMIT (HEAD) can affect",
    )
    tests.add_argument(
        "--notebooks",
        default="all",
        metavar="SHARE",
        help="none, or K/N to run only the Kth of N shares of the notebooks",
    )
    add("lab", lab)
    add("scripts", scripts)
    add("pictures", pictures)
    add("credit", credit).add_argument("exports", nargs="+", metavar="EXPORT")
    add("cpu", cpu)
    add("refresh", refresh).add_argument("notebooks", nargs="*")
    results = add("remake", remake)
    results.add_argument("notebooks", nargs="*", metavar="NOTEBOOK")
    results.add_argument(
        "--all",
        dest="everything",
        action="store_true",
        help="also those that are up to date",
    )
    copies = add("homework", homework)
    copies.add_argument("notebooks", nargs="+", metavar="NOTEBOOK")
    copies.add_argument("--out", required=True, metavar="FOLDER")
    copies.add_argument(
        "--nbgrader",
        action="store_true",
        help="write nbgrader's source form, with solutions, tests and points",
    )
    copies.add_argument("--language", choices=["en", "zh"], default="en")
    marks = add("mark", mark)
    marks.add_argument("folder", metavar="FOLDER")
    marks.add_argument("--out", default="marks.csv", metavar="FILE")
    marks.add_argument(
        "--seconds", type=float, default=10, help="the limit for each answer"
    )
    address = add("configure", set_address)
    address.add_argument("url", metavar="GITHUB_URL")
    address.add_argument(
        "--pages", default="", metavar="URL", help="where the pages will be"
    )
    address.add_argument(
        "--branch", default="", help="where Colab will find the notebooks"
    )
    arguments = vars(parser.parse_args())
    try:
        arguments.pop("action")(**arguments)
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
