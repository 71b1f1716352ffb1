"""The test command. Arguments go to nbdev-test: a notebook or folder, or `--flags slow`."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tools import ROOT
from tools.browser import find_browser
from tools.export import differences


def _passes(*command: str, **environment: str) -> bool:
    print(f"--- {' '.join(command)}", flush=True)
    return subprocess.call(command, cwd=ROOT, env=os.environ | environment) == 0


def main() -> int:
    results = {
        "lint": _passes("ruff", "check"),
        "format": _passes("ruff", "format", "--check"),
        "types": _passes("mypy"),
        "layers": _passes("lint-imports", "--no-cache"),
    }
    print("--- exports", flush=True)
    stale = differences()
    print(f"Out of date; run `python run.py export`: {', '.join(stale)}" if stale else "In sync.")
    results["exports"] = not stale
    with tempfile.TemporaryDirectory() as folder:  # tests see neither your data nor your cache
        places = {"CARND_DATA": str(Path(folder, "data")), "CARND_CACHE": str(Path(folder, "cache"))}
        threads = dict.fromkeys(("TF_NUM_INTRAOP_THREADS", "TF_NUM_INTEROP_THREADS", "OPENBLAS_NUM_THREADS"), "1")
        workers = str(min(4, os.cpu_count() or 1))
        command = [sys.executable, "-m", "tools.notebook_tests", "--n-workers", workers, "--timing", *sys.argv[1:]]
        results["notebooks"] = _passes(*command, **places, **threads)
    if not find_browser():
        print("Skipped the widgets' browser test: no Chromium, Chrome or Edge was found.")
    failed = [name for name, passed in results.items() if not passed]
    print(f"FAILED: {', '.join(failed)}" if failed else "All checks passed.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
