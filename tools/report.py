"""Run copies of the chapters and guides, and write them as linked HTML pages that work offline."""

import argparse
import base64
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath

import nbformat
from nbclient import NotebookClient

from carnd_nb.core.files import data_dir, staged
from carnd_nb.core.pictures import encode, read_reduced
from tools import ROOT
from tools.pages import write_pages

NBS = ROOT / "nbs"
OUT = ROOT / "_report"
_TEMPORARY_FOLDER = re.compile(re.escape(str(Path(tempfile.gettempdir(), "tmp"))) + r"\w+.")  # and its separator
_LARGEST_PNG = 100_000  # characters; larger ones are photographs, which as PNG would take a notebook over 2 MB


def _tidy(output: nbformat.NotebookNode) -> None:
    """Take out of `output` whatever needs a kernel or differs from run to run, and make photographs small."""
    data = output.get("data", {})
    data.pop("application/vnd.jupyter.widget-view+json", None)  # its picture stays
    if len(data.get("image/png", "")) > _LARGEST_PNG:
        picture, _ = read_reduced(base64.b64decode(data.pop("image/png")), 2000)
        data["image/jpeg"] = base64.b64encode(encode(picture)).decode()
        output.metadata["image/jpeg"] = output.metadata.pop("image/png", {})
    if "execution_count" in output:
        output.execution_count = None


def _without_noise(cell: nbformat.NotebookNode) -> None:
    """A guide imports Keras as its readers do, which prints TensorFlow's notices, and works in a temporary folder."""
    cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
    for output in cell.outputs:
        if "text/plain" in output.get("data", {}):
            output.data["text/plain"] = _TEMPORARY_FOLDER.sub("", output.data["text/plain"])
        if "text" in output:
            output.text = _TEMPORARY_FOLDER.sub("", output.text)


def execute(name: PurePosixPath, folder: Path, environment: dict[str, str]) -> nbformat.NotebookNode:
    """The notebook `name` of nbs/, run at the same place inside `folder`."""
    start = time.perf_counter()
    notebook = nbformat.read(NBS / name, as_version=4)
    metadata = dict(notebook.metadata)
    (folder / name.parent).mkdir(exist_ok=True)
    client = NotebookClient(notebook, kernel_name="python3", record_timing=False, store_widget_state=False)
    client.execute(cwd=str(folder / name.parent), env=os.environ | environment, stderr=subprocess.DEVNULL)
    notebook.metadata = metadata
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.execution_count = None
            for output in cell.outputs:
                _tidy(output)
            if name.parts[0] == "guides":
                _without_noise(cell)
    print(f"{name}: {time.perf_counter() - start:.0f} s", flush=True)
    return notebook


def main() -> None:
    parser = argparse.ArgumentParser(prog="python run.py report", description=__doc__)
    parser.add_argument("--long", action="store_true", help="first repeat the long training on the real data (hours)")
    parser.add_argument("--refresh", action="store_true", help="use the built-in sample, and rewrite nbs/ and images/")
    arguments = parser.parse_args()

    folder = NBS if arguments.refresh else OUT / "notebooks"
    if not arguments.refresh:
        shutil.copytree(NBS / "records", folder / "records", dirs_exist_ok=True)
    if arguments.long and subprocess.call(
        ["carnd", "study", "signs", "driving", "sim", "--records", folder / "records"]
    ):
        print("Where a study could not run, the report shows the committed record.", file=sys.stderr)

    files = [NBS / "index.ipynb", *sorted(NBS.glob("[0-9]*.ipynb")), *sorted(NBS.glob("guides/*.ipynb"))]
    names = [PurePosixPath(file.relative_to(NBS).as_posix()) for file in files]
    with tempfile.TemporaryDirectory() as empty, ThreadPoolExecutor(2) as pool:
        environment = {"CARND_DATA": str(data_dir().resolve())}
        if arguments.refresh:
            environment = {"CARND_DATA": empty, "CARND_IMAGES": str(ROOT / "images")}
        running = {name: pool.submit(execute, name, folder, environment) for name in names}
        notebooks = {name: future.result() for name, future in running.items()}

    for name, notebook in notebooks.items():
        with staged(folder / name) as partial:
            partial.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    write_pages(notebooks, OUT)
    print(f"The report is {(OUT / 'index.html').as_uri()}")


if __name__ == "__main__":
    main()
