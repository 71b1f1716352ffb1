"""Hand the requirements, extras and console scripts in settings.ini to setuptools, and pack the report's chapters."""

import shutil
from configparser import ConfigParser
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithChapters(build_py):
    """Puts the chapters, the guides and the records in the wheel, for `carnd notebooks`."""

    def run(self) -> None:
        super().run()
        target = Path(self.build_lib, "carnd_nb", "notebooks")
        for pattern in ("*.ipynb", "guides/*.ipynb", "records/*.json"):
            for file in Path("nbs").glob(pattern):
                copy = target / file.relative_to("nbs")
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)


settings = ConfigParser()
settings.read("settings.ini", encoding="utf-8")

setup(
    install_requires=settings["requirements"]["install"].split(),
    extras_require={name: packages.split() for name, packages in settings["extras"].items()},
    entry_points={
        "console_scripts": [f"{name} = {target}" for name, target in settings["scripts"].items()],
        "nbdev": ["carnd_nb = carnd_nb._modidx:d"],
    },
    cmdclass={"build_py": BuildWithChapters},
)
