# @title Set-up: find or install the book's helpers
import importlib.util
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

REPOSITORY = ""
PAGES = ""


def pip_install(*arguments: str) -> None:
    pip = [sys.executable, "-m", "pip", "install", "--quiet", *arguments]
    done = subprocess.run(pip, capture_output=True, errors="replace")
    if done.returncode:
        errors = re.findall(r"(?im)^ *(?:error|fatal): (.*)", done.stderr)
        reason = errors[0] if errors else done.stderr.strip()[-200:]
        raise SystemExit(
            f"pip failed: {reason}\nPut that right, and run this cell again."
        )
    importlib.invalidate_caches()


def install_helpers() -> None:
    # A browser calls a second download "... (1).whl", which pip refuses.
    wheels = [
        ([int(n) for n in name[1].split(".")], path.stat().st_mtime, path)
        for path in Path.cwd().glob("*.whl")
        if (name := re.match(r"gated_memory-(\d+(\.\d+)*)-", path.name))
    ]
    if wheels:
        newest = max(wheels)[-1]
        proper = f"gated_memory-{newest.name.split('-')[1]}-py3-none-any.whl"
        with tempfile.TemporaryDirectory() as folder:
            shutil.copyfile(newest, Path(folder, proper))
            pip_install("--no-deps", str(Path(folder, proper)))
    elif REPOSITORY:
        pip_install("--no-deps", f"git+{REPOSITORY}")
    else:
        raise SystemExit(
            "Download the wheel from the book's page \"How to use this "
            'book".\nPut it beside this notebook and run this cell again.'
        )


def find_helpers() -> None:
    marker = "palette.json"  # tells the book's `helpers` from any other
    for folder in [Path.cwd(), *Path.cwd().parents]:
        if (folder / "helpers" / marker).exists():
            sys.path.insert(0, str(folder))
            break
    found = importlib.util.find_spec("helpers")
    if not (found and found.origin):
        install_helpers()
    elif not Path(found.origin).with_name(marker).exists():
        raise SystemExit(
            f"Another module named helpers is in the way: {found.origin}"
            "\nRename or uninstall it, then restart the kernel."
        )
    in_colab = "google.colab" in sys.modules
    needed = "anywidget ipywidgets matplotlib numpy pandas torch".split()
    if missing := [n for n in needed if not importlib.util.find_spec(n)]:
        print(f"Installing {', '.join(missing)} ...", flush=True)
        if "torch" in missing and sys.platform == "linux":
            print(
                "torch brings about 2.5 GB of CUDA. With no GPU, you can "
                "interrupt this and first run\n%pip install torch "
                "--index-url https://download.pytorch.org/whl/cpu",
                flush=True,
            )
        pip_install(*missing)
    if {"anywidget", "ipywidgets"} & {*missing} and not in_colab:
        print("To see the explorers: save, reload this tab, and run again.")
    if in_colab and PAGES:
        print(f"Colab has only this section. The others are at {PAGES}/")


find_helpers()
