"""The files that the cases work on. They are made before any timing starts, in the current folder."""

import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np

from carnd_nb.core.pictures import write_picture
from carnd_nb.driving.recordings import Recording, RecordingWriter, find_recording
from carnd_nb.errors import CarndError
from carnd_nb.signs.drawing import draw_sign
from carnd_nb.signs.sample import available_signs, street_scene
from carnd_nb.sim.autopilot import record


def _repeat(recording: Recording, out: str, times: int) -> None:
    numbers = np.c_[recording.steering, recording.throttle, recording.speed].tolist()
    with RecordingWriter(out) as writer:
        for turn in range(times):
            for seconds, files, row in zip(recording.time, recording.files, numbers, strict=True):
                jpegs = [recording.source.read(file) for file in files]
                writer.add(turn * (recording.time[-1] + 9) + seconds, jpegs, *row)


def prepare() -> None:
    """Write the inputs."""
    signs, rng = available_signs(), np.random.default_rng(2027)
    signs.save("signs.npz")
    lap = Recording(record("lap-1", "random", laps=1, seed=2027))
    try:
        drive = Recording(find_recording("udacity"))
    except CarndError:
        drive = lap
    _repeat(lap, "lap-10", 10)
    for scale in (1, 10):
        _repeat(drive, f"drive-{scale}", scale)
        for number, row in enumerate(rng.integers(len(signs.train), size=1000 * scale)):
            write_picture(f"folders-{scale}/{signs.train.labels[row]}/{number}.png", signs.train.pictures[row])
        for number in range(scale):
            write_picture(f"scenes-{scale}/{number}.jpg", street_scene(draw_sign(number), rng, 800, 600)[0])
        side = round(1000 * (scale / 10) ** 0.5)
        photo = cv2.resize(street_scene(draw_sign(25), rng, 1200, 900)[0], (4 * side, 3 * side))
        write_picture(f"photo-{scale}.jpg", cv2.add(photo, rng.integers(0, 24, photo.shape, np.uint8)))
    # Albumentations brings a second cv2, so it is installed apart.
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--target", "apart", "albumentations"], check=True)
    Path("sources").write_text(f"{signs.source} and the recording {drive.name}", encoding="utf-8")


def sources() -> str:
    """Which data the inputs come from."""
    return Path("sources").read_text(encoding="utf-8")
