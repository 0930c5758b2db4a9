"""Lint and type-check the book's JavaScript, and check its format, with Deno.

Every script is checked, except those that were in the first release.
With --format, the scripts are formatted first.
"""

import subprocess
import sys

from deno import find_deno_bin

from ..book.notebooks import ROOT

FIRST_RELEASE = {
    "figures": """ablations cell-size cell-state cliff directions fading-word
    forecast forget-gate generator gradient-decay gradient-flow gru-cell
    input-gate inside layer-norm lstm-cell output-gate padding peephole rate
    reset-gate reset-order sentiment spans tagger trace trained-adder
    trained-counter update-gate window zoneout""",
    "drawing": """activity bench chart lesson plumbing schematics strips text
    tokens""",
    "engine": "dom loader shell",
    "nets": "maths network",
}


def main() -> None:
    old = {
        ROOT / f"helpers/explorers/js/{folder}/{name}.js"
        for folder, names in FIRST_RELEASE.items()
        for name in names.split()
    }
    found = {
        path
        for folder in ("book", "helpers", "tools")
        for path in (ROOT / folder).rglob("*.js")
    }
    new = sorted(found - old)
    for path in new:
        if not path.read_bytes().startswith(b"// @ts-check"):
            sys.exit(f"{path} must begin with // @ts-check")
    fmt = ["fmt"] if "--format" in sys.argv else ["fmt", "--check"]
    for command in (fmt, ["lint"], ["check"]):
        deno = [find_deno_bin(), *command, "--quiet", *map(str, new)]
        if code := subprocess.run(deno, cwd=ROOT).returncode:
            sys.exit(code)


if __name__ == "__main__":
    main()
