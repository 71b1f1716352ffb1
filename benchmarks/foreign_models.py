"""Importing other people's Keras files, and ranking a folder of models."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.case import Case, seconds

FILES = 4


def prepare() -> None:
    """Write a folder of PilotNets as the course's students saved them."""
    from carnd_nb.core.backend import keras
    from carnd_nb.core.console import quiet

    Path("foreign").mkdir()
    for number in range(FILES):
        keras.utils.set_random_seed(number)
        layers = [keras.Input((66, 200, 3)), keras.layers.Lambda(lambda x: x / 127.5 - 1)]
        for filters, size, stride in ((24, 5, 2), (36, 5, 2), (48, 5, 2), (64, 3, 1), (64, 3, 1)):
            layers.append(keras.layers.Conv2D(filters, size, stride, activation="elu"))
        layers += [keras.layers.Flatten(), *(keras.layers.Dense(units, "elu") for units in (100, 50, 10))]
        with quiet():
            keras.Sequential([*layers, keras.layers.Dense(1)]).save(f"foreign/{number}.h5")


def _from_cold(commands: list[str]) -> float:
    """The time that some `carnd` commands take, starting with an empty cache."""
    program = shutil.which("carnd", path=Path(sys.executable).parent) or "carnd"
    with tempfile.TemporaryDirectory() as cache:

        def run() -> None:
            for command in commands:
                words = [program, *command.split()]
                subprocess.run(words, env=os.environ | {"CARND_CACHE": cache}, capture_output=True, check=True)

        return seconds(run)


def compare(scale: int) -> float:
    return _from_cold(["compare foreign --data lap-1"])


def one_by_one(scale: int) -> float:
    return _from_cold([f"steer replay lap-1 --model foreign/{number}.h5" for number in range(FILES)])


CASES = [
    Case("`import`: a PilotNet, and its feed", "carnd import foreign/0.h5 --out {new} --data drive-1", tenfold=False),
    Case(
        f"`compare`: {FILES} foreign PilotNets, imported and replayed for a lap",
        compare,
        baseline=("`steer replay` for each", one_by_one),
        tenfold=False,
        memory=False,
    ),
]
