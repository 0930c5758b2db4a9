"""A real JupyterLab, with a live kernel, in a browser."""

import contextlib
import json
import os
import secrets
import subprocess
import sys
import time
from pathlib import Path

from tools.book.notebooks import ROOT

SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false"},
}
OPTIONS = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--expose-app-in-browser",
    "--LabApp.extension_manager=readonly",
]
EXECUTE = """async (code) => {
  const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
  const request = kernel.requestExecute({ code, store_history: false });
  let text = "";
  request.onIOPub = ({ content }) => (text += content.text ?? "");
  return { ...(await request.done).content, text };
}"""


@contextlib.contextmanager
def server(python, folder):
    """Yields the address of a file in `folder`, with {} for its name."""
    for name, values in SETTINGS.items():
        path = folder / f"settings/@jupyterlab/{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(values))
    env = os.environ | {
        "PATH": f"{Path(python).parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(ROOT),
        "JUPYTER_TOKEN": secrets.token_hex(),
        "JUPYTER_CONFIG_DIR": str(folder / "config"),
        "JUPYTER_DATA_DIR": str(folder / "data"),
        "JUPYTER_RUNTIME_DIR": str(folder),
        "JUPYTERLAB_DIR": str(Path(sys.prefix, "share/jupyter/lab")),
        "JUPYTERLAB_SETTINGS_DIR": str(folder / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(folder / "workspaces"),
    }
    command = [python, "-m", "jupyterlab", *OPTIONS]
    with subprocess.Popen(command, cwd=folder, env=env) as process:
        try:
            deadline = time.monotonic() + 120
            while not list(folder.glob("jpserver-*.html")):
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.2)
            info = json.loads(next(folder.glob("jpserver-*.json")).read_text())
            yield f"{info['url']}lab/tree/{{}}?token={info['token']}"
        finally:
            process.terminate()


class Lab:
    """One notebook, open in a tab."""

    def __init__(self, browser, address):
        self.page = browser.new_page(viewport={"width": 1400, "height": 1100})
        self.page.set_default_timeout(120_000)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.goto(address)
        self.page.get_by_text("| Idle").wait_for()

    def command(self, name, **arguments):
        run = "([n, a]) => jupyterapp.commands.execute(n, a).then(() => 0)"
        self.page.evaluate(run, [name, arguments])

    def run_cell(self, source):
        """Put `source` in the notebook's first cell, and run that."""
        self.page.evaluate(
            """(source) => jupyterapp.shell.currentWidget.content.widgets[0]
                .model.sharedModel.setSource(source)""",
            source,
        )
        self.command("notebook:run-all-cells")

    def execute(self, code):
        """Run code in the notebook's kernel, and return what it printed."""
        reply = self.page.evaluate(EXECUTE, code)
        assert reply["status"] == "ok", reply
        return reply["text"]

    def value_of(self, expression):
        code = f"import json; print(json.dumps({expression}))"
        return json.loads(self.execute(code))
