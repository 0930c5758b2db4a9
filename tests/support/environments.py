"""Throwaway Pythons, which borrow this one's libraries."""

import os
import subprocess
import sysconfig
import venv
from pathlib import Path

from deno import find_deno_bin


def borrowing_python(folder, packages):
    """The path of a new Python, in which `packages` come first."""
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": folder})
    borrowed = Path(paths["purelib"], "borrowed.pth")
    borrowed.write_text(sysconfig.get_path("purelib"))
    deno = Path(find_deno_bin())
    Path(paths["scripts"], deno.name).symlink_to(deno)
    python = str(Path(paths["scripts"], "python"))
    if packages:
        subprocess.run([python, "-m", "pip", "install", *packages], check=True)
    return python
