"""Time every feature, and print a Markdown table. Run it while the computer is idle; it takes about 45 minutes."""

import argparse
import os
import subprocess
import tempfile
import time
from contextlib import chdir, suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType

import psutil

from benchmarks import inputs
from benchmarks.case import Case, Job, as_process
from carnd_nb.core.files import data_dir
from carnd_nb.core.machine import describe_machine

TOPICS = (
    "signs",
    "detection",
    "driving",
    "failures",
    "own_models",
    "foreign_models",
    "widgets",
)
_ROOT = Path(__file__).resolve().parent.parent


def _peak_bytes(process: psutil.Popen) -> int:
    """Wait for `process`, and return the most memory that it or a child held."""
    start = time.perf_counter()
    peak = 0
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, *(one.memory_info().rss for one in (process, *process.children())))
        time.sleep(0.01 if time.perf_counter() - start < 3 else 0.1)
    return peak


def measure(job: Job, scale: int) -> tuple[float, float]:
    """The seconds that a job takes with an empty cache, and the peak megabytes of its largest process."""
    with tempfile.TemporaryDirectory(dir=".") as cache, tempfile.TemporaryFile("w+", encoding="utf-8") as out:
        if isinstance(job, str):
            command = job.format(n=scale, new=Path(Path(cache).name, "new")).split()
        else:
            command = as_process(job, scale)
        settings = {"CARND_CACHE": cache, "PYTHONPATH": str(_ROOT), "NO_ALBUMENTATIONS_UPDATE": "1"}
        start = time.perf_counter()
        process = psutil.Popen(command, stdout=out, stderr=subprocess.STDOUT, env=os.environ | settings)
        peak = _peak_bytes(process)
        seconds = time.perf_counter() - start
        out.seek(0)
        if process.returncode:
            raise SystemExit(f"{' '.join(command)} failed:\n{out.read()}")
        return seconds if isinstance(job, str) else float(out.read().split()[-1]), peak / 1e6


def _time(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def row(case: Case, tenfold: bool) -> str:
    """One line of the table."""

    def cell(seconds: float, megabytes: float) -> str:
        return f"{_time(seconds)}, {megabytes:,.0f} MB" if case.memory else _time(seconds)

    larger = baseline = ratio = ""
    other_seconds = measure(case.baseline[1], scale=1)[0] if case.baseline else 0
    seconds, megabytes = measure(case.job, scale=1)
    if case.baseline:
        baseline = f"{case.baseline[0]}, {_time(other_seconds)}"
        ratio = f"{other_seconds / seconds:.3g}"
    if tenfold and case.tenfold:
        larger = cell(*measure(case.job if case.tenfold is True else case.tenfold, scale=10))
    return f"| {case.name} | {cell(seconds, megabytes)} | {larger} | {baseline} | {ratio} |"


def _prepare_once(module: ModuleType) -> None:
    ready = Path(f"{module.__name__}.ready")
    if hasattr(module, "prepare") and not ready.exists():
        module.prepare()
        ready.touch()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python run.py benchmark", description=__doc__)
    parser.add_argument("words", nargs="*", help="run only the cases whose name holds one of these")
    parser.add_argument("--keep", metavar="DIR", help="keep the inputs (4 GB with the real data) here for the next run")
    parser.add_argument("--usual", action="store_true", help="leave out the runs at ten times the size")
    arguments = parser.parse_args()

    os.environ["CARND_DATA"] = str(data_dir().resolve())
    machine = describe_machine()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(arguments.keep or temporary)
        folder.mkdir(exist_ok=True)
        with chdir(folder):
            _prepare_once(inputs)
            print(f"{machine.cpu}, {machine.cores} cores, {machine.system}; on {inputs.sources()}.\n")
            print("| Feature | Usual size | Ten times | Baseline | Times as fast |\n|---|---|---|---|---|")
            for topic in (import_module(f"benchmarks.{name}") for name in TOPICS):
                for case in topic.CASES:
                    if not arguments.words or any(word in case.name for word in arguments.words):
                        _prepare_once(topic)
                        print(row(case, tenfold=not arguments.usual), flush=True)


main()
