"""The playground's training code, run by Deno with no page."""

import json
import subprocess

from deno import find_deno_bin

from helpers.explorers.engine.bundle import EXPLORERS


def in_deno(body, given):
    """What the body of a function of `given` returns."""
    folder = (EXPLORERS / "playground/training").as_uri()
    script = f"""
    import {{ newLearner }} from "{folder}/learner.js";
    import {{ guessing, seeded, TASKS }} from "{folder}/tasks.js";
    const result = ((given) => {{ {body} }})({json.dumps(given)});
    console.log(JSON.stringify(result));"""
    command = [find_deno_bin(), "eval", "--no-config", script]
    return json.loads(subprocess.check_output(command))


def recipes_of(values):
    """A's and B's, from the explorer's values."""
    shared = {name: values[name] for name in ("task", "length", "seed")}
    return [
        shared
        | {k: values[f"{k}_{side}"] for k in ("cell", "units", "start")}
        | {"rate": float(values[f"rate_{side}"])}
        | {"clip": float(values[f"clip_{side}"].replace("none", "0"))}
        for side in "AB"
    ]


def finish(recipes):
    """Each one's report, with its recipe, once it has stopped."""
    return in_deno(
        """return given.map((recipe) => {
          const { report, update } = newLearner(recipe);
          while (report.status === "training") update();
          return { ...recipe, ...report, weights: [...report.weights] };
        });""",
        recipes,
    )
