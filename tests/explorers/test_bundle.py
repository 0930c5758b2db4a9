"""The bundler keeps a script's meaning, or refuses it."""

import json
import shutil
import subprocess

import pytest
from deno import find_deno_bin

from helpers.explorers.engine import bundle

USE = 'import { a } from "./other.js";\nexport const result = a;'


@pytest.fixture
def bundled(tmp_path, monkeypatch):
    shutil.copytree(bundle.SCRIPTS / "engine", tmp_path / "engine")
    (tmp_path / "figures").mkdir()
    monkeypatch.setattr(bundle, "SCRIPTS", tmp_path)

    def join(main, other):
        (tmp_path / "figures/main.js").write_text(main)
        (tmp_path / "figures/other.js").write_text(other)
        return bundle.bundle("main")

    return join


def test_the_bundle_computes_what_the_modules_do(bundled, tmp_path):
    other = """/** An import(ant) comment,
     * with one ` mark. */
    export const a = ["/* kept */", "// kept", `import ${1 + 1}`, " x "];
    // export const b = 1;
    export function b() { return /** @type {number} */ (3); }"""
    main = """import {
      a,
      b,
    } from "./other.js";
    export const c = [a, b()];"""
    script = f"""import {{ c }} from "./figures/main.js";
    console.log(JSON.stringify([c, {bundled(main, other)}.c]));"""
    (tmp_path / "both.js").write_text(script)
    command = [find_deno_bin(), "run", tmp_path / "both.js"]
    native, ours = json.loads(subprocess.check_output(command))
    assert ours == native


@pytest.mark.parametrize(
    "main, other, message",
    [
        (
            'import { a as b } from "./other.js";',
            "export const a = 1;",
            "'as'",
        ),
        ('import * as all from "./other.js";', "", "an import other"),
        ('import a from "./other.js";', "", "an import other"),
        ("import { a } from './other.js';", "", "an import other"),
        ('import "./other.js";', "", "an import other"),
        ('import { a } from "a-package";', "", "an import other"),
        ('const a = import("./other.js");', "", "an import other"),
        ("const a = import.meta.url;", "", "an import other"),
        (USE, "export default 1;", "other.js has an export other"),
        (USE, "export let a = 1;", "an export other"),
        (USE, "export async function a() {}", "an export other"),
        (USE, "const a = 1; export { a };", "an export other"),
        (USE, "export const [a] = [1];", "an export other"),
        (USE, "export const b = 1, a = 2;", r"exports only \['b'\]"),
        (USE, "export const a = `x\n  // y\nz`;", "next line"),
        (USE, 'export const a = "x\\\n  y";', "next line"),
        (USE, 'import { result } from "./main.js";', "in a circle"),
    ],
)
def test_what_it_would_get_wrong_is_refused(bundled, main, other, message):
    with pytest.raises(ValueError, match=message):
        bundled(main, other)
