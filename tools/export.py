"""Write carnd_nb/ from the notebooks, or find out where the two differ."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from tools import ROOT


def _modules(root: Path) -> dict[str, str]:
    files = (root / "carnd_nb").rglob("*.py")
    return {file.relative_to(root).as_posix(): file.read_text(encoding="utf-8") for file in files}


def exported() -> dict[str, str]:
    """The modules that the notebooks give. They are made in an empty copy, so that a removed notebook is noticed."""
    with tempfile.TemporaryDirectory() as name:
        copy = Path(name)
        shutil.copytree(ROOT / "nbs", copy / "nbs", ignore=shutil.ignore_patterns(".*"))
        (copy / "carnd_nb").mkdir()
        shutil.copyfile(ROOT / "pyproject.toml", copy / "pyproject.toml")
        subprocess.run(["nbdev-export"], cwd=copy, check=True)
        return _modules(copy)


def differences() -> dict[str, str | None]:
    """Each module that is out of date, with what it should hold, or None if it should not exist."""
    wanted, present = exported(), _modules(ROOT)
    return {name: wanted.get(name) for name in sorted(wanted | present) if wanted.get(name) != present.get(name)}


if __name__ == "__main__":
    for module, source in differences().items():
        if source is None:
            print(f"{module} comes from no notebook; delete it if it is not needed")  # it may be somebody's own
        else:
            (ROOT / module).parent.mkdir(exist_ok=True)
            (ROOT / module).write_text(source, encoding="utf-8", newline="\n")
            print(f"wrote {module}")
