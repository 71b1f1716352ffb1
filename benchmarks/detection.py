"""Finding every sign in street scenes and videos."""

import shutil
from collections import deque
from pathlib import Path

import numpy as np

from benchmarks.case import Case, seconds

SCENES = 100  # so 4 s is a dashcam's 25 a second


def prepare() -> None:
    """GTSDB's first scenes if `gtsdb` is among the data, and otherwise drawn ones of the same size."""
    from carnd_nb.core.files import data_dir
    from carnd_nb.core.pictures import read_picture, write_picture
    from carnd_nb.core.video import video_writer
    from carnd_nb.signs.sample import drawn_street

    rng = np.random.default_rng(0)
    real = sorted((data_dir() / "gtsdb").glob("00*.*"))[:SCENES]
    for number in range(SCENES):
        labels = rng.integers(43, size=3).tolist()
        scene = read_picture(real[number]) if len(real) == SCENES else drawn_street(labels, rng, 1360, 800)[0]
        write_picture(f"streets-1/{number}.jpg", scene)
    for copy in range(10):
        shutil.copytree("streets-1", f"streets-10/{copy}", dirs_exist_ok=True)
    for scale in (1, 10):
        with video_writer(f"streets-{scale}.mp4", rate=25, overwrite=True) as add:
            for number in range(SCENES * scale // 25):  # a second of each scene, drifting sideways
                scene = read_picture(f"streets-1/{number}.jpg")
                for frame in range(25):
                    add(np.roll(scene, 4 * frame, axis=1))


def _detect(source: str) -> float:
    from carnd_nb import signs

    detector = signs.Detector()
    return seconds(lambda: deque(signs.detect_files(source, detector), maxlen=0))


def scenes(scale: int) -> float:
    return _detect(f"streets-{scale}")


def video(scale: int) -> float:
    return _detect(f"streets-{scale}.mp4")


def real_time(scale: int) -> float:
    return SCENES / 25


def scenes_in_keras(scale: int) -> float:
    """Only reading the scenes and running the network, with no boxes merged or named."""
    from carnd_nb.core.pictures import read_picture
    from carnd_nb.signs.cropping import pyramid
    from carnd_nb.signs.detector_network import build_detector
    from carnd_nb.signs.finder import lay_out

    files = sorted(Path("streets-1").iterdir())
    network = build_detector(side=None)

    def run(file: Path) -> None:
        sheet, _ = lay_out(pyramid(read_picture(file)))
        network.predict_on_batch(sheet[None])

    run(files[0])
    return seconds(lambda: [run(file) for file in files])


CASES = [
    Case(f"`detect`, {SCENES} scenes of 1360x800", scenes, ("only its network, in Keras", scenes_in_keras)),
    Case(f"`detect`, {SCENES} video frames of 1360x800", video, ("real time", real_time)),
    Case("`signs detect --out`, that video", "carnd signs detect streets-{n}.mp4 --out {new}", tenfold=False),
]
