"""Real JupyterLab in a headless browser, for testing the widgets."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import sync_playwright

_BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


def find_browser() -> str | None:
    """The path of Chromium or one of its relatives."""
    return next(filter(None, map(shutil.which, _BROWSERS)), None)


def _port(home: Path, lab: subprocess.Popen[bytes]) -> int:
    while not (found := [file for file in home.glob("jpserver-*.json") if file.stat().st_size]):
        if lab.poll() is not None:
            raise RuntimeError("JupyterLab did not start")
        time.sleep(0.2)
    return json.loads(found[0].read_bytes())["port"]


@contextmanager
def notebook_page(cells: list[str], folder: Path) -> Iterator[Any]:
    """Yield a Playwright page on which a notebook of `cells`, kept in `folder`, is running."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / "widgets.ipynb")
    token = secrets.token_hex()
    options = ["--no-browser", "--allow-root", "--expose-app-in-browser", "--ip=127.0.0.1", "--port=0"]
    options += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, sync_playwright() as playwright:
        private = dict.fromkeys(("JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTERLAB_WORKSPACES_DIR"), home)
        environment = os.environ | private | {"JUPYTER_TOKEN": token}
        command = [sys.executable, "-m", "jupyterlab", *options]
        with subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL) as lab:
            try:
                browser = playwright.chromium.launch(executable_path=find_browser())
                page = browser.new_page(viewport={"width": 1400, "height": 3400})
                page.set_default_timeout(180_000)
                page.goto(f"http://127.0.0.1:{_port(Path(home), lab)}/lab/tree/widgets.ipynb?token={token}")
                kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
                page.wait_for_function(f"{kernel}?.connectionStatus === 'connected' && {kernel}.status === 'idle'")
                page.evaluate("() => { window.jupyterapp.commands.execute('notebook:run-all-cells') }")
                yield page
            finally:
                lab.terminate()
