"""A user's own steering network behind recovery views, and new classes for a shipped classifier."""

import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import cv2
import numpy as np
from numpy.typing import NDArray

from benchmarks.case import Case, seconds

if TYPE_CHECKING:
    from carnd_nb.core.backend import keras
    from carnd_nb.runs import Scores

STEPS, BATCH_SIZE = 24, 128  # of an epoch; the second is timed, since the first also compiles
_SIDE_BIAS = (0, 0.2, -0.2)


def prepare() -> None:
    """Ten pictures each of three signs that GTSRB lacks."""
    from carnd_nb.signs.practice import practice_signs

    practice_signs("new-classes", count=10)


def pilotnet() -> keras.Model:
    """NVIDIA's network as the course builds it."""
    from carnd_nb.core.backend import keras

    layers = keras.layers
    convolutions = [(24, 5, 2), (36, 5, 2), (48, 5, 2), (64, 3, 1), (64, 3, 1)]
    return keras.Sequential(
        [
            keras.Input((160, 320, 3)),
            layers.Cropping2D(((70, 25), (0, 0))),
            layers.Rescaling(1 / 255, offset=-0.5),
            *(layers.Conv2D(filters, size, stride, activation="relu") for filters, size, stride in convolutions),
            layers.Flatten(),
            *(layers.Dense(units, activation="relu") for units in (100, 50, 10)),
            layers.Dense(1),
        ]
    )


def _second_epoch() -> Scores:
    from carnd_nb import driving

    recipe = replace(driving.RECIPES["fast"], steps=STEPS, validation=0.02)
    with tempfile.TemporaryDirectory(dir=".") as folder:
        run = driving.train("lap-1", folder, recipe, network=pilotnet(), epochs=2, batch_size=BATCH_SIZE, on_epoch=None)
    return run.record.history[-1]


def epoch(scale: int) -> float:
    return _second_epoch()["seconds"]


def waiting(scale: int) -> float:
    return _second_epoch()["waiting"]


def _generator() -> Iterator[tuple[NDArray[np.uint8], NDArray[np.float64]]]:
    """What most CarND repositories do: read a JPEG, shift it, change its brightness, and perhaps mirror it."""
    from carnd_nb.driving.recordings import Recording

    recording = Recording("lap-1")
    rng = np.random.default_rng(0)
    while True:
        pictures, labels = [], []
        for row in rng.integers(len(recording), size=BATCH_SIZE):
            camera, shift = rng.integers(3), rng.uniform(-50, 50)
            picture = cv2.imread(str(Path("lap-1", recording.files[row][camera])))
            label = recording.steering[row] + _SIDE_BIAS[camera] + 0.002 * shift
            picture = cv2.warpAffine(picture, np.array([[1, 0, shift], [0, 1, 0]]), (320, 160))
            hsv = cv2.cvtColor(picture, cv2.COLOR_BGR2HSV)
            hsv[..., 2] = hsv[..., 2] * rng.uniform(0.4, 1)
            picture = cv2.cvtColor(hsv, cv2.COLOR_HSV2RGB)
            if rng.random() < 0.5:
                picture, label = cv2.flip(picture, 1), -label
            pictures.append(picture)
            labels.append(label)
        yield np.array(pictures), np.array(labels)


def epoch_with_generator(scale: int) -> float:
    model = pilotnet()
    model.compile(optimizer="adam", loss="mse")
    model.fit(_generator(), steps_per_epoch=2, verbose=0)
    return seconds(lambda: model.fit(_generator(), steps_per_epoch=STEPS, verbose=0))


CASES = [
    Case(
        f"Your own PilotNet: {STEPS * BATCH_SIZE:,} recovery views",
        epoch,
        baseline=("`model.fit` on an OpenCV generator", epoch_with_generator),
        tenfold=False,
    ),
    Case("Your own PilotNet: of which waiting for input", waiting, tenfold=False, memory=False),
    Case(
        "`signs train --from best`, three new classes",
        "carnd signs train new-classes --from best --out {new}",
        tenfold=False,
    ),
]
