"""Lint and type-check the book's JavaScript, with Deno from its wheel.

A script is checked if it begins with `// @ts-check`. All must, except those
that were in the first release.
"""

import subprocess
import sys

from deno import find_deno_bin

from .notebooks import ROOT

FIRST_RELEASE = """ablations cell-size cell-state cliff directions fading-word
forecast forget-gate generator gradient-decay gradient-flow gru-cell input-gate
inside layer-norm lstm-cell output-gate padding peephole rate reset-gate
reset-order sentiment spans tagger trace trained-adder trained-counter
update-gate window zoneout lib/activity lib/bench lib/chart lib/dom lib/lesson
lib/loader lib/maths lib/network lib/plumbing lib/schematics lib/shell
lib/strips lib/text lib/tokens""".split()


def main() -> None:
    old = {ROOT / f"helpers/explorers/js/{name}.js" for name in FIRST_RELEASE}
    found = {
        path
        for folder in ("book", "helpers", "tools")
        for path in (ROOT / folder).rglob("*.js")
    }
    new = sorted(found - old)
    for path in new:
        if not path.read_bytes().startswith(b"// @ts-check"):
            sys.exit(f"{path} must begin with // @ts-check")
    for command in ("lint", "check"):
        deno = [find_deno_bin(), command, "--quiet", *map(str, new)]
        if code := subprocess.run(deno, cwd=ROOT).returncode:
            sys.exit(code)


if __name__ == "__main__":
    main()
