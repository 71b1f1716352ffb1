"""Set up .venv if needed, and then do one job.

    python run.py report     run the notebooks, and write the report as HTML in _report/
    python run.py test       run the notebooks' tests, lint, types and the check that exports are in sync
    python run.py lab        open JupyterLab
    python run.py carnd ...  run the command line without activating .venv
    python run.py export     write carnd_nb/ from the notebooks
    python run.py refresh    rewrite the outputs in nbs/ and the pictures in images/, from the built-in sample
    python run.py benchmark  time every feature

With --long, report and refresh first repeat the long training on the real data.

    python run.py install FOLDER [SOURCE]

makes an environment in FOLDER for your own programs, and installs the package there: from this checkout, or from
SOURCE, which is a wheel or a git+ URL.
"""

# This file starts under whichever Python the user has, so it keeps to the standard library and to plain syntax.
import hashlib
import os
import platform
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WANTED_PYTHON = (ROOT / ".python-version").read_text(encoding="utf-8").strip()
JOBS = {
    "report": ["-m", "tools.report"],
    "test": ["-m", "tools.check"],
    "lab": ["-m", "jupyterlab", "nbs/index.ipynb", "--ServerApp.root_dir=."],
    "carnd": ["-c", "from carnd_nb.cli.main import main; main()"],
    "export": ["-m", "tools.export"],
    "refresh": ["-m", "tools.report", "--refresh"],
    "benchmark": ["-m", "benchmarks"],
}


def program(environment: Path, name: str) -> Path:
    """Where a virtual environment keeps the program `name`."""
    return environment / "Scripts" / (name + ".exe") if os.name == "nt" else environment / "bin" / name


def has_wanted_python(environment: Path) -> bool:
    """Whether `environment` was made by the version in .python-version, and that Python is still there."""
    settings = environment / "pyvenv.cfg"
    if not (settings.exists() and program(environment, "python").exists()):
        return False
    version = re.search(r"^version\w* *= *(\d+\.\d+)", settings.read_text(encoding="utf-8"), re.MULTILINE)
    return version is not None and version.group(1) == WANTED_PYTHON


def must(*command: object, otherwise: str) -> None:
    """Run a step of the installation, and stop with the advice `otherwise` if it fails."""
    if subprocess.call([str(word) for word in command], stdout=sys.stderr):
        sys.exit(otherwise)


def check_opencv(python: Path) -> None:
    result = subprocess.run([str(python), "-c", "import cv2"], capture_output=True, text=True, errors="replace")
    if result.returncode:
        sys.exit(
            "OpenCV cannot start: " + result.stderr.strip().splitlines()[-1] + "\n"
            "It needs system libraries. Debian or Ubuntu: sudo apt install libgl1 libglib2.0-0\n"
            "Fedora: sudo dnf install mesa-libGL glib2. Windows N or Server: install the Media Feature Pack."
        )


def install(environment: Path, *requirement: str) -> None:
    """Install `requirement` into `environment`, which is made anew unless it has the wanted Python.

    TensorFlow supports fewer Pythons than people have. uv finds the wanted one, or downloads it.
    """
    if sys.platform == "darwin" and "X86_64" in platform.version():  # the kernel's, which Rosetta does not disguise
        sys.exit("TensorFlow has no build for Macs with an Intel processor, so carnd_nb cannot run on this one.")
    if not (environment / "pyvenv.cfg").exists() and environment.exists() and any(environment.glob("*")):
        sys.exit(f"{environment} holds other files than a Python environment; move them, or choose another folder.")
    print(f"Installing into {environment}: about 3 GB, and a few minutes the first time.", file=sys.stderr, flush=True)
    python = program(environment, "python")
    with tempfile.TemporaryDirectory() as name:
        tools = Path(name)
        advice = "Could not create an environment. On Debian or Ubuntu: sudo apt install python3-venv"
        must(sys.executable, "-m", "venv", tools, otherwise=advice)

        pip = [program(tools, "python"), "-m", "pip", "--quiet", "--disable-pip-version-check"]
        must(*pip, "install", "uv", otherwise="Could not download the installer, uv; see above.")

        uv = [program(tools, "uv"), "--quiet"]
        if not has_wanted_python(environment):
            advice = f"Could not set up Python {WANTED_PYTHON}; see above. You can install it from python.org."
            must(*uv, "venv", "--seed", "--clear", "--no-project", "-p", WANTED_PYTHON, environment, otherwise=advice)

        advice = "The installation failed; see above. On Windows, a short folder name such as C:\\carnd_nb often helps."
        options = ["--python", python, "--upgrade", "--reinstall-package", "carnd_nb"]
        must(*uv, "pip", "install", *options, *requirement, otherwise=advice)
    check_opencv(python)


def prepare_venv() -> None:
    """Make .venv, unless it is up to date. The stamp is written last, so an interrupted installation is repeated."""
    described = [(ROOT / name).read_bytes() for name in ("settings.ini", "pyproject.toml")]
    wanted = hashlib.sha256(b"".join([*described, bytes(ROOT)])).hexdigest()
    stamp = VENV / "installed"
    if has_wanted_python(VENV) and stamp.exists() and stamp.read_text(encoding="utf-8") == wanted:
        return
    install(VENV, "--compile-bytecode", "--editable", f"{ROOT}[dev]")  # or the first notebooks would take far longer
    stamp.write_text(wanted, encoding="utf-8")


def install_elsewhere(folder: str, source: str = str(ROOT)) -> None:
    """Give the user's own programs an environment with the package. One with another Python is theirs, and stays."""
    environment = Path(folder).expanduser().resolve()
    if (environment / "pyvenv.cfg").exists() and not has_wanted_python(environment):
        sys.exit(f"{environment} is an environment without Python {WANTED_PYTHON}; choose a new folder.")
    install(environment, source)
    print(f"The command is {program(environment, 'carnd')}")
    print(f"Run your programs with {program(environment, 'python')}")


def run_job(job: str, *arguments: str) -> int:
    python = program(VENV, "python")
    variables = dict(os.environ, PATH=str(python.parent) + os.pathsep + os.environ.get("PATH", ""), PYTHONUTF8="1")
    variables["CARND_STARTED_BY"] = sys.executable  # the test of `install` uses the Python that the user has
    for name in ("CARND_DATA", "CARND_CACHE"):
        if os.environ.get(name):  # notebooks run in another folder
            variables[name] = str(Path(os.environ[name]).expanduser().resolve())
    child = subprocess.Popen([str(python), *JOBS[job], *arguments], cwd=None if job == "carnd" else ROOT, env=variables)
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:  # the job gets Ctrl+C too, and is given time to tidy up
            pass


def main() -> int:
    job, *arguments = sys.argv[1:] or [""]
    if job in JOBS:
        prepare_venv()
        return run_job(job, *arguments)
    if job == "install" and len(arguments) in (1, 2) and not arguments[0].startswith("-"):
        install_elsewhere(*arguments)
        return 0
    print(__doc__)
    return 0 if {"-h", "--help"} & set(sys.argv) else 2


if __name__ == "__main__":
    sys.exit(main())
