"""Make helpers/explorers/built/ from the explorers' sources.

The results are committed, so that a reader's install needs no Deno.
"""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from deno import find_deno_bin
from wasmtime import wat2wasm

from .notebooks import ROOT

EXPLORERS = ROOT / "helpers/explorers"
BUILT = EXPLORERS / "built"


def entry_points() -> list[Path]:
    """Each explorer's script, and any worker's."""
    return sorted(p for p in EXPLORERS.glob("*/*.js") if p.parent != BUILT)


def assemble() -> dict[Path, str]:
    """The bytes of each WebAssembly program as a JSON list beside it."""
    return {
        source.with_suffix(".json"): json.dumps(
            list(wat2wasm(source.read_text(encoding="utf-8")))
        )
        for source in EXPLORERS.rglob("*.wat")
    }


def join_modules(entries: list[Path], folder: Path) -> list[Path]:
    """Bundle each script with all that it imports, somewhere in `folder`."""
    options = ["--quiet", "--minify", "--format=cjs", "--platform=browser"]
    command = [find_deno_bin(), "bundle", *options, f"--outdir={folder}"]
    subprocess.run([*command, *map(str, entries)], cwd=ROOT, check=True)
    return sorted(folder.rglob("*.js"))


def main() -> None:
    for path, program in assemble().items():
        path.write_bytes(program.encode())
    with tempfile.TemporaryDirectory() as folder:
        scripts = join_modules(entry_points(), Path(folder))
        for stale in BUILT.glob("*.js"):
            stale.unlink()
        for script in scripts:
            shutil.copyfile(script, BUILT / script.name)


if __name__ == "__main__":
    main()
