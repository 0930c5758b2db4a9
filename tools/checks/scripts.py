"""Lint and type-check the book's JavaScript, and check its format, with Deno.

Every script is checked, except those that were in the first release.
With --format, the scripts are formatted first.
"""

import subprocess
import sys

from deno import find_deno_bin

from ..book.notebooks import ROOT

FIRST_RELEASE = """ablations cell-size cell-state cliff directions fading-word
forecast forget-gate generator gradient-decay gradient-flow gru-cell input-gate
inside layer-norm lstm-cell output-gate padding peephole rate reset-gate
sentiment spans tagger trace trained-adder trained-counter
update-gate window zoneout activity bench chart lesson plumbing schematics
strips text tokens dom loader shell maths network""".split()


def main() -> None:
    new = sorted(
        path
        for folder in ("book", "helpers", "tools")
        for path in (ROOT / folder).rglob("*.js")
        if path.stem not in FIRST_RELEASE and path.parent.name != "built"
    )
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
