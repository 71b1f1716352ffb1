"""Run copies of the chapters, and write them as linked HTML pages that work offline."""

import argparse
import base64
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from carnd_nb.core.files import data_dir, staged
from carnd_nb.core.pictures import encode, read_reduced
from tools import ROOT
from tools.pages import write_pages

OUT = ROOT / "_report"


def execute(path: Path, folder: Path, environment: dict[str, str]) -> nbformat.NotebookNode:
    """The notebook at `path`, run in `folder`, with nothing in it that depends on the machine or needs a kernel."""
    start, notebook = time.perf_counter(), nbformat.read(path, 4)
    metadata = dict(notebook.metadata)
    client = NotebookClient(notebook, kernel_name="python3", record_timing=False, store_widget_state=False)
    client.execute(cwd=str(folder), env=os.environ | environment, stderr=subprocess.DEVNULL)
    notebook.metadata = metadata
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        cell.execution_count = None
        for output in cell.outputs:
            data = output.get("data", {})
            data.pop("application/vnd.jupyter.widget-view+json", None)  # its picture stays
            if len(data.get("image/png", "")) > 150_000:  # photographs, which would take a notebook over 2 MB
                picture, _ = read_reduced(base64.b64decode(data.pop("image/png")), 2000)
                data["image/jpeg"] = base64.b64encode(encode(picture)).decode()
            if "execution_count" in output:
                output.execution_count = None
    print(f"{path.name}: {time.perf_counter() - start:.0f} s", flush=True)
    return notebook


def main() -> None:
    parser = argparse.ArgumentParser(prog="python run.py report", description=__doc__)
    parser.add_argument("--long", action="store_true", help="first repeat the long training on the real data (hours)")
    parser.add_argument("--refresh", action="store_true", help="use the built-in sample, and rewrite nbs/ and images/")
    arguments = parser.parse_args()

    folder = OUT / "notebooks"
    shutil.copytree(ROOT / "nbs" / "records", folder / "records", dirs_exist_ok=True)
    if arguments.long:
        records = (ROOT / "nbs" if arguments.refresh else folder) / "records"
        if subprocess.call(["carnd", "study", "signs", "driving", "sim", "--records", str(records)]):
            print("Where a study could not run, the report shows the committed record.", file=sys.stderr)

    chapters = [ROOT / "nbs" / "index.ipynb", *sorted((ROOT / "nbs").glob("[0-9]*.ipynb"))]
    with tempfile.TemporaryDirectory() as empty, ThreadPoolExecutor(2) as pool:
        environment = {"CARND_DATA": str(data_dir())}
        if arguments.refresh:
            folder, environment = ROOT / "nbs", {"CARND_DATA": empty, "CARND_IMAGES": str(ROOT / "images")}
        notebooks = dict(
            zip(chapters, pool.map(lambda path: execute(path, folder, environment), chapters), strict=True)
        )
    for path, notebook in notebooks.items():
        with staged(folder / path.name) as partial:
            partial.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    write_pages({path.stem: notebook for path, notebook in notebooks.items()}, OUT)
    print(f"The report is {(OUT / 'index.html').as_uri()}")


if __name__ == "__main__":
    main()
