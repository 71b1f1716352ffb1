"""Set up .venv if needed, and then do one job.

    python run.py report     run the notebooks, and write the report as HTML in _report/
    python run.py test       run the notebooks' tests, lint, types and the check that exports are in sync
    python run.py lab        open JupyterLab
    python run.py carnd ...  run the command line without activating .venv
    python run.py export     write carnd_nb/ from the notebooks
    python run.py refresh    rewrite the outputs in nbs/ and the pictures in images/, from the built-in sample
    python run.py benchmark  time every feature

With --long, report and refresh first repeat the long training on the real data.
"""

# Standard library only, and syntax that old Pythons can read far enough to be told that they are too old.
import hashlib
import os
import struct
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / ("python.exe" if os.name == "nt" else "python"))
JOBS = {
    "report": ["-m", "tools.report"],
    "test": ["-m", "tools.check"],
    "lab": ["-m", "jupyterlab", "nbs/index.ipynb", "--ServerApp.root_dir=."],
    "carnd": ["-c", "from carnd_nb.cli.main import main; main()"],
    "export": ["-m", "tools.export"],
    "refresh": ["-m", "tools.report", "--refresh"],
    "benchmark": ["-m", "benchmarks"],
}


def check_python() -> None:
    if not (3, 11) <= sys.version_info[:2] <= (3, 13) or struct.calcsize("P") != 8:
        sys.exit(
            "This is Python " + sys.version.split()[0] + ", and TensorFlow needs a 64-bit Python 3.11, 3.12 or 3.13. "
            "Install one from https://www.python.org/downloads/ and run this again with it."
        )


def install() -> None:
    """Make .venv, unless it is up to date. The stamp is written last, so an interrupted installation is repeated."""
    described = [(ROOT / name).read_bytes() for name in ("settings.ini", "pyproject.toml")]
    stamp, wanted = VENV / "installed", hashlib.sha256(b"".join([*described, bytes(ROOT)])).hexdigest()
    if Path(PYTHON).exists() and stamp.exists() and stamp.read_text(encoding="utf-8") == wanted:
        return
    check_python()
    print("Installing into .venv: about 3 GB, and a few minutes the first time.", file=sys.stderr, flush=True)
    if subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit("Could not create .venv. On Debian or Ubuntu: sudo apt install python3-venv")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", ".[dev]"]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit(
            "The installation failed; see above. On Windows, a short folder name such as C:\\carnd_nb often helps."
        )
    opencv = subprocess.run([PYTHON, "-c", "import cv2"], capture_output=True, text=True, errors="replace")
    if opencv.returncode:
        sys.exit(
            "OpenCV cannot start: " + opencv.stderr.strip().splitlines()[-1] + "\n"
            "It needs system libraries. Debian or Ubuntu: sudo apt install libgl1 libglib2.0-0\n"
            "Fedora: sudo dnf install mesa-libGL glib2. Windows N or Server: install the Media Feature Pack."
        )
    stamp.write_text(wanted, encoding="utf-8")


def main() -> int:
    if len(sys.argv) < 2 or sys.argv[1] not in JOBS:
        print(__doc__)
        return 0 if sys.argv[1:] in (["-h"], ["--help"]) else 2
    install()
    job = sys.argv[1]
    environment = dict(os.environ, PATH=str(BIN) + os.pathsep + os.environ.get("PATH", ""), PYTHONUTF8="1")
    if os.environ.get("CARND_DATA"):  # notebooks run in another folder
        environment["CARND_DATA"] = str(Path(os.environ["CARND_DATA"]).expanduser().resolve())
    child = subprocess.Popen([PYTHON, *JOBS[job], *sys.argv[2:]], cwd=None if job == "carnd" else ROOT, env=environment)
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:  # the job gets Ctrl+C too, and is given time to tidy up
            pass


if __name__ == "__main__":
    sys.exit(main())
