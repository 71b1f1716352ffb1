"""Time every feature, and print a Markdown table. Run it while the computer is idle; it takes about 35 minutes."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import chdir, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.inputs import prepare
from carnd_nb.core.files import data_dir
from carnd_nb.core.machine import describe_machine


class Case(NamedTuple):
    """`job` is a function in timed.py, or a command in which {n} is the scale. `baseline` is (what it is, its job)."""

    name: str
    job: str
    baseline: tuple[str, str] | None = None
    tenfold: str | bool = True  # the job at ten times the size, if that is another one


_STEER = "carnd steer train drive-{n} --out steer-{n} --overwrite"
CASES = [
    Case("`fast` signs: all epochs", "fast_epochs", ("one `vgg` epoch", "vgg_epoch"), False),
    Case("`signs train --epochs 3`", "carnd signs train signs.npz --out short --epochs 3 --overwrite", None, False),
    Case("LeNet epoch, topped up to 810 a class", "topped_up_epoch"),
    Case("A's five operations, 12,800 pictures, one core", "augment", ("Albumentations", "albumentations")),
    Case("`load_signs`, 1,000 files", "load_folders", ("Keras's folder loader", "keras_folders")),
    Case("`load_signs` again, from the cache", "load_again", ("Keras's folder loader", "keras_folders")),
    Case("`best` on 5,000 pictures, one core", "classify", ("`vgg` in the same runtime", "classify_vgg")),
    Case("`signs evaluate`", "carnd signs evaluate signs.npz", None, False),
    Case("`signs predict`, one 800x600 scene", "carnd signs predict scenes-{n}", ("a Keras script", "keras_script")),
    Case("`signs predict`, 1.2 megapixels", "carnd signs predict photo-{n}.jpg"),
    Case("`predict`, 1.2 megapixels", "photograph"),
    Case("Grad-CAM, 12 pictures", "grad_cam"),
    Case("`steer train`, JPEGs to saved model (ten times: one epoch)", _STEER, None, _STEER + " --epochs 1"),
    Case("of which waiting for input", "waiting"),
    Case("`log`, one simulated lap", "carnd log lap-{n}"),
    Case("`replay`, one simulated lap", "replay", ("Keras's `predict_on_batch`", "replay_keras")),
    Case("`steer replay --video`", "carnd steer replay lap-{n} --video replay.webm"),
    Case("`drive`: start to listening", "server_start", ("a `model.predict` server", "keras_server_start"), False),
    Case("Socket: median reply over 10,000 frames", "round_trip", ("a `model.predict` server", "keras_round_trip")),
    Case("Rendering 1,000 frames of `hills`, one core", "render"),
    Case("`sim lap --speed 30`", "carnd sim lap --speed 30 --laps {n}", ("real time", "real_time")),
    Case("Socket: a fifth of a lap in lock-step", "socket_lap"),
    Case("`sim record`, a fifth of a lap", "carnd sim record --out {new} --laps {n}/5"),
    Case("`demo`", "carnd demo", None, False),
    Case("Slider: sign augmentation", "sign_sliders", ("a matplotlib grid", "matplotlib_grid")),
    Case("Slider: driving augmentation", "driving_sliders"),
    Case("Slider: frame browser", "frame_browser"),
    Case("Cockpit: one frame", "cockpit"),
    Case("Upload box: one scene", "upload"),
    Case("The button that trains for 30 s", "try_button", None, False),
]


def measure(job: str, scale: int) -> tuple[float, float]:
    """The seconds that a job takes with an empty cache, and the peak megabytes of its largest process."""
    is_command, peak = job.startswith("carnd "), 0
    with tempfile.TemporaryDirectory(dir=".") as cache, tempfile.TemporaryFile("w+", encoding="utf-8") as out:
        function = [sys.executable, "-m", "benchmarks.timed", job, str(scale)]
        command = job.format(n=scale, new=Path(Path(cache).name, "new")).split() if is_command else function
        settings = {
            "CARND_CACHE": cache,
            "PYTHONPATH": str(Path(__file__).parent.parent),
            "NO_ALBUMENTATIONS_UPDATE": "1",
        }
        start, process = (
            time.perf_counter(),
            psutil.Popen(command, stdout=out, stderr=subprocess.STDOUT, env=os.environ | settings),
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, *(one.memory_info().rss for one in (process, *process.children())))
            time.sleep(0.01 if time.perf_counter() - start < 3 else 0.1)
        seconds = time.perf_counter() - start
        out.seek(0)
        if process.returncode:
            raise SystemExit(f"{job} failed:\n{out.read()}")
        return seconds if is_command else float(out.read().split()[-1]), peak / 1e6


def _time(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def row(case: Case) -> str:
    """One line of the table."""
    other = measure(case.baseline[1], 1)[0] if case.baseline else 0
    results = [measure(case.job, 1)]
    if case.tenfold:
        results.append(measure(case.job if case.tenfold is True else case.tenfold, 10))
    cells = [_time(seconds) + f", {megabytes:,.0f} MB" * (case.job != "waiting") for seconds, megabytes in results]
    against = [f"{case.baseline[0]}, {_time(other)}", f"{other / results[0][0]:.3g}"] if case.baseline else ["", ""]
    return "| " + " | ".join([case.name, *[*cells, ""][:2], *against]) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python run.py benchmark", description=__doc__)
    parser.add_argument("words", nargs="*", help="run only the cases whose name holds one of these")
    parser.add_argument("--keep", metavar="DIR", help="keep the inputs (4 GB with the real data) here for the next run")
    arguments, machine = parser.parse_args(), describe_machine()
    with tempfile.TemporaryDirectory() as temporary:
        os.environ["CARND_DATA"] = str(data_dir().resolve())
        Path(folder := arguments.keep or temporary).mkdir(exist_ok=True)
        with chdir(folder):
            source = Path("ready").read_text(encoding="utf-8") if Path("ready").exists() else prepare()
            print(f"{machine['cpu']}, {machine['cores']} cores, {machine['system']}; on {source}.\n")
            print("| Feature | Usual size | Ten times | Baseline | Times as fast |\n|---|---|---|---|---|")
            for case in CASES:
                if not arguments.words or any(word in case.name for word in arguments.words):
                    print(row(case), flush=True)


main()
